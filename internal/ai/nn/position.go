package nn

import "github.com/doudizhu/doudizhu/engine"

// Position is the card play with every hand open, and the moves that led to it.
// It is a value: copy it to try a play.
type Position struct {
	cards   engine.Position
	history history
}

// Sight is the card play as the seat to move knows it. It holds no other hand.
type Sight struct{ known Position }

// PositionOf returns the position of a game that has a landlord. In the
// doubling phase, that is the position before the first lead.
func PositionOf(game *engine.Game) Position {
	cards := game.Position()
	view := game.View(cards.Landlord)
	if view.Phase == engine.PhaseDoubling {
		cards.Turn = cards.Landlord
	}
	return Position{cards, historyOf(&view)}
}

// Opening returns the position before the first lead. The landlord's hand
// includes the kitty.
func Opening(rules engine.Rules, hands [engine.MaxSeats]engine.Counts, landlord int, kitty engine.Counts) Position {
	cards := engine.Position{Rules: rules, Hands: hands, Landlord: landlord, Turn: landlord}
	return Position{cards, newHistory(rules, landlord, kitty)}
}

// SightOf returns what the viewer knows. It must be the viewer's turn in the
// card play.
func SightOf(view *engine.View) Sight {
	cards := engine.Position{
		Rules: view.Rules, Landlord: view.Landlord, Turn: view.Seat,
		ToBeat: view.ToBeat.Play, ToBeatSeat: view.ToBeat.Seat,
	}
	cards.Hands[view.Seat] = view.Rules.Count(view.Hand)
	for seat, state := range view.Seats {
		cards.BombLimit[seat], cards.BombsPlayed[seat] = uint8(state.BombLimit), uint8(state.BombsPlayed)
	}
	for _, move := range view.Moves {
		if view.Rules.Doubles(move.Play) {
			cards.DoublingBombs++
		}
	}
	return Sight{Position{cards, historyOf(view)}}
}

// Cards returns the position for the engine's own use, such as search.
func (p *Position) Cards() engine.Position { return p.cards }

// Over reports whether a seat has played its last card.
func (p *Position) Over() bool { return p.cards.Hands[p.cards.Turn] == 0 }

// After returns the position after a legal play, or after a pass for the zero Play.
func (p Position) After(play engine.Play) Position {
	p.history.record(p.cards.Rules, p.cards.Turn, play)
	p.cards.Do(play)
	return p
}

// unseen returns the cards that the seats not to move hold between them.
func (p *Position) unseen() engine.Counts {
	cards := p.cards.Rules.PackCounts() - p.cards.Hands[p.cards.Turn]
	for seat := range p.history.seats {
		cards -= p.history.seats[seat].played
	}
	return cards
}

// seatAt returns the seat that many places after the one to move.
func (p *Position) seatAt(places int) int { return (p.cards.Turn + places) % p.cards.Rules.Seats() }

// placeOf returns how many places after seat from the given seat sits.
func (p *Position) placeOf(seat, from int) int {
	return (seat - from + p.cards.Rules.Seats()) % p.cards.Rules.Seats()
}
