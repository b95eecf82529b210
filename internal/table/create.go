package table

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// Create starts a game. With neither a seed nor a deal in setup, the server
// chooses a secret seed.
func (s *Service) Create(ctx context.Context, caller store.Caller, setup engine.Setup, settings wire.Settings, key *idempotency.Key) (*wire.Created, error) {
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (*wire.Created, error) {
		d, err := newDraft(setup, s.now())
		if err != nil {
			return nil, err
		}
		return s.open(ctx, d, caller, settings, key)
	})
}

// Fork starts a new game from a finished one, after the first step of its moves.
func (s *Service) Fork(ctx context.Context, id string, caller store.Caller, step int, settings wire.Settings, key *idempotency.Key) (*wire.Created, error) {
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (*wire.Created, error) {
		opening, err := s.config.Archive.Opening(ctx, id, caller, step)
		if err != nil {
			return nil, err
		}
		d, err := newDraft(opening.Setup, s.now())
		if err != nil {
			return nil, err
		}
		d.row.Source = string(replay.SourceFork)
		d.row.ParentID, d.row.ParentStep, d.row.ParentPublic = store.Some(id), step, opening.Public
		// The moves are stamped now: their old times would help to find the parent.
		for seq, move := range opening.Moves {
			if err := d.apply(move, opening.By[seq]); err != nil {
				return nil, err
			}
		}
		return s.open(ctx, d, caller, settings, key)
	})
}

// newDraft returns a dealt game whose seats are all empty.
func newDraft(setup engine.Setup, now time.Time) (*draft, error) {
	source := replay.SourceSeed
	switch {
	case setup.Deal != nil:
		source = replay.SourceDeal
	case setup.Seed == "":
		source, setup.Seed = replay.SourceServer, randomSeed()
	}
	game, err := engine.NewGame(setup)
	if err != nil {
		return nil, err
	}
	row := models.Game{
		ID: store.NewID(), Rules: setup.Rules.Name(), Options: store.JSON(setup.Rules.RecordedOptions()), Source: string(source),
		CreatedAt: now.UnixMicro(), TurnAt: now.UnixMicro(),
	}
	if setup.Deal != nil {
		row.Deal = store.Some(store.JSON(replay.DealOf(*setup.Deal, 0)))
	} else {
		row.Seed, row.Commitment = store.Some(setup.Seed), store.Some(engine.Commitment(setup.Seed))
	}
	if setup.Bid > 0 { // the cards are left out until the finish, since a seat may yet add entropy
		row.Deal = store.Some(store.JSON(replay.DealOf(engine.Deal{Landlord: setup.Landlord, Bid: setup.Bid}, 0)))
	}
	seats := make([]models.Seat, setup.Rules.Seats())
	for i := range seats {
		seats[i] = models.Seat{GameID: row.ID, Seat: i, GameCreatedAt: row.CreatedAt}
		if i < len(setup.Entropy) {
			seats[i].Entropy = store.OrNull(setup.Entropy[i])
		}
	}
	return &draft{state: &state{row: row, seats: seats, game: game}, now: now}, nil
}

func randomSeed() string {
	var seed [32]byte
	rand.Read(seed[:])
	return hex.EncodeToString(seed[:])
}

// open seats the players of a new game, and commits it.
func (s *Service) open(ctx context.Context, d *draft, caller store.Caller, settings wire.Settings, key *idempotency.Key) (*wire.Created, error) {
	if err := applySettings(&d.row, settings); err != nil {
		return nil, err
	}
	tokens, err := s.seatPlayers(d, caller.Player, settings.Seats)
	if err != nil {
		return nil, err
	}
	change := s.settle(d, nil)
	created := &wire.Created{View: *s.view(d.state, engine.NoSeat, Include{}), Tokens: tokens}
	change.Answer = key.Seal(created, d.now)
	if err := s.commitNew(ctx, d, change); err != nil {
		return nil, err
	}
	return created, nil
}

// commitNew stores a new game, and then shows it.
func (s *Service) commitNew(ctx context.Context, d *draft, change store.Change) error {
	e := s.acquire(d.row.ID)
	defer s.release(e)
	if err := e.lock(ctx); err != nil {
		return err
	}
	defer e.unlock()
	if err := s.config.Store.Commit(ctx, change); err != nil {
		return err
	}
	s.show(ctx, e, d.state)
	return nil
}

// Delete removes a game for good, damaged or not, ends the waits for it, and wakes
// those for the rest of its series. Only the operator may call it.
func (s *Service) Delete(ctx context.Context, id string) error {
	changed, err := s.config.Store.Delete(ctx, id)
	if err == nil {
		s.report("news of a deleted game is held up", s.catchUp(changed))
	}
	return err
}
