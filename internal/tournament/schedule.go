package tournament

import (
	"context"
	"errors"
	"slices"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/models"
)

// duelBid is the landlord's in every game of a duel.
const duelBid = 1

// field is who takes part in a running tournament.
type field struct {
	*models.Tournament
	present []*models.Entrant
	// byPlace has nil for one who was removed.
	byPlace []*models.Entrant
}

func fieldOf(t *models.Tournament, entrants []models.Entrant) *field {
	held := make([]*models.Entrant, len(entrants))
	for i := range entrants {
		held[i] = &entrants[i]
	}
	return newField(t, held)
}

func newField(t *models.Tournament, entrants []*models.Entrant) *field {
	f := &field{Tournament: t}
	for _, entrant := range entrants {
		for entrant.Place.Valid && len(f.byPlace) <= int(entrant.Place.V) {
			f.byPlace = append(f.byPlace, nil)
		}
		if entrant.Removed {
			continue
		}
		if f.present = append(f.present, entrant); entrant.Place.Valid {
			f.byPlace[entrant.Place.V] = entrant
		}
	}
	return f
}

// boardsBegun is how many boards belong to the rounds that have begun.
func boardsBegun(t *models.Tournament) int { return t.Round * t.Boards }

// isPlayedOut reports whether everybody has finished the rounds that have begun. Somebody may always join a solo.
func (f *field) isPlayedOut() bool {
	return f.Format != models.Solo && !slices.ContainsFunc(f.present, func(e *models.Entrant) bool { return e.BoardsDone < boardsBegun(f.Tournament) })
}

func (f *field) waits(entrant *models.Entrant) bool {
	return !entrant.GameID.Valid && entrant.NextBoard < boardsBegun(f.Tournament)
}

// seating is a game that can be dealt.
type seating struct {
	board int
	// seats may be short, and has nil where a bot is to fill in.
	seats []*models.Entrant
	steps []store.EntrantStep
}

func (f *field) readyTables(seats int) (ready []seating) {
	switch f.Format {
	case models.Duel:
		return f.duelTables(seats)
	case models.Duplicate:
		return f.duplicateTables(seats)
	}
	for _, entrant := range f.present {
		if entrant.Bot.Valid && f.waits(entrant) {
			ready = append(ready, soloTable(entrant))
		}
	}
	return ready
}

func soloTable(entrant *models.Entrant) seating {
	return seating{entrant.NextBoard, []*models.Entrant{entrant}, []store.EntrantStep{{Entrant: entrant, NextBoard: entrant.NextBoard + 1}}}
}

// duplicateTables lets each table go through its round at its own pace. Its seats turn by one with each board.
func (f *field) duplicateTables(seats int) (ready []seating) {
	for places := range slices.Chunk(f.byPlace, seats) {
		next := seating{seats: make([]*models.Entrant, seats)}
		for place, entrant := range places {
			if entrant != nil && f.waits(entrant) { // those at one table are dealt and released together
				next.board, next.seats[(place+entrant.NextBoard%f.Boards)%seats] = entrant.NextBoard, entrant
				next.steps = append(next.steps, store.EntrantStep{Entrant: entrant, NextBoard: entrant.NextBoard + 1})
			}
		}
		if len(next.steps) > 0 {
			ready = append(ready, next)
		}
	}
	return ready
}

// deal is no error if another server was first.
func (s *Service) deal(ctx context.Context, t *models.Tournament, next seating) error {
	rules, err := rulesOf(t)
	if err != nil {
		return err
	}
	board := table.Board{
		Tournament: t, Number: next.board, Seats: make([]*models.Entrant, rules.Seats()), Steps: next.steps,
		Token: func(gameID string, seat int) string { return seatToken(t, gameID, seat) },
	}
	copy(board.Seats, next.seats)
	board.Setup.Rules, board.Setup.Seed = rules, boardSeed(t, next.board)
	if t.Format == models.Duel {
		board.Setup.Bid = duelBid
	}
	if err := s.config.Tables.SeatBoard(ctx, board); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}
