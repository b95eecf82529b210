package arrange_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func rulesOf(t testing.TB, game, kickers string) engine.Rules {
	rules, err := engine.NewRules(game, engine.Options{Kickers: kickers})
	require.NoError(t, err)
	return rules
}

func withWilds(t testing.TB, rank engine.Rank) engine.Rules {
	rules, err := engine.NewRules("one-deck", engine.Options{Wild: new(true)})
	require.NoError(t, err)
	rules, err = rules.WithWildRank(rank)
	require.NoError(t, err)
	return rules
}

func handOf(t testing.TB, rules engine.Rules, text string) engine.Counts {
	selection, err := engine.ParseCards(text)
	require.NoError(t, err)
	cards, err := rules.FromPack(selection)
	require.NoError(t, err)
	return rules.Count(cards)
}

// drawHand deals size cards from the ranks that keep holds.
func drawHand(random *rand.Rand, rules engine.Rules, size int, keep func(engine.Rank) bool) engine.Counts {
	var hand engine.Counts
	for _, card := range random.Perm(rules.Pack().Len()) {
		if rank := rules.RankOf(engine.Card(card)); hand.Len() < size && keep(rank) {
			hand += engine.CountsOf(rank, 1)
		}
	}
	return hand
}

func written(plays []engine.Play) string { return strings.Trim(fmt.Sprint(plays), "[]") }

func TestFewest(t *testing.T) {
	for _, test := range []struct{ name, game, kickers, hand, want string }{
		{"no cards", "one-deck", "", "", ""},
		{"the pair chain stays whole", "two-deck", "", "33 44 55 99 JJ KKK", "334455 JJ 99KKK"},
		{"two straights beat the longest one", "one-deck", "", "34567 6789T", "34567 6789T"},
		{"the smallest kicker", "one-deck", "", "4 777 9 2", "4777 9 2"},
		{"a low pair before a higher single", "one-deck", "", "333 99 J", "33399 J"},
		{"no kicker is borrowed for nothing", "one-deck", "", "345678 KKK", "345678 KKK"},
		{"a bomb stays whole among equals", "one-deck", "", "3333 444", "444 3333"},
		{"the rocket stays whole among equals", "one-deck", "", "333 5 BR", "3335 BR"},
		{"a bomb is broken to save a play", "one-deck", "", "3456 7777", "34567 777"},
		{"a long bomb stays whole among equals", "two-deck", "", "34567 88888", "34567 88888"},
		{"bombs come last, weakest first", "two-deck", "", "33333 9999 2 BBRR", "2 9999 33333 BBRR"},
		{"four with two", "one-deck", "", "5555 3 9", "355559"},
		{"the jokers are not both attached", "one-deck", "", "5555 BR", "5555 BR"},
		{"a triple as three kickers", "one-deck", "", "333444555 999", "333444555999"},
		{"distinct kickers", "one-deck", "distinct", "333444 99", "333444 99"},
		{"any pairs", "two-deck", "", "333444 77 JJ", "33344477JJ"},
		{"consecutive pairs", "two-deck", "consecutive", "333444 77 JJ QQ", "333444JJQQ 77"},
		{"two decks attach no single", "two-deck", "", "333 4", "333 4"},
		{"two jokers are no rocket with two decks", "two-deck", "", "BR", "B R"},
	} {
		t.Run(test.name, func(t *testing.T) {
			rules := rulesOf(t, test.game, test.kickers)
			got := written(arrange.Fewest(rules, handOf(t, rules, test.hand)))
			assert.Equal(t, test.want, got)
		})
	}
}

func TestFewestWithWildTens(t *testing.T) {
	rules := withWilds(t, engine.Ten)
	for _, test := range []struct{ name, hand, want string }{
		{"a wild card fills a gap", "3467 T", "34567"},
		{"of two readings the higher", "4567 T", "45678"},
		{"a bomb before a kicker", "333 T", "3333"},
		{"alone they keep their rank", "TT", "TT"},
		{"no joker", "B T", "T B"},
		{"each goes where it saves a play", "3467 JQKA TT", "34567 TJQKA"},
		{"grades are kept, and order the bombs", "2222 333 T", "3333 2222"},
		{"a pure bomb is not spent on two soft ones", "3333 TTTT", "3333 TTTT"},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, written(arrange.Fewest(rules, handOf(t, rules, test.hand))))
		})
	}
}

func TestFewestMakesNoBannedPlay(t *testing.T) {
	rules, err := engine.OneDeck().With(engine.Options{Banned: &[]engine.Kind{engine.KindTriplePair}})
	require.NoError(t, err)
	assert.Equal(t, "333J 99", written(arrange.Fewest(rules, handOf(t, rules, "333 99 J"))))
}

// merit is what Fewest promises, in order of importance; lower is better.
type merit [4]int

