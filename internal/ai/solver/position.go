package solver

import "github.com/doudizhu/doudizhu/engine"

// anyBombs is an allowance that no hand can use up.
const anyBombs = 15

// position is [engine.Position] for any number of hands, cut down to what
// decides the winner.
type position struct {
	hands     [engine.MaxSeats]engine.Counts
	toBeat    engine.Play
	bombsLeft [engine.MaxSeats]uint8
	seats     uint8
	turn      uint8
	owner     uint8 // who made toBeat; on a lead, the same as turn
}

func (p *position) after(seat uint8) uint8 {
	if seat+1 == p.seats {
		return 0
	}
	return seat + 1
}

// do makes a play, or passes for the zero Play.
func (p *position) do(play *engine.Play) {
	if !play.IsPass() {
		p.hands[p.turn] -= play.Counts
		p.toBeat, p.owner = *play, p.turn
		if play.Type == engine.Bomb && p.bombsLeft[p.turn] != anyBombs {
			p.bombsLeft[p.turn]--
		}
	}
	p.nextTurn()
}

func (p *position) nextTurn() {
	if p.turn = p.after(p.turn); p.turn == p.owner {
		p.toBeat = engine.Play{}
	}
}

var bodyWidth = [8]int{
	engine.Singles: 1, engine.Pairs: 2, engine.Triples: 3,
	engine.TriplePairs: 3, engine.TripleSingle: 3, engine.FourKickers: 4,
}

// higherBodies returns the ranks at which hand has a body like play's, but
// higher. It does not look for kickers, so it may offer too many.
func higherBodies(hand engine.Counts, play *engine.Play) ranks {
	width := bodyWidth[play.Type&7]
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
func (s *search) mayBeat(p *position, seat uint8, play *engine.Play) bool {
	hand := p.hands[seat]
	if play.Type != engine.Bomb {
		return higherBodies(hand, play) != 0 && hand.Len() >= int(play.Size) || s.mayBomb(p, seat)
	}
	return p.bombsLeft[seat] > 0 && !play.IsRocket() &&
		(s.hasRocket(hand) || higherBodies(hand, play) != 0 || play.Size < 8 && held(hand, int(play.Size)+1) != 0)
}

func (s *search) mayBomb(p *position, seat uint8) bool {
	return (held(p.hands[seat], 4) != 0 || s.hasRocket(p.hands[seat])) && p.bombsLeft[seat] > 0
}

// skipForcedPasses moves the turn on to the first seat that may have a choice.
func (s *search) skipForcedPasses(p *position) {
	for p.turn != p.owner && !s.mayBeat(p, p.turn, &p.toBeat) {
		p.nextTurn()
	}
}

// appendMoves appends the mover's plays, and its pass if it may pass.
func (s *search) appendMoves(moves []engine.Play, p *position) []engine.Play {
	first := len(moves)
	moves = s.rules.AppendPlays(moves, p.hands[p.turn], p.toBeat)
	for p.bombsLeft[p.turn] == 0 && len(moves) > first && moves[len(moves)-1].Type == engine.Bomb {
		moves = moves[:len(moves)-1]
	}
	if p.turn != p.owner {
		moves = append(moves, engine.Play{})
	}
	return moves
}
