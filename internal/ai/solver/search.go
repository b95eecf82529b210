package solver

import (
	"context"
	"slices"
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
	wilds    engine.Counts // all the bits of the wild rank, if there is one

	kickers            kickers
	consecutiveKickers bool

	budget, positions, nextPoll int
	stopped                     bool

	// moves and order are stacks, with a part for each position being searched.
	moves []engine.Play
	order []int
	// answers is scratch space for mayBeatWild.
	answers []engine.Play
	table   table
	plans   [1 << planBits]plan
}

var idleSearches = sync.Pool{New: func() any { return new(search) }}

func newSearch(ctx context.Context, puzzle *Puzzle, budget int) *search {
	s := idleSearches.Get().(*search)
	s.ctx, s.rules, s.landlord = ctx, puzzle.Rules, uint8(puzzle.Landlord)
	s.rocket = s.rules.Rocket().Counts
	s.wilds = 0
	if rank, known := s.rules.WildRank(); known {
		s.wilds = engine.CountsOf(rank, 15)
	}
	s.kickers = kickersOf(s.rules)
	s.consecutiveKickers = s.rules.Options().Kickers == engine.KickersConsecutive
	s.budget, s.positions, s.nextPoll, s.stopped = budget, 0, 0, false
	s.table.reset()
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
func (s *search) winsBy(n *node, play *engine.Play) bool {
	if play.Counts == n.hands[n.turn] {
		return true
	}
	next := *n
	next.do(play)
	s.skipForcedPasses(&next)
	k := s.keyOf(&next)
	wins, found := s.table.find(k)
	if !found {
		before := s.positions
		_, wins = s.bestMove(&next)
		s.table.store(k, wins, s.positions-before)
	}
	return wins == s.sameSide(n.turn, next.turn)
}

// bestMove returns a winning move, if the mover has one.
func (s *search) bestMove(n *node) (best engine.Play, wins bool) {
	base := len(s.moves)
	s.moves = s.appendMoves(s.moves, n)
	if s.spend(len(s.moves) - base); !s.stopped {
		best, wins = s.tryMoves(n, s.moves[base:])
	}
	s.moves = s.moves[:base]
	return best, wins
}

func (s *search) tryMoves(n *node, moves []engine.Play) (best engine.Play, wins bool) {
	const indexBits = 20 // no hand has more plays, however it spends its wild cards
	threats, base := s.threatsTo(n), len(s.order)
	for i := 0; i < len(moves) && !wins; i++ {
		var cost int
		cost, wins = s.rate(n, &threats, &moves[i])
		best, s.order = moves[i], append(s.order, cost<<indexBits|i)
	}
	if order := s.order[base:]; !wins {
		slices.Sort(order)
		for i := 0; i < len(order) && !wins && !s.stopped; i++ {
			best = moves[order[i]&(1<<indexBits-1)]
			wins = s.winsBy(n, &best)
		}
	}
	s.order = s.order[:base]
	if !wins {
		return engine.Play{}, false
	}
	return best, true
}
