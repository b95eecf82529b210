package solver

import (
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
)

// Puzzle is an ending with every hand open. Its seats are indices into Hands.
type Puzzle struct {
	Rules engine.Rules
	// Hands are 2 to 4 hands in turn order, the mover's first.
	Hands    []engine.Counts
	Landlord int
	// Against is the play to beat, made by AgainstSeat. It is zero on a lead,
	// and AgainstSeat is then ignored.
	Against     engine.Play
	AgainstSeat int
	// BombLimit is how many bombs each seat may play in all; 0 is any number.
	BombLimit   [engine.MaxSeats]uint8
	BombsPlayed [engine.MaxSeats]uint8
}

// FromPosition returns a game's position as a puzzle, whose seat 0 is the
// game's seat p.Turn.
func FromPosition(p engine.Position) Puzzle {
	seats := p.Rules.Seats()
	puzzle := Puzzle{Rules: p.Rules, Hands: make([]engine.Counts, seats), Against: p.ToBeat}
	for i := range seats {
		seat := (p.Turn + i) % seats
		puzzle.Hands[i] = p.Hands[seat]
		puzzle.BombLimit[i], puzzle.BombsPlayed[i] = p.BombLimit[seat], p.BombsPlayed[seat]
		if seat == p.Landlord {
			puzzle.Landlord = i
		}
		if seat == p.ToBeatSeat && !p.ToBeat.IsPass() {
			puzzle.AgainstSeat = i
		}
	}
	return puzzle
}

func (p *Puzzle) check() error {
	last := len(p.Hands) - 1
	switch {
	case p.Rules == engine.Rules{}:
		return fmt.Errorf("%w: the puzzle has no rules", engine.ErrBadSetup)
	case len(p.Hands) < 2 || len(p.Hands) > engine.MaxSeats:
		return fmt.Errorf("%w: a puzzle has 2 to %d hands, not %d", engine.ErrBadSetup, engine.MaxSeats, len(p.Hands))
	case p.Landlord < 0 || p.Landlord > last:
		return fmt.Errorf("%w: landlord must be a hand from 0 to %d, not %d", engine.ErrBadSetup, last, p.Landlord)
	case !p.Against.IsPass() && (p.AgainstSeat < 1 || p.AgainstSeat > last):
		return fmt.Errorf("%w: against_seat must be a hand after the mover's, from 1 to %d, not %d", engine.ErrBadSetup, last, p.AgainstSeat)
	}
	return p.checkCards()
}

func (p *Puzzle) checkCards() error {
	if p.Against != (engine.Play{}) {
		if reading, err := p.Rules.Classify(p.Against.Counts); err != nil || reading != p.Against {
			return fmt.Errorf("%w: against (%s) is no play of %s", engine.ErrBadCards, p.Against.Counts, p.Rules.Name())
		}
	}
	left := p.Rules.PackCounts() - p.Against.Counts
	for seat, hand := range p.Hands {
		if size := hand.Len(); size == 0 || size > p.Rules.MaxHandSize() {
			return fmt.Errorf("%w: a hand has 1 to %d cards, and hand %d has %d", engine.ErrBadCards, p.Rules.MaxHandSize(), seat, size)
		}
		if !left.Contains(hand) {
			lacking := engine.Three
			for hand.Of(lacking) <= left.Of(lacking) {
				lacking++
			}
			return fmt.Errorf("%w: the puzzle has more cards of rank %s than the %d in %s",
				engine.ErrBadCards, lacking, p.Rules.PackCounts().Of(lacking), p.Rules.Name())
		}
		left -= hand
	}
	return nil
}

func (p *Puzzle) start() position {
	start := position{seats: uint8(len(p.Hands)), toBeat: p.Against}
	if !p.Against.IsPass() {
		start.owner = uint8(p.AgainstSeat)
	}
	for seat, hand := range p.Hands {
		start.hands[seat], start.bombsLeft[seat] = hand, anyBombs
		if limit := p.BombLimit[seat]; limit > 0 {
			start.bombsLeft[seat] = min(limit-min(limit, p.BombsPlayed[seat]), anyBombs)
		}
	}
	return start
}
