package solver

import (
	"math/bits"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
)

// key is a 128-bit hash that positions share if they play alike.
type key struct{ a, b uint64 }

// add takes in one fact. The order of facts makes no difference.
func (k *key) add(fact uint64) {
	fact = (fact + 1) * 0x9e3779b97f4a7c15
	fact ^= fact >> 32
	high, low := bits.Mul64(fact, fact^0xe7037ed1a0b428db)
	k.a += high ^ low
	high, low = bits.Mul64(fact^0x8ebc6af09c88c6e3, fact^0x589965cc75374cc3)
	k.b += high ^ low
}

// keyOf describes each rank by what still matters: who holds how many, whether
// a chain joins it to the next, and its level. Levels count only the ranks in
// play, and neighbours share one if they are in no chain and one seat holds
// them all, since a seat never has to beat its own cards.
func (s *search) keyOf(n *node) key {
	if s.wilds != 0 && s.wildsMatter(n) {
		return exactKey(n)
	}
	var present, shared, links, answers ranks
	rocket := false
	for _, hand := range n.hands[:n.seats] {
		own := held(hand, 1)
		present, shared = present|own, shared|present&own
		links |= s.linksOf(hand)
		rocket = rocket || s.hasRocket(hand)
	}
	for seat := n.turn; seat != n.owner; seat = n.after(seat) {
		answers |= higherBodies(n.hands[seat], &n.toBeat)
	}
	lowestAnswer := answers & -answers
	apart := shared | links | links<<4
	if rocket {
		apart |= jokers
	}

	var k key
	var level, answerLevel, lastHolder uint64
	for ; present != 0; present &= present - 1 {
		rank, shift := present&-present, bits.TrailingZeros64(uint64(present))&63
		counts := uint64(n.hands[0]>>shift&15 | n.hands[1]>>shift&15<<4 | n.hands[2]>>shift&15<<8 | n.hands[3]>>shift&15<<12)
		holder := uint64(bits.TrailingZeros64(counts)>>2) + 1
		if apart&rank != 0 {
			holder, lastHolder = 0, 1
		}
		if holder != lastHolder || rank == lowestAnswer {
			level++
		}
		if rank == lowestAnswer {
			answerLevel = level
		}
		lastHolder = holder
		k.add(counts | uint64(links>>shift&1)<<16 | level<<17)
	}

	table := 1<<63 | uint64(n.turn) | uint64(n.owner)<<2 | answerLevel<<4
	if rocket {
		table |= 1 << 8
	}
	// A play that only bombs can beat is like any other such play.
	if play := &n.toBeat; answers != 0 || play.Type == engine.Bomb {
		table |= uint64(play.Type)<<9 | uint64(play.Chain)<<13 | uint64(play.Size)<<17
	}
	k.add(table | n.allowances())
	return k
}

// exactKey names every rank, for a position in which any gap might be filled. Its facts
// differ from those of keyOf in their top four bits.
func exactKey(n *node) (k key) {
	for seat, hand := range n.hands[:n.seats] {
		k.add(uint64(seat+1)<<60 | uint64(hand))
	}
	play := &n.toBeat
	k.add(5<<60 | uint64(n.turn) | uint64(n.owner)<<2 | uint64(play.Rank)<<4 | uint64(play.Type)<<9 | uint64(play.Chain)<<13 |
		uint64(play.Size)<<17 | uint64(arrange.GradeSteps(*play))<<22 | n.allowances())
	return k
}

// allowances packs the bombs left into bits 24 to 55.
func (n *node) allowances() uint64 {
	return uint64(n.bombsLeft[0])<<24 | uint64(n.bombsLeft[1])<<32 | uint64(n.bombsLeft[2])<<40 | uint64(n.bombsLeft[3])<<48
}

// linksOf is chainLinks, and the runs of pairs that an airplane may need.
func (s *search) linksOf(hand engine.Counts) ranks {
	singles, pairs, triples := chainLinks(hand)
	if s.consecutiveKickers && triples != 0 {
		pairs = held(hand, 2).runs(2)
	}
	return singles | pairs | triples
}
