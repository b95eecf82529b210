package tournament

import (
	"slices"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// A duel's board is a round robin by the circle method. Each meeting is two legs, one on each
// side, and an odd number of entrants leaves one place empty.

func (f *field) circleSize() int { return len(f.byPlace) + len(f.byPlace)%2 }

// opponent returns nil for an empty place, or one whose entrant was removed.
func (f *field) opponent(entrant *models.Entrant, leg int) *models.Entrant {
	hub, meeting, place := f.circleSize()-1, leg/2, int(entrant.Place.V)
	across := (2*meeting - place + hub) % hub
	switch place {
	case hub:
		across = meeting
	case meeting:
		across = hub
	}
	if across >= len(f.byPlace) {
		return nil
	}
	return f.byPlace[across]
}

// firstGameFrom returns an entrant's first game from a leg on in which they have an opponent.
func (f *field) firstGameFrom(entrant *models.Entrant, board, leg int) (nextBoard, nextLeg int) {
	for ; board < allBoards(f.Tournament); board, leg = board+1, 0 {
		for ; leg < 2*(f.circleSize()-1); leg++ {
			if f.opponent(entrant, leg) != nil {
				return board, leg
			}
		}
	}
	return board, 0
}

// skipMissingOpponents moves on those who wait for a game that cannot be, and reports whether there were any.
func (f *field) skipMissingOpponents() (skipped bool) {
	for _, entrant := range f.present {
		if f.Format == models.Duel && f.waits(entrant) && f.opponent(entrant, entrant.NextLeg) == nil {
			entrant.NextBoard, entrant.NextLeg = f.firstGameFrom(entrant, entrant.NextBoard, entrant.NextLeg)
			entrant.BoardsDone, skipped = entrant.NextBoard, true
		}
	}
	return skipped
}

func skipMissingOpponents(e *store.TournamentEdit) error {
	entrants, err := e.Entrants()
	newField(&e.Row, entrants).skipMissingOpponents()
	return err
}

func (f *field) duelTables(seats int) (ready []seating) {
	for _, landlord := range f.present {
		board, leg := landlord.NextBoard, landlord.NextLeg
		farmer := f.opponent(landlord, leg)
		if farmer == nil || !f.waits(landlord) || !f.waits(farmer) || farmer.NextBoard != board || farmer.NextLeg != leg ||
			(landlord.Number < farmer.Number) != (leg%2 == 0) {
			continue
		}
		next := seating{board: board, seats: slices.Repeat([]*models.Entrant{farmer}, seats)}
		next.seats[0] = landlord
		for _, entrant := range next.seats[:2] {
			step := store.EntrantStep{Entrant: entrant}
			step.NextBoard, step.NextLeg = f.firstGameFrom(entrant, board, leg+1)
			next.steps = append(next.steps, step)
		}
		ready = append(ready, next)
	}
	return ready
}
