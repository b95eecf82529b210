package solver

import (
	"context"
	"sync"

	"github.com/doudizhu/doudizhu/engine"
)

// positionsPerPoll is how often a search looks at its context.
const positionsPerPoll = 1 << 14

// search is a depth-first search for a win. Once it has stopped, its answers
// mean nothing.
type search struct {
	ctx      context.Context
	rules    engine.Rules
	landlord uint8
	rocket   engine.Counts

	singleKickers, consecutiveKickers bool

	budget, positions, nextPoll int
	stopped                     bool

	// moves and costs are stacks, with a part for each position being searched.
	moves []engine.Play
	costs []int32
	table table
	plans [1 << planBits]plan
	last  [1 << 10]uint32
}

var idleSearches = sync.Pool{New: func() any { return new(search) }}

func newSearch(ctx context.Context, puzzle *Puzzle, budget int) *search {
	s := idleSearches.Get().(*search)
	s.ctx, s.rules, s.landlord = ctx, puzzle.Rules, uint8(puzzle.Landlord)
	s.rocket = engine.Counts(jokers) * engine.Counts(s.rules.Decks())
	s.singleKickers = s.rules.Decks() == 1
	s.consecutiveKickers = s.rules.Options().Kickers == engine.KickersConsecutive
	s.budget, s.positions, s.nextPoll, s.stopped = budget, 0, 0, false
	s.table.reset()
	clear(s.last[:])
	return s
}

func (s *search) release() {
	s.ctx = nil
	idleSearches.Put(s)
}

func (s *search) sameSide(a, b uint8) bool { return (a == s.landlord) == (b == s.landlord) }

// spend counts positions, and stops the search if they are too many or the
// context has ended.
func (s *search) spend(positions int) {
	if s.positions += positions; s.positions >= s.nextPoll {
		s.stopped = s.stopped || s.positions > s.budget || s.ctx.Err() != nil
		s.positions = min(s.positions, max(s.budget, 0))
		s.nextPoll = min(s.positions+positionsPerPoll, s.budget)
	}
}

// winsBy reports whether a move wins for the side that makes it.
func (s *search) winsBy(p *position, play *engine.Play) bool {
	if play.Counts == p.hands[p.turn] {
		return true
	}
	next := *p
	next.do(play)
	s.skipForcedPasses(&next)
	k := s.keyOf(&next)
	wins, found := s.table.find(k)
	if !found {
		before := s.positions
		_, wins = s.bestMove(&next)
		s.table.store(k, wins, s.positions-before)
	}
	return wins == s.sameSide(p.turn, next.turn)
}

// bestMove returns a winning move, if the mover has one.
func (s *search) bestMove(p *position) (best engine.Play, wins bool) {
	base := len(s.moves)
	s.moves = s.appendMoves(s.moves, p)
	best, wins = s.tryMoves(p, s.moves[base:])
	s.moves, s.costs = s.moves[:base], s.costs[:min(base, len(s.costs))]
	return best, wins
}

func (s *search) tryMoves(p *position, moves []engine.Play) (engine.Play, bool) {
	if s.spend(len(moves)); s.stopped {
		return engine.Play{}, false
	}
	threats, base := s.threatsTo(p), len(s.costs)
	last := &s.last[(uint64(p.hands[p.turn])*0x9e3779b97f4a7c15+uint64(p.toBeat.Size)<<54+uint64(p.turn)<<60)>>54]
	for i := range moves {
		cost, wins := s.rate(p, &threats, &moves[i])
		if wins {
			return moves[i], true
		}
		if *last == uint32((moves[i].Counts+1)*0x9e3779b97f4a7c15>>32) {
			if p.turn == p.owner {
				cost -= w[0][11]
			} else {
				cost -= w[1][11]
			}
		}
		s.costs = append(s.costs, int32(cost))
	}
	for costs := s.costs[base:]; len(moves) > 0 && !s.stopped; moves, costs = moves[1:], costs[1:] {
		cheapest := 0
		for i, cost := range costs {
			if cost < costs[cheapest] {
				cheapest = i
			}
		}
		if s.winsBy(p, &moves[cheapest]) {
			*last = uint32((moves[cheapest].Counts + 1) * 0x9e3779b97f4a7c15 >> 32)
			return moves[cheapest], true
		}
		moves[cheapest], costs[cheapest] = moves[0], costs[0]
	}
	return engine.Play{}, false
}
