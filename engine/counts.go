package engine

import (
	"math/bits"
	"strings"
)

// Counts is a hand by rank: four bits for each rank, [Three] in the lowest,
// each holding 0–8. Add hands with + and take a part away with -.
type Counts uint64

// CountsOf returns n cards of one rank.
func CountsOf(rank Rank, n int) Counts { return Counts(n) << (4 * rank & 63) }

// Of returns the number of cards of one rank.
func (c Counts) Of(rank Rank) int { return int(c >> (4 * rank & 63) & 15) }

// Len returns the number of cards.
func (c Counts) Len() int {
	const lowNibbles = 0x0f0f0f0f0f0f0f0f
	return int((c&lowNibbles + c>>4&lowNibbles) * 0x0101010101010101 >> 56)
}

// Contains reports whether c has at least as many cards of each rank as other.
func (c Counts) Contains(other Counts) bool {
	// Ranks are spread over bytes, whose top bit survives unless other has more.
	const lowNibbles, guards = 0x0f0f0f0f0f0f0f0f, 0x8080808080808080
	even := (c&lowNibbles | guards) - other&lowNibbles
	odd := (c>>4&lowNibbles | guards) - other>>4&lowNibbles
	return even&odd&guards == guards
}

// beyond returns the cards of c that other lacks. Neither may have eight of a rank.
func (c Counts) beyond(other Counts) Counts {
	const guards = Counts(8 * allRanks)
	difference := (c | guards) - other
	hasMore := difference & guards
	return difference & (hasMore - hasMore>>3)
}

// String writes the ranks in ascending order, such as 33344.
func (c Counts) String() string {
	var text strings.Builder
	text.Grow(c.Len())
	for rank := range Rank(NumRanks) {
		for range c.Of(rank) {
			text.WriteByte(rankLetters[rank])
		}
	}
	return text.String()
}

// rankSet is a set of ranks laid out as the Counts with one card of each, so
// that multiplying it by a width gives a play's body.
type rankSet uint64

const (
	allRanks   rankSet = 0x111111111111111
	chainRanks rankSet = 0x000111111111111 // 3 to A
	jokerRanks rankSet = 0x110000000000000
)

// atLeast returns the ranks with n or more cards, for n from 1 to 8.
func (c Counts) atLeast(n int) rankSet {
	return (rankSet(c) + rankSet(8-n)*allRanks) >> 3 & allRanks
}

// exactly returns the ranks with n cards, for n from 1 to 7.
func (c Counts) exactly(n int) rankSet { return c.atLeast(n) &^ c.atLeast(n+1) }

// run returns the ranks first, first+1, … of a chain.
func run(first Rank, length int) rankSet {
	return allRanks & (1<<(4*length&63) - 1) << (4 * first & 63)
}

func ranksAbove(rank Rank) rankSet { return allRanks << 4 << (4 * rank & 63) & allRanks }

func (s rankSet) len() int            { return bits.OnesCount64(uint64(s)) }
func (s rankSet) lowest() Rank        { return Rank(bits.TrailingZeros64(uint64(s)) >> 2) }
func (s rankSet) times(n int) Counts  { return Counts(s) * Counts(n) }
func (s rankSet) dropLowest() rankSet { return s & (s - 1) }
func (s rankSet) onlyLowest() rankSet { return s & -s }
func (s rankSet) isChain() bool       { return s == run(s.lowest(), s.len())&chainRanks }
func (s rankSet) neighbours() rankSet { return (s<<4 | s>>4) & chainRanks &^ s }

// chainStarts returns each rank from which s holds length ranks in a row. A
// single rank need not lie within 3 to A.
func (s rankSet) chainStarts(length int) rankSet {
	if length > 1 {
		s &= chainRanks
	}
	for ; length > 1 && s != 0; length-- {
		s &= s >> 4
	}
	return s
}
