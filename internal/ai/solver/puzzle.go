package solver

import (
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Puzzle is an ending with every hand open. Its seats are indices into Hands.
type Puzzle struct {
	Rules engine.Rules // with the wild rank, if there are wild cards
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
	switch _, hasWildRank := p.Rules.WildRank(); {
	case p.Rules == engine.Rules{}:
		return phrase.Refuse(engine.ErrBadSetup, "no_rules")
	case p.Rules.Wild() && !hasWildRank:
		return phrase.Refuse(engine.ErrBadSetup, "wild_rank_missing").At("wild_rank")
	case len(p.Hands) < 2 || len(p.Hands) > engine.MaxSeats:
		return phrase.Refuse(engine.ErrBadSetup, "hand_count", "most", engine.MaxSeats, "has", len(p.Hands)).At("hands")
	case p.Landlord < 0 || p.Landlord > last:
		return phrase.Refuse(engine.ErrBadSetup, "puzzle_landlord", "most", last, "given", p.Landlord).At("landlord")
	case !p.Against.IsPass() && (p.AgainstSeat < 1 || p.AgainstSeat > last):
		return phrase.Refuse(engine.ErrBadSetup, "puzzle_against_seat", "most", last, "given", p.AgainstSeat).At("against_seat")
	}
	return p.checkCards()
}

func (p *Puzzle) checkCards() error {
	if p.Against != (engine.Play{}) {
		if reading, err := p.Rules.Read(p.Against.Counts, p.Against.Reading(), engine.Play{}); err != nil || reading != p.Against {
			return phrase.Refuse(engine.ErrBadCards, "puzzle_against", "cards", p.Against.Counts, "rules", p.Rules.Name()).At("against")
		}
	}
	left := p.Rules.PackCounts() - p.Against.Counts
	for seat, hand := range p.Hands {
		if size := hand.Len(); size == 0 || size > p.Rules.MaxHandSize() {
			return phrase.Refuse(engine.ErrBadCards, "puzzle_hand_size", "most", p.Rules.MaxHandSize(), "seat", seat, "has", size).At(fmt.Sprint("hands.", seat))
		}
		if !left.Contains(hand) {
			lacking := engine.Three
			for hand.Of(lacking) <= left.Of(lacking) {
				lacking++
			}
			return phrase.Refuse(engine.ErrBadCards, "puzzle_too_many_of_rank",
				"rank", lacking, "most", p.Rules.PackCounts().Of(lacking), "rules", p.Rules.Name()).At("hands")
		}
		left -= hand
	}
	return nil
}

func (p *Puzzle) start() node {
	start := node{seats: uint8(len(p.Hands)), toBeat: p.Against}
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
