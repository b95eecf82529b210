package solver

import (
	"math/bits"

	"github.com/doudizhu/doudizhu/engine"
)

// ranks is a set of ranks, laid out as the engine.Counts with one card of each.
type ranks uint64

const (
	everyRank  ranks = 0x111111111111111
	threeToAce ranks = 0x000111111111111
	jokers     ranks = 0x110000000000000
)

// shortestChain is the fewest ranks in a chain of singles, pairs or triples.
var shortestChain = [...]int{1: 5, 2: 3, 3: 2}

// held returns the ranks of which hand has at least n cards, for n from 1 to 8.
func held(hand engine.Counts, n int) ranks {
	return (ranks(hand) + ranks(8-n)*everyRank) >> 3 & everyRank
}

// byCount sorts a hand's ranks by how many cards it has of each.
func byCount(hand engine.Counts) (singles, pairs, triples, bombs ranks) {
	one, two, three, four := held(hand, 1), held(hand, 2), held(hand, 3), held(hand, 4)
	return one &^ two, two &^ three, three &^ four, four
}

func above(rank engine.Rank) ranks { return everyRank << 4 << (4 * rank & 63) }

func (r ranks) count() int { return bits.OnesCount64(uint64(r)) }

// belowTop returns the ranks lower than the highest of r.
func (r ranks) belowTop() ranks { return (1<<(bits.Len64(uint64(r))&63) - 1) >> 1 & everyRank }

// runs returns each rank from which r has length ranks in a row within 3 to A.
func (r ranks) runs(length int) ranks {
	for r &= threeToAce; length > 1 && r != 0; length-- {
		r &= r >> 4
	}
	return r
}

// chainLinks returns each rank that shares one of the hand's chains with the next.
func chainLinks(hand engine.Counts) (singles, pairs, triples ranks) {
	singles, pairs, triples = held(hand, 1)&threeToAce, held(hand, 2)&threeToAce, held(hand, 3)&threeToAce
	singles &= singles >> 4
	singles &= singles >> 8
	singles &= singles >> 4
	singles |= singles << 4
	pairs &= pairs >> 4 & (pairs >> 8)
	return singles | singles<<8, pairs | pairs<<4, triples & (triples >> 4)
}
