package solver

import (
	"math"
	"math/bits"

	"github.com/doudizhu/doudizhu/engine"
)

// threats is what the mover's opponents can do, all of them together.
type threats struct {
	// The ranks at which they can beat a single, a pair, a triple and a chain.
	singles, pairs, triples ranks
	chainTops               uint64
	// The ranks that beat any single, and any pair, of theirs.
	overSingles, overPairs ranks
	fewestCards            int
	// bombs is whether an opponent may bomb, or a limit may hold back the
	// mover's own. An assessment then proves nothing.
	bombs bool
}

func (s *search) threatsTo(n *node) threats {
	var singles, pairs, triples, straights, pairChains, tripleChains ranks
	t := threats{fewestCards: math.MaxInt, bombs: n.bombsLeft[n.turn] != anyBombs && held(n.hands[n.turn], 4) != 0}
	for seat := range n.seats {
		if hand := n.hands[seat]; !s.sameSide(seat, n.turn) {
			one, two, three := chainLinks(hand)
			one, two, three = one<<4, two<<4, three<<4
			groups := hand
			if hand&s.wilds != 0 {
				one, two, three = wildChains(hand)
				groups = s.widened(hand)
				t.bombs = t.bombs || held(groups, 4) != 0
			}
			singles, pairs, triples = singles|held(groups, 1), pairs|held(groups, 2), triples|held(groups, 3)
			straights, pairChains, tripleChains = straights|one, pairChains|two, tripleChains|three
			t.bombs = t.bombs || s.mayBomb(n, seat)
			t.fewestCards = min(t.fewestCards, hand.Len())
		}
	}
	t.singles, t.pairs, t.triples = singles.belowTop(), pairs.belowTop(), triples.belowTop()
	t.overSingles, t.overPairs = everyRank&^(t.singles|singles), everyRank&^(t.pairs|pairs)
	t.chainTops = chainTops(straights.belowTop(), 1) | chainTops(pairChains.belowTop(), 2) | chainTops(tripleChains.belowTop(), 3)
	return t
}

// assessment is how a hand's plan stands against the threats.
type assessment struct {
	plays     int
	losers    int // plays that can be beaten
	topCards  int // up to two for each rank that no single beats
	safePairs int
	// unstoppable is whether the hand goes out once it has the lead, its
	// partners passing.
	unstoppable bool
}

func (s *search) assess(hand engine.Counts, t *threats) assessment {
	plan := s.planOf(hand)
	singles, pairs, triples, bombs := byCount(plan.rest)
	lowSingles, lowPairs := (singles & t.singles).count(), (pairs & t.pairs).count()
	lowOthers := (triples & t.triples).count() + int(plan.chains) - bits.OnesCount64(plan.chainTops&^t.chainTops)
	a := assessment{
		plays:     int(plan.plays),
		losers:    lowOthers + s.unattached(lowSingles, lowPairs, triples.count()),
		topCards:  (singles &^ t.singles).count() + 2*((pairs|triples|bombs)&^t.singles).count(),
		safePairs: ((pairs | triples | bombs) &^ t.pairs).count(),
	}
	if t.bombs || lowOthers > 1 {
		return a
	}

	// The last play may be a loser. So may a single or a pair after which a top
	// card, a top pair or a bomb wins the lead back, unless the answers add up
	// to an opponent's whole hand.
	tops, spareBombs := (singles & t.overSingles).count(), bombs.count()
	splitPairs := min((pairs & t.overSingles).count(), max(0, lowSingles-tops+1)/2)
	tops += 2 * splitPairs
	ledSingles := min(lowSingles, tops+spareBombs)
	spareBombs -= max(0, ledSingles-tops)
	ledPairs := min(lowPairs, (pairs&t.overPairs).count()-splitPairs+spareBombs)
	stranded := lowOthers + s.unattached(lowSingles-ledSingles, lowPairs-ledPairs, triples.count())
	a.unstoppable = a.losers <= 1 || stranded <= 1 && ledSingles+2*ledPairs < t.fewestCards
	return a
}
