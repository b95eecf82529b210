package solver

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// anyBombs is an allowance that no hand can use up.
const anyBombs = 15

// node is a place in the search: an [engine.Position] of any number of hands, cut
// down to what decides the winner.
type node struct {
	hands     [engine.MaxSeats]engine.Counts
	toBeat    engine.Play
	bombsLeft [engine.MaxSeats]uint8
	seats     uint8
	turn      uint8
	owner     uint8 // who made toBeat; on a lead, the same as turn
}

func (n *node) after(seat uint8) uint8 {
	if seat+1 == n.seats {
		return 0
	}
	return seat + 1
}

// do makes a play, or passes for the zero Play.
func (n *node) do(play *engine.Play) {
	if !play.IsPass() {
		n.hands[n.turn] -= play.Counts
		n.toBeat, n.owner = *play, n.turn
		if play.Type == engine.Bomb && n.bombsLeft[n.turn] != anyBombs {
			n.bombsLeft[n.turn]--
		}
	}
	n.nextTurn()
}

func (n *node) nextTurn() {
	if n.turn = n.after(n.turn); n.turn == n.owner {
		n.toBeat = engine.Play{}
	}
}

var bodyWidth = [16]int{
	engine.Singles: 1, engine.Pairs: 2, engine.Triples: 3,
	engine.TriplePairs: 3, engine.TripleSingle: 3, engine.FourKickers: 4, engine.Shuttle: 4,
}

// higherBodies returns the ranks at which hand has a body like play's, but
// higher. It does not look for kickers, so it may offer too many.
func higherBodies(hand engine.Counts, play *engine.Play) ranks {
	width := bodyWidth[play.Type&15]
	if play.Type == engine.Bomb {
		width = int(play.Size)
	}
	bodies := held(hand, width) & above(play.Rank)
	if play.Chain > 1 {
		return bodies.runs(int(play.Chain))
	}
	return bodies
}

func (s *search) hasRocket(hand engine.Counts) bool { return hand>>52 == s.rocket>>52 }

// mayBeat is false only if seat certainly has no answer to play.
func (s *search) mayBeat(n *node, seat uint8, play *engine.Play) bool {
	hand := n.hands[seat]
	if s.wilds != 0 && (hand&s.wilds != 0 || play.Type == engine.Bomb) {
		return s.mayBeatWild(hand, play)
	}
	if play.Type != engine.Bomb {
		return higherBodies(hand, play) != 0 && hand.Len() >= int(play.Size) || s.mayBomb(n, seat)
	}
	return n.bombsLeft[seat] > 0 && !play.IsRocket() &&
		(s.hasRocket(hand) || higherBodies(hand, play) != 0 || play.Size < 8 && held(hand, int(play.Size)+1) != 0)
}

func (s *search) mayBomb(n *node, seat uint8) bool {
	return (held(n.hands[seat], 4) != 0 || s.hasRocket(n.hands[seat])) && n.bombsLeft[seat] > 0
}

// skipForcedPasses moves the turn on to the first seat that may have a choice.
func (s *search) skipForcedPasses(n *node) {
	for n.turn != n.owner && !s.mayBeat(n, n.turn, &n.toBeat) {
		n.nextTurn()
	}
}

// appendMoves appends the mover's plays, and its pass if it may pass.
func (s *search) appendMoves(moves []engine.Play, n *node) []engine.Play {
	first := len(moves)
	if hand := n.hands[n.turn]; hand&s.wilds != 0 {
		moves = s.rules.AppendEverySpending(moves, hand, n.toBeat)
	} else {
		moves = s.rules.AppendPlays(moves, hand, n.toBeat)
	}
	if n.bombsLeft[n.turn] == 0 {
		moves = moves[:first+len(slices.DeleteFunc(moves[first:], func(play engine.Play) bool { return play.Type == engine.Bomb }))]
	}
	if n.turn != n.owner {
		moves = append(moves, engine.Play{})
	}
	return moves
}
