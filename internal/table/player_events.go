package table

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// standing is what a game means to one player. Their events are its changes, and the zero value is nothing.
type standing struct {
	started bool
	turn    int // the number of the move that is theirs to make, from 1
	offered bool
}

func (s *state) standingOf(playerID string) (is standing) {
	seat := store.SeatOfPlayer(s.seats, playerID)
	switch {
	case seat == engine.NoSeat || s.phase() == engine.PhaseFinished:
	case s.phase() == engine.PhaseWaiting:
		is.offered = s.row.PreviousGameID.Valid && !s.seats[seat].Ready && slices.ContainsFunc(s.seats, isReadyPerson)
	case s.turn() == seat && !s.seats[seat].AutoPlay:
		is = standing{started: true, turn: s.row.Seq + 1}
	default:
		is.started = true
	}
	return is
}

// endedBy returns the event that takes back what was told, or "" if that holds or other news replaces it.
func (was standing) endedBy(is standing) string {
	switch {
	case was.started && !is.started:
		return "game_ended"
	case was.turn > 0 && is.turn == 0:
		return "turn_ended"
	case was.offered && is == (standing{}):
		return "offer_ended"
	}
	return ""
}

func isReadyPerson(seat models.Seat) bool { return seat.Ready && !seat.Bot.Valid }

// concerned returns the players whose standing has changed since base, which is nil for a new game.
func (s *state) concerned(base *state) (playerIDs []string) {
	for i, seat := range s.seats {
		id := seat.PlayerID
		if !id.Valid && base != nil {
			id = base.seats[i].PlayerID // they have lost the seat
		}
		if id.Valid && (base == nil || s.standingOf(id.V) != base.standingOf(id.V)) {
			playerIDs = append(playerIDs, id.V)
		}
	}
	return playerIDs
}

// StreamPlayer calls send with a player's events until the service drains or send fails; with
// none, as a heartbeat. The first call has what holds now, which may be nothing.
func (s *Service) StreamPlayer(ctx context.Context, playerID string, send func([]Event) error) error {
	inbox, closeInbox := s.config.Store.OpenInbox(playerID)
	defer closeInbox()
	reader := &playerReader{service: s, playerID: playerID, told: map[string]standing{}, rounds: map[string]int{}}
	events, err := pool.Charged(ctx, func() ([]Event, error) { return reader.readAll(ctx) })
	events = slices.DeleteFunc(events, func(event Event) bool { return event.Name == gameStarted || event.Name == roundStarted })

	heartbeat := s.config.Clock.NewTicker(heartbeatEvery)
	defer heartbeat.Stop()
	for isDue := true; err == nil; {
		if isDue || len(events) > 0 {
			if err := send(events); err != nil {
				return err
			}
		}
		events, isDue = nil, false
		select {
		case <-inbox.Ready:
			if ids, missed := inbox.Take(); missed {
				events, err = reader.readAll(ctx)
			} else {
				events, err = reader.read(ctx, ids)
			}
		case <-heartbeat.Chan():
			isDue = true
		case <-s.running.Done():
			return nil
		case <-ctx.Done():
			return nil
		}
	}
	return err
}

const gameStarted, roundStarted = "game_started", "round_started"

// playerReader turns the state of a player's games into events that it has not told yet.
type playerReader struct {
	service  *Service
	playerID string
	told     map[string]standing // by game
	rounds   map[string]int      // the last that was told, by tournament
}

func (r *playerReader) readAll(ctx context.Context) ([]Event, error) {
	live, err := r.service.config.Store.LiveGamesOf(ctx, r.playerID)
	if err != nil {
		return nil, err
	}
	for id := range r.told {
		if !slices.Contains(live, id) {
			live = append(live, id) // it has ended meanwhile
		}
	}
	return r.read(ctx, append(live, store.RoundOf))
}

// readRounds tells of a round that has begun in one of the player's tournaments, or for "" in any.
func (r *playerReader) readRounds(ctx context.Context, tournamentID string) (events []Event, err error) {
	running, err := r.service.config.Store.RunningTournamentsOf(ctx, r.playerID)
	for _, tournament := range running {
		if (tournamentID == "" || tournamentID == tournament.ID) && tournament.Round > r.rounds[tournament.ID] {
			r.rounds[tournament.ID] = tournament.Round
			events = append(events, Event{Name: roundStarted, Data: wire.RoundEvent{TournamentID: tournament.ID, Round: tournament.Round}})
		}
	}
	return events, err
}

func (r *playerReader) read(ctx context.Context, ids []string) (events []Event, err error) {
	for _, id := range ids {
		if tournamentID, ok := strings.CutPrefix(id, store.RoundOf); ok {
			begun, err := r.readRounds(ctx, tournamentID)
			if err != nil {
				return nil, err
			}
			events = append(events, begun...)
			continue
		}
		e := r.service.acquire(id)
		game, err := r.service.current(ctx, e)
		r.service.release(e)
		if errors.Is(err, store.ErrNotFound) || ctx.Err() == nil && problem.Is(err, problem.Internal) {
			delete(r.told, id) // a damaged game must not silence the others
			continue
		} else if err != nil {
			return nil, err
		}
		was, is := r.told[id], game.standingOf(r.playerID)
		if r.told[id] = is; is == (standing{}) {
			delete(r.told, id)
		}
		if name := was.endedBy(is); name != "" {
			events = append(events, Event{Name: name, Data: wire.GameEvent{GameID: id}})
		}
		if is.started && !was.started {
			events = append(events, Event{Name: gameStarted, Data: wire.GameEvent{GameID: id}})
		}
		if is.turn > 0 && is.turn != was.turn {
			events = append(events, Event{Name: "your_turn", Data: wire.GameEvent{GameID: id}})
		}
		if is.offered && !was.offered {
			asker := game.seats[slices.IndexFunc(game.seats, isReadyPerson)]
			offer := wire.RematchOffer{GameID: id, PreviousGameID: game.row.PreviousGameID.V, Name: store.Pointer(asker.Name)}
			events = append(events, Event{Name: "rematch_offered", Data: offer})
		}
	}
	return events, nil
}
