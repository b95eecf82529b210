package puzzle

import (
	"context"
	"errors"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
)

var errTooHard = errors.New("the puzzle needs more search than its budget")

// search finds best play: the player's side wins in the fewest turns, and the defence makes that
// the most. The solver says who wins, and a deepening search how soon. Once err is set, its answers mean nothing.
type search struct {
	ctx    context.Context
	budget int // in the solver's positions
	err    error
	known  map[place]*knowledge
	plays  map[engine.Counts]int
}

// place is what differs between the positions of one puzzle.
type place struct {
	hands       [engine.MaxSeats]engine.Counts
	toBeat      engine.Counts
	turn, owner int8
}

type knowledge struct {
	playerWins bool
	winning    engine.Play // a move that wins for the mover, if one does
	// The turns that are left under best play are at least least, and at most most unless that is 0.
	least, most int
}

func newSearch(ctx context.Context, budget int) *search {
	return &search{ctx: ctx, budget: budget, known: map[place]*knowledge{}, plays: map[engine.Counts]int{}}
}

func placeOf(p *engine.Position) place {
	at := place{hands: p.Hands, turn: int8(p.Turn)}
	if !p.ToBeat.IsPass() {
		at.toBeat, at.owner = p.ToBeat.Counts, int8(p.ToBeatSeat)
	}
	return at
}

// wins reports whether the player's side wins.
func (s *search) wins(p *engine.Position) bool {
	if isOver(p) {
		return withPlayer(p, p.Turn)
	}
	return s.about(p).playerWins
}

func (s *search) about(p *engine.Position) *knowledge {
	at := placeOf(p)
	if known := s.known[at]; known != nil {
		return known
	}
	known := &knowledge{}
	if s.err == nil {
		var verdict solver.Verdict
		if verdict, s.err = solver.Decide(s.ctx, solver.FromPosition(*p), s.budget); s.err == nil && !verdict.Solved {
			s.err = errTooHard
		}
		s.budget -= verdict.Positions
		known.playerWins, known.winning, s.known[at] = verdict.Wins == withPlayer(p, p.Turn), verdict.Move, known
	}
	return known
}

// winningPlays returns the moves of the player's side after which it still wins.
func (s *search) winningPlays(p *engine.Position) []engine.Play {
	return slices.DeleteFunc(p.AppendPlays(nil), func(play engine.Play) bool { return !s.wins(after(p, play)) })
}

// best returns the mover's best move. Among equals it leaves a partner's play alone, and otherwise takes the engine's first.
// Once the player has lost, any win will do for the opponents: mining has not bounded the search for their quickest.
func (s *search) best(p *engine.Position) engine.Play {
	plays, ownTurn := p.AppendPlays(nil), withPlayer(p, p.Turn)
	if !p.ToBeat.IsPass() && withPlayer(p, p.ToBeatSeat) == ownTurn {
		plays = slices.Insert(plays[:len(plays)-1], 0, engine.Play{})
	}
	switch {
	case len(plays) == 1 || ownTurn && !s.wins(p):
		return plays[0]
	case !s.wins(p):
		return s.about(p).winning
	}
	turns := 1
	for s.err == nil && !s.winsWithin(p, turns) {
		turns++
	}
	for _, play := range plays {
		if next := after(p, play); ownTurn && s.winsWithin(next, turns-1) || !ownTurn && !s.winsWithin(next, turns-2) {
			return play
		}
	}
	return plays[0]
}

// winsWithin reports whether the player's side can go out within some turns, whatever the defence.
func (s *search) winsWithin(p *engine.Position, turns int) bool {
	if isOver(p) {
		return withPlayer(p, p.Turn)
	}
	if turns < s.soonestWin(p) {
		return false
	}
	known := s.about(p)
	switch {
	case s.err != nil || !known.playerWins || turns < known.least:
		return false
	case known.most != 0 && turns >= known.most:
		return true
	}
	var buffer [24]engine.Play
	ownTurn := withPlayer(p, p.Turn)
	wins := !ownTurn
	for _, play := range p.AppendPlays(buffer[:0]) {
		if s.winsWithin(after(p, play), turns-1) == ownTurn {
			wins = ownTurn
			break
		}
	}
	if wins {
		known.most = turns
	} else {
		known.least = turns + 1
	}
	return wins
}

// soonestWin returns the turns that the player's side would need to go out if it could make a play at each of its own.
func (s *search) soonestWin(p *engine.Position) int {
	seats := p.Rules.Seats()
	soonest := seats * p.Rules.MaxHandSize()
	for wait := range seats {
		if seat := (p.Turn + wait) % seats; withPlayer(p, seat) {
			hand := p.Hands[seat]
			if s.plays[hand] == 0 {
				s.plays[hand] = len(arrange.Fewest(p.Rules, hand))
			}
			soonest = min(soonest, wait+1+seats*(s.plays[hand]-1))
		}
	}
	return soonest
}

// turn is one move of a line, with the position in which it is made.
type turn struct {
	engine.Position
	play engine.Play
}

// line returns best play to the end.
func (s *search) line(p *engine.Position) (line []turn) {
	for ; !isOver(p) && s.err == nil; p = after(p, line[len(line)-1].play) {
		line = append(line, turn{*p, s.best(p)})
	}
	return line
}