func (m merit) with(play engine.Play) merit {
	m[0]++
	if play.Type == engine.Bomb {
		m[1]--
		m[2] -= int(play.Size) + map[engine.BombGrade]int{engine.GradeHard: 1, engine.GradePure: 2}[play.Grade()]
	}
	attached := play.Kickers()
	attachesPairs := play.Type == engine.TriplePairs || play.Type == engine.FourKickers && play.Size == 8
	for rank := engine.Three; attached>>(4*rank) != 0; rank++ {
		kickers := attached.Of(rank)
		if attachesPairs {
			kickers /= 2
		}
		m[3] += kickers * (int(rank) + 1)
	}
	return m
}

// bruteForce tries every play at every step.
type bruteForce struct {
	rules engine.Rules
	known map[[2]uint64]merit
}

func (b bruteForce) best(hand engine.Counts, bombs int) merit {
	key := [2]uint64{uint64(hand), uint64(bombs)}
	if known, ok := b.known[key]; ok || hand == 0 {
		return known
	}
	best := merit{hand.Len() + 1}
	for _, play := range b.rules.AppendEverySpending(nil, hand, engine.Play{}) {
		left := bombs
		if play.Type == engine.Bomb {
			left--
		}
		if left < 0 {
			continue
		}
		if split := b.best(hand-play.Counts, left).with(play); slices.Compare(split[:], best[:]) < 0 {
			best = split
		}
	}
	b.known[key] = best
	return best
}

// countParts returns how many hands brute force has to visit.
func countParts(hand engine.Counts) int {
	parts := 1
	for rank := range engine.Rank(engine.NumRanks) {
		parts *= hand.Of(rank) + 1
	}
	return parts
}

// meritOf also checks that the plays are legal and make up the hand.
func meritOf(t require.TestingT, rules engine.Rules, hand engine.Counts, plays []engine.Play) merit {
	var total merit
	var cards engine.Counts
	for _, play := range plays {
		reading, err := rules.Read(play.Counts, play.Reading(), engine.Play{})
		require.NoError(t, err)
		require.Equal(t, reading, play)
		total, cards = total.with(play), cards+play.Counts
	}
	require.Equal(t, hand.String(), cards.String())
	return total
}

// requireAsBruteForce tries a hand of at most so many parts, and one of them under a bomb allowance.
func requireAsBruteForce(t require.TestingT, rules engine.Rules, random *rand.Rand, mostParts int) {
	// Few ranks make the airplanes and bombs that fair deals rarely have.
	first, width := random.IntN(engine.NumRanks), 3+random.IntN(9)
	wildRank, wild := rules.WildRank()
	inWindow := func(rank engine.Rank) bool {
		return (int(rank)+first)%engine.NumRanks < width || wild && rank == wildRank
	}
	hand := drawHand(random, rules, rules.MaxHandSize(), inWindow)
	for countParts(hand) > mostParts {
		hand = drawHand(random, rules, hand.Len()-1, inWindow)
	}
	brute := bruteForce{rules, map[[2]uint64]merit{}}
	require.Equal(t, brute.best(hand, arrange.AnyBombs), meritOf(t, rules, hand, arrange.Fewest(rules, hand)), "%s", hand)

	planner := arrange.NewPlanner(rules, hand, arrange.ByCount)
	plays := rules.AppendEverySpending(nil, hand, engine.Play{})
	for _, bombs := range []int{0, 1, 2, arrange.AnyBombs} {
		part := hand - plays[random.IntN(len(plays))].Counts
		require.Equal(t, brute.best(part, bombs), meritOf(t, rules, part, planner.Split(part, bombs)), "%s of %s, %d bombs", part, hand, bombs)
	}
}

func TestAgreesWithBruteForce(t *testing.T) {
	for _, variant := range [][2]string{
		{"one-deck", "standard"}, {"one-deck", "distinct"}, {"two-deck", "standard"}, {"two-deck", "consecutive"},
	} {
		t.Run(variant[0]+" "+variant[1], func(t *testing.T) {
			rules, random := rulesOf(t, variant[0], variant[1]), rand.New(rand.NewPCG(1, 2))
			for range 100 {
				requireAsBruteForce(t, rules, random, 1500)
			}
		})
	}
}

func TestAgreesWithBruteForceOnWildCards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 260 {
		requireAsBruteForce(t, withWilds(t, engine.Rank(i%13)), random, 700)
	}
}

func TestAgreesWithBruteForceUnderAnyRules(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) { requireAsBruteForce(t, enginetest.DealtRules(t), enginetest.Rand(t), 700) })
}

func TestPlannerFollowsItsPrices(t *testing.T) {
	rules := engine.OneDeck()
	hand := handOf(t, rules, "3456 7777")
	planner := arrange.NewPlanner(rules, hand, func(play engine.Play) int {
		if play.Type == engine.Bomb {
			return -10
		}
		return 1
	})
	assert.Equal(t, "3 4 5 6 7777", written(planner.Split(hand, arrange.AnyBombs)))
	assert.Equal(t, -6, planner.Price(hand, 1))
	assert.Equal(t, 2, planner.Price(hand, 0))
}
