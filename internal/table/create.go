package table

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// Created is a new game as a spectator sees it, with the only copy of its tokens.
type Created struct {
	View
	// One for each seat; null for a bot or an open seat. They are never shown again.
	Tokens []*string `json:"tokens" extensions:"x-nullable-items"`
}

// Create starts a game. With neither a seed nor a deal in setup, the server
// chooses a secret seed.
func (s *Service) Create(ctx context.Context, setup engine.Setup, settings Settings, key *Key) (*Created, error) {
	return once(ctx, s, key, func() (*Created, error) {
		d, err := newDraft(setup, s.now())
		if err != nil {
			return nil, err
		}
		return s.open(ctx, d, settings, key)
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
		ID: store.NewID(), Rules: setup.Rules.Name(), Options: store.JSON(setup.Rules.Options()), Source: string(source),
		CreatedAt: now.UnixMicro(), TurnAt: now.UnixMicro(),
	}
	if setup.Deal != nil {
		row.Deal = store.Some(store.JSON(replay.DealOf(*setup.Deal, 0)))
	} else {
		row.Seed, row.Commitment = store.Some(setup.Seed), store.Some(engine.Commitment(setup.Seed))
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
func (s *Service) open(ctx context.Context, d *draft, settings Settings, key *Key) (*Created, error) {
	if err := settings.fill(&d.row); err != nil {
		return nil, err
	}
	tokens, err := s.seatPlayers(d, settings.Seats)
	if err != nil {
		return nil, err
	}
	change := s.settle(d, nil)
	created := &Created{View: *s.view(d.state, engine.NoSeat, Include{}), Tokens: tokens}
	change.Answer = key.seal(created, d.now)

	e := s.acquire(d.row.ID)
	defer s.release(e)
	if err := e.lock(ctx); err != nil {
		return nil, err
	}
	defer e.unlock()
	if err := s.config.Store.Commit(ctx, change); err != nil {
		return nil, err
	}
	s.show(e, d.state)
	return created, nil
}

func (s *Service) seatPlayers(d *draft, choices []SeatChoice) ([]*string, error) {
	if choices == nil {
		choices = make([]SeatChoice, len(d.seats))
	}
	if len(choices) != len(d.seats) {
		return nil, problem.New(problem.BadRequest, "seats needs %d entries for %s, and has %d", len(d.seats), d.row.Rules, len(choices))
	}
	tokens := make([]*string, len(choices))
	for i, choice := range choices {
		name, err := CleanName(fmt.Sprintf("seats[%d].name", i), choice.Name)
		if err != nil {
			return nil, err
		}
		store.SetName(&d.seats[i], name)
		switch {
		case choice.Open && (name != "" || choice.Bot != nil):
			return nil, problem.New(problem.BadRequest, "seats[%d] is open, so it cannot have a name or a bot", i)
		case choice.Bot != nil:
			if err := s.seatBot(&d.seats[i], *choice.Bot); err != nil {
				return nil, err
			}
		case !choice.Open:
			tokens[i] = new(issueToken(&d.seats[i]))
		}
	}
	return tokens, nil
}
