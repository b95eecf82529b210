package arrange

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// AnyBombs is the bomb allowance of a seat with no limit. No hand holds so many.
const AnyBombs = 15

// Planner finds the cheapest split of a hand, or of any part of it, at the
// prices that its user sets for plays. It remembers its work, so asking about
// many parts costs little more than asking about one. It is not safe for
// concurrent use.
//
// Some play must take the hand's first card, so the search tries only those
// plays. Cards of one rank that join no longer play stay together.
type Planner struct {
	wilds engine.Counts // all the bits of the wild rank, if there is one
	// offers[starts[g]:starts[g+1]] are the plays of group g.
	offers []offer
	starts [engine.NumRanks*groupsPerRank + 1]int32
	solved map[state]solution
}

// Plays are grouped by their first card, and then by how many wild cards they spend.
const groupsPerRank = 5

type offer struct {
	play  engine.Play
	price int32
	// ofOneRank is whether the play is read as cards of one rank.
	ofOneRank bool
}

// state is the cards left, with the bomb allowance in the four bits above them.
type state engine.Counts

const allowanceShift = 4 * engine.NumRanks

func stateOf(cards engine.Counts, bombs int) state {
	return state(cards) | state(bombs)<<allowanceShift
}

func (s state) cards() engine.Counts { return engine.Counts(s) & (1<<allowanceShift - 1) }
func (s state) bombs() int           { return int(s >> allowanceShift) }

func (s state) after(play *engine.Play) state {
	if play.Type == engine.Bomb && s.bombs() != AnyBombs {
		s -= stateOf(0, 1)
	}
	return s - state(play.Counts)
}

type solution struct {
	price int32
	first int32 // an index into offers
}

// NewPlanner prices every play in hand, which has the limits that [Fewest]
// states. The prices of a split must total less than 2³¹.
func NewPlanner(rules engine.Rules, hand engine.Counts, price func(engine.Play) int) *Planner {
	plays := rules.AppendEverySpending(make([]engine.Play, 0, 128), hand, engine.Play{})
	planner := new(Planner)
	if rank, known := rules.WildRank(); known && hand.Of(rank) > 0 {
		planner.wilds, plays = engine.CountsOf(rank, 15), cheapestReadings(plays, price)
	}
	planner.offers, planner.solved = make([]offer, len(plays)), make(map[state]solution, len(plays))
	for _, play := range plays {
		planner.starts[planner.groupOf(play.Counts)+1]++
	}
	for group := range len(planner.starts) - 1 {
		planner.starts[group+1] += planner.starts[group]
	}
	next := planner.starts
	for _, play := range plays {
		rank, group := planner.firstRank(play.Counts), planner.groupOf(play.Counts)
		planner.offers[next[group]] = offer{play, int32(price(play)), play.Reading().Of(rank) == int(play.Size)}
		next[group]++
	}
	return planner
}

// cheapestReadings keeps one reading of each set of cards: the cheapest, and of those the
// highest. Bombs stay apart, since an allowance may forbid them.
func cheapestReadings(plays []engine.Play, price func(engine.Play) int) []engine.Play {
	kept, places := plays[:0], make(map[engine.Counts]int, len(plays))
	for _, play := range plays {
		place, known := places[play.Counts]
		switch {
		case play.Type == engine.Bomb:
			kept = append(kept, play)
		case !known:
			places[play.Counts], kept = len(kept), append(kept, play)
		case cmp.Or(cmp.Compare(price(play), price(kept[place])), cmp.Compare(kept[place].Rank, play.Rank)) < 0:
			kept[place] = play
		}
	}
	return kept
}

// Price returns the total price of the split that [Planner.Split] returns.
func (p *Planner) Price(part engine.Counts, bombs int) int {
	return int(p.solve(stateOf(part, bombs)).price)
}

// Split returns the cheapest plays that make up a part of the hand, lowest
// first and bombs last. At most bombs of them, 0 to [AnyBombs], are bombs.
func (p *Planner) Split(part engine.Counts, bombs int) []engine.Play {
	plays := make([]engine.Play, 0, 8)
	for left := stateOf(part, bombs); left.cards() != 0; {
		play := p.offers[p.solve(left).first].play
		plays, left = append(plays, play), left.after(&play)
	}
	slices.SortStableFunc(plays, func(a, b engine.Play) int { return cmp.Compare(height(a), height(b)) })
	return plays
}

// height orders ordinary plays by rank, and above them bombs by strength.
func height(play engine.Play) int {
	switch {
	case play.IsRocket():
		return math.MaxInt
	case play.Type == engine.Bomb:
		return (int(play.Size)+GradeSteps(play))*engine.NumRanks + int(play.Rank)
	}
	return int(play.Rank)
}

func (p *Planner) solve(left state) solution {
	cards := left.cards()
	if cards == 0 {
		return solution{}
	}
	if known, ok := p.solved[left]; ok {
		return known
	}
	rank := p.firstRank(cards)
	held := cards.Of(rank)
	best := solution{price: math.MaxInt32}
	for i, end := p.offersFor(cards); i < end; i++ {
		play := &p.offers[i].play
		if !cards.Contains(play.Counts) || play.Type == engine.Bomb && left.bombs() == 0 {
			continue
		}
		// A triple is the largest piece of a bomb that the allowance may forbid.
		if p.offers[i].ofOneRank && play.Counts.Of(rank) < held && (play.Size != 3 || left.bombs() == AnyBombs) {
			continue
		}
		if price := p.offers[i].price + p.solve(left.after(play)).price; price < best.price {
			best = solution{price, i}
		}
	}
	p.solved[left] = best
	return best
}

func (p *Planner) groupOf(cards engine.Counts) int {
	return int(p.firstRank(cards))*groupsPerRank + (cards & p.wilds).Len()
}

// offersFor returns the range of the offers that take the first of the cards, and no more wild ones than they have.
func (p *Planner) offersFor(cards engine.Counts) (first, end int32) {
	return p.starts[int(p.firstRank(cards))*groupsPerRank], p.starts[p.groupOf(cards)+1]
}

// firstRank is the lowest rank of the cards. Wild ones come last, since any play may want them.
func (p *Planner) firstRank(cards engine.Counts) engine.Rank {
	return lowestRank(cmp.Or(cards&^p.wilds, cards))
}

func lowestRank(cards engine.Counts) engine.Rank {
	return engine.Rank(bits.TrailingZeros64(uint64(cards)) / 4)
}
