package nn

import "github.com/doudizhu/doudizhu/engine"

// State is an [engine.Position] together with the history that the networks read.
// It is a value: copy it to try a play.
type State struct {
	cards   engine.Position
	history history
}

// StateOf returns the state of a game that has a landlord. In the
// doubling phase, that is the state before the first lead.
func StateOf(game *engine.Game) State {
	cards := game.Position()
	view := game.View(cards.Landlord)
	if view.Phase == engine.PhaseDoubling {
		cards.Turn = cards.Landlord
	}
	return State{cards, historyOf(&view)}
}

// Opening returns the state before the first lead. The landlord's hand
// includes the kitty, and the rules of a wild game have its wild rank.
func Opening(rules engine.Rules, hands [engine.MaxSeats]engine.Counts, landlord int, kitty engine.Counts) State {
	cards := engine.Position{Rules: rules, Hands: hands, Landlord: landlord, Turn: landlord}
	return State{cards, newHistory(rules, landlord, kitty)}
}

// stateSeenIn returns the state with no hand but the viewer's, who is to move.
func stateSeenIn(view *engine.View) State {
	cards := engine.Position{
		Rules: view.Rules, Landlord: view.Landlord, Turn: view.Seat,
		ToBeat: view.ToBeat.Play, ToBeatSeat: view.ToBeat.Seat,
	}
	cards.Hands[view.Seat] = view.Rules.Count(view.Hand)
	for seat, state := range view.Seats {
		cards.BombLimit[seat], cards.BombsPlayed[seat] = uint8(state.BombLimit), uint8(state.BombsPlayed)
	}
	for _, move := range view.Moves {
		cards.DoublingBombs += view.Rules.Doublings(move.Play)
	}
	return State{cards, historyOf(view)}
}

// Cards returns the position for the engine's own use, such as search.
func (s *State) Cards() engine.Position { return s.cards }

// Over reports whether a seat has played its last card.
func (s *State) Over() bool { return s.cards.Hands[s.cards.Turn] == 0 }

// After returns the state after a legal play, or after a pass for the zero Play.
// A show is neither, and changes nothing that the networks read.
func (s State) After(play engine.Play) State {
	s.history.record(s.cards.Rules, s.cards.Turn, play)
	s.cards.Do(play)
	return s
}

// seenByMover returns the state with no hand but that of the seat to move.
func (s State) seenByMover() State {
	hand := s.cards.Hands[s.cards.Turn]
	clear(s.cards.Hands[:])
	s.cards.Hands[s.cards.Turn] = hand
	return s
}

// unseen returns the cards that the seats not to move hold between them.
func (s *State) unseen() engine.Counts {
	cards := s.cards.Rules.PackCounts() - s.cards.Hands[s.cards.Turn]
	for seat := range s.history.seats {
		cards -= s.history.seats[seat].played
	}
	return cards
}

// seatAt returns the seat that many places after the one to move.
func (s *State) seatAt(places int) int { return (s.cards.Turn + places) % s.cards.Rules.Seats() }

// placeOf returns how many places after seat from the given seat sits.
func (s *State) placeOf(seat, from int) int {
	return (seat - from + s.cards.Rules.Seats()) % s.cards.Rules.Seats()
}
