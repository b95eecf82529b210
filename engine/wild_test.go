package engine_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

var wildTens = must(wildGame.WithWildRank(engine.Ten))

type vectorReading struct {
	Text  string
	Kind  engine.Kind
	Rank  engine.Rank
	Chain uint8
	Grade engine.BombGrade
}

func TestVariantVectors(t *testing.T) {
	var vectors struct {
		Deals []struct {
			Rules, Shuffle, Seed string
			Number               int
			Hands                [][]int
			Kitty                []int
			FirstBidder          int          `json:"first_bidder"`
			WildRank             *engine.Rank `json:"wild_rank"`
		}
		Readings []struct {
			Cards    string
			WildRank engine.Rank `json:"wild_rank"`
			Readings []vectorReading
		}
		Hands []struct {
			Hand     string
			WildRank engine.Rank `json:"wild_rank"`
			Plays    map[string]string
		}
	}
	require.NoError(t, json.Unmarshal(must(os.ReadFile("testdata/variants.json")), &vectors))
	require.Equal(t, []int{9, 19, 12}, []int{len(vectors.Deals), len(vectors.Readings), len(vectors.Hands)})

	for _, vector := range vectors.Deals {
		rules := must(engine.NewRules(vector.Rules, engine.Options{Shuffle: vector.Shuffle, Wild: new(vector.WildRank != nil)}))
		key := strings.Split(vector.Seed, "|")
		deal := rules.Shuffle(key[0], key[1:], vector.Number)
		for seat, hand := range deal.Hands {
			assert.Equal(t, vector.Hands[seat], hand.Indices(), vector)
		}
		assert.Equal(t, []any{vector.Kitty, vector.FirstBidder, vector.WildRank}, []any{deal.Kitty.Indices(), deal.FirstBidder, deal.WildRank})
	}
	for _, vector := range vectors.Readings {
		var got []vectorReading
		for _, play := range must(wildGame.WithWildRank(vector.WildRank)).Readings(counts(vector.Cards)) {
			got = append(got, vectorReading{play.String(), play.Kind(), play.Rank, play.Chain, play.Grade()})
		}
		assert.ElementsMatch(t, vector.Readings, got, vector.Cards)
	}
	for _, vector := range vectors.Hands {
		plays, got := must(wildGame.WithWildRank(vector.WildRank)).AppendPlays(nil, counts(vector.Hand), engine.Play{}), map[string]string{}
		for _, play := range plays {
			got[play.String()] = play.Counts.String()
		}
		assert.Equal(t, vector.Plays, got, vector.Hand)
		assert.Len(t, plays, len(got))
	}
}

// spending is a play in terms that do not depend on how the engine keeps it.
type spending struct {
	cards, reading engine.Counts
	grade          engine.BombGrade
}

func spendingsOf(plays []engine.Play) (spendings []spending) {
	for _, play := range plays {
		spendings = append(spendings, spending{play.Counts, play.Reading(), play.Grade()})
	}
	return spendings
}

func requireSameSpendings(t require.TestingT, want []spending, got []engine.Play) {
	sorted := func(spendings []spending) []spending {
		return slices.SortedFunc(slices.Values(spendings), func(a, b spending) int {
			return slices.Compare([]engine.Counts{a.cards, a.reading}, []engine.Counts{b.cards, b.reading})
		})
	}
	require.Equal(t, sorted(want), sorted(spendingsOf(got)))
}

// substitutions returns all that the cards become when each wild card stands for any rank.
func substitutions(cards engine.Counts, wild engine.Rank) (all []engine.Counts) {
	var standIn func(made engine.Counts, left int, from engine.Rank)
	standIn = func(made engine.Counts, left int, from engine.Rank) {
		if left == 0 {
			all = append(all, made)
			return
		}
		for rank := from; rank < engine.NumRanks; rank++ {
			standIn(made+engine.CountsOf(rank, 1), left-1, rank)
		}
	}
	standIn(cards-engine.CountsOf(wild, cards.Of(wild)), cards.Of(wild), engine.Three)
	return all
}

// bruteReading holds one substitution against the three limits, as docs/rules.md words them.
func bruteReading(plain engine.Rules, cards, reading engine.Counts, wild engine.Rank) (spending, bool) {
	plays := plain.Readings(reading)
	if len(plays) == 0 {
		return spending{}, false
	}
	play := plays[0]
	singleKickers := slices.Contains([]engine.Kind{engine.KindTripleSingle, engine.KindAirplaneSingles, engine.KindFourSingles}, play.Kind())
	for rank := range engine.Rank(engine.NumRanks) {
		if rank == wild || reading.Of(rank) == cards.Of(rank) {
			continue
		}
		isKicker := play.Kickers().Of(rank) > 0
		if rank >= engine.SmallJoker || cards.Of(rank) == 0 && (isKicker || play.Chain == 1) || isKicker && singleKickers {
			return spending{}, false
		}
	}
	found := spending{cards: cards, reading: reading}
	if play.Kind() == engine.KindBomb {
		found.grade = []engine.BombGrade{engine.GradeHard, engine.GradeSoft, engine.GradeSoft, engine.GradeSoft, engine.GradePure}[cards.Of(wild)]
	}
	return found, true
}

func bruteReadings(rules engine.Rules, cards engine.Counts) (found []spending) {
	wild, _ := rules.WildRank()
	plain := must(rules.With(engine.Options{Wild: new(false)}))
	for _, reading := range substitutions(cards, wild) {
		if legal, ok := bruteReading(plain, cards, reading, wild); ok {
			found = append(found, legal)
		}
	}
	return found
}

// wildHand draws rules with a wild rank, and up to four wild cards with some neighbouring ranks.
func wildHand(t *rapid.T, random *rand.Rand, most int) (engine.Rules, engine.Counts) {
	wild := engine.Rank(random.IntN(13))
	rules := must(wildGame.WithWildRank(wild))
	if rapid.IntRange(0, 4).Draw(t, "banned") == 4 {
		rules = must(rules.With(engine.Options{Banned: &[]engine.Kind{engine.KindsWithKickers()[random.IntN(6)]}}))
	}
	hand, first, spread := engine.CountsOf(wild, random.IntN(5)), random.IntN(engine.NumRanks), 2+random.IntN(7)
	for range 1 + random.IntN(most) {
		rank := engine.Rank((first + random.IntN(spread)) % engine.NumRanks)
		if more := hand + engine.CountsOf(rank, 1); rules.PackCounts().Contains(more) && more.Len() <= most {
			hand = more
		}
	}
	return rules, hand
}

func TestReadingsAgreeWithEverySubstitution(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		random := enginetest.Rand(t)
		rules, hand := wildHand(t, random, 20)
		wild, _ := rules.WildRank()
		plays := rules.AppendEverySpending(nil, hand, engine.Play{})
		for _, cards := range []engine.Counts{hand, plays[random.IntN(len(plays))].Counts, plays[len(plays)-1].Counts} {
			want := bruteReadings(rules, cards)
			requireSameSpendings(t, want, rules.Readings(cards))
			var named []engine.Play
			for _, as := range substitutions(cards, wild) {
				if play, err := rules.Read(cards, as, engine.Play{}); err == nil {
					named = append(named, play)
				}
			}
			requireSameSpendings(t, want, named)
			require.ElementsMatch(t, named, rules.Readings(cards))
		}
	})
}

func subHands(hand, chosen engine.Counts, rank engine.Rank) (all []engine.Counts) {
	if rank == engine.NumRanks {
		return []engine.Counts{chosen}
	}
	for n := range hand.Of(rank) + 1 {
		all = append(all, subHands(hand, chosen+engine.CountsOf(rank, n), rank+1)...)
	}
	return all
}

func (s spending) beats(other spending) bool {
	if other.cards == 0 {
		return true
	}
	strength := func(grade engine.BombGrade) int {
		return slices.Index([]engine.BombGrade{engine.GradeSoft, engine.GradeHard, engine.GradePure}, grade)
	}
	if s.grade != "" && other.grade != "" && s.grade != other.grade {
		return strength(s.grade) > strength(other.grade)
	}
	return must(oneDeck.Classify(s.reading)).Beats(must(oneDeck.Classify(other.reading)))
}

func TestWildPlaysAgreeWithEverySubstitutionOfEverySubHand(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		random := enginetest.Rand(t)
		rules, hand := wildHand(t, random, 13)
		var leads []spending
		for _, cards := range subHands(hand, 0, engine.Three) {
			leads = append(leads, bruteReadings(rules, cards)...)
		}
		tables := []engine.Play{{}}
		own, others := rules.AppendEverySpending(nil, hand, engine.Play{}), rules.AppendPlays(nil, rules.Count(rules.Take(rules.Pack(), hand+counts("3456789TJQKA2"))), engine.Play{})
		for range 5 {
			tables = append(tables, own[random.IntN(len(own))], others[random.IntN(len(others))], others[len(others)-1-random.IntN(5)])
		}
		for _, against := range tables {
			table := spendingsOf([]engine.Play{against})[0]
			all := slices.DeleteFunc(slices.Clone(leads), func(lead spending) bool { return !lead.beats(table) })
			requireSameSpendings(t, all, rules.AppendEverySpending(nil, hand, against))

			cheapest := map[engine.Counts]spending{}
			for _, one := range all {
				if known, ok := cheapest[one.reading]; !ok || rules.WildsIn(one.cards) < rules.WildsIn(known.cards) {
					cheapest[one.reading] = one
				}
			}
			requireSameSpendings(t, slices.Collect(maps.Values(cheapest)), rules.AppendPlays(nil, hand, against))
		}
	})
}

func TestWildRefusals(t *testing.T) {
	soft, hard := must(wildTens.Read(counts("KKKT"), counts("KKKK"), engine.Play{})), play(wildTens, "4444")
	for _, test := range []struct {
		cards, as string
		against   engine.Play
		kind      error
		sentence  string
	}{
		{"BT", "", engine.Play{}, engine.ErrNotAPlay, "a wild card cannot be a joker"},
		{"BT", "BR", engine.Play{}, engine.ErrNotAPlay, "a wild card cannot be a joker"},
		{"TT", "22", engine.Play{}, engine.ErrNotAPlay, "wild cards on their own keep their rank, 10"},
		{"333TT", "33355", engine.Play{}, engine.ErrNotAPlay, "wild cards on their own keep their rank, 10"},
		{"333T", "3335", engine.Play{}, engine.ErrNotAPlay, "a wild card attached as a single card keeps its rank, 10"},
		{"KAA2T", "", engine.Play{}, engine.ErrNotAPlay, "TKAA2 is no play, whatever the wild 10 stands for"},
		{"4567T", "56789", engine.Play{}, engine.ErrNotAPlay, "4567T cannot be played as 56789: only a wild card stands for another"},
		{"44", "55", engine.Play{}, engine.ErrNotAPlay, "44 cannot be played as 55: the wild rank is 10, so none of these is wild"},
		{"4567T", "3", engine.Play{}, engine.ErrNotAPlay, "4567T cannot be played as 3: a reading names all the cards of the play, here 5"},
		{"", "3", engine.Play{}, engine.ErrNotAPlay, "a play needs at least one card"},
		{"22", "", play(wildTens, "TTTT"), engine.ErrDoesNotBeat, "22 does not beat TTTT: only the rocket beats the four wild cards"},
		{"4567T", "45679", engine.Play{}, engine.ErrNotAPlay, "a straight cannot skip a rank, and this has no 8"},
		{"4567T", "", engine.Play{}, engine.ErrAmbiguousPlay, "4567T can be played as 34567 or 45678; say which"},
		{"4567T", "", play(wildTens, "56789"), engine.ErrDoesNotBeat, "45678 does not beat 56789"},
		{"222T", "", hard, engine.ErrDoesNotBeat, "a soft bomb does not beat a hard one"},
		{"2222", "", play(wildTens, "TTTT"), engine.ErrDoesNotBeat, "a hard bomb does not beat a pure one"},
		{"QQQT", "", soft, engine.ErrDoesNotBeat, "QQQQ does not beat KKKK"},
		{"22", "", soft, engine.ErrDoesNotBeat, "22 does not beat KKKK: only a bomb of a higher grade, a higher one of that grade, or the rocket does"},
	} {
		_, err := wildTens.Read(counts(test.cards), counts(test.as), test.against)
		requireRefusal(t, err, test.kind, test.sentence)
	}
}

func TestAMoveTakesTheOneLegalReadingOrOffersThemAll(t *testing.T) {
	game := run(t, dealt(wildTens, "34567T", "4567T"), "=3")
	var readings engine.Ambiguity
	require.ErrorAs(t, try(game, "4567T"), &readings)
	assert.Equal(t, wildTens.Readings(counts("4567T")), []engine.Play(readings))

	made := run(t, game, "4567T:34567 4567T").Moves()
	assert.Equal(t, []string{"34567", "45678"}, []string{made[1].String(), made[2].String()})
	assert.Equal(t, []engine.Counts{counts("4567T"), counts("8")}, []engine.Counts{made[2].Play.Counts, made[2].Play.StandIns()})
}

func TestAnyGradeIsWrittenAsJSON(t *testing.T) {
	for grade, want := range map[engine.BombGrade]string{"": `null`, engine.GradeSoft: `"soft"`, "\"\x01\xff": `null`} {
		assert.JSONEq(t, want, string(must(grade.MarshalJSON())))
	}
}

func TestDoublingsOfGradedBombs(t *testing.T) {
	for script, want := range map[string]int{"333T:3333": 1, "3333": 2, "TTTT": 2, "BR": 2, "333T:333T": 0, "333T:3333 4444": 3} {
		view := run(t, dealt(wildTens, "3333TTTTBR", "4444"), "=1 - - "+script).View(engine.NoSeat)
		assert.Equal(t, want, view.Doublings, script)
	}
}

func TestTheWildRankIsSecretUntilThereIsALandlord(t *testing.T) {
	game := run(t, dealt(wildTens), "=1 -")
	assert.Equal(t, []engine.Rules{wildGame, wildGame}, []engine.Rules{game.Rules(), game.View(0).Rules})
	run(t, game, "-")
	assert.Equal(t, []engine.Rules{wildTens, wildTens}, []engine.Rules{game.Rules(), game.View(engine.NoSeat).Rules})
	assert.Equal(t, wildTens, run(t, dealt(wildTens), "- - -").Rules(), "the end shows it, as it does the kitty")
}

func TestASetDealHasAWildRankOnlyInAWildGame(t *testing.T) {
	deal := oneDeck.Shuffle("42", nil, 0)
	requireRefusal(t, engine.Setup{Rules: wildGame, Deal: &deal}.Check(), engine.ErrBadSetup, "a game with wild cards needs its wild rank")
	deal.WildRank = new(engine.SmallJoker)
	requireRefusal(t, engine.Setup{Rules: oneDeck, Deal: &deal}.Check(), engine.ErrBadSetup, "a wild rank needs the option wild")
	requireRefusal(t, engine.Setup{Rules: wildGame, Deal: &deal}.Check(), engine.ErrBadSetup, "the wild rank is a number, from 0 (for 3) to 12 (for 2), and never a joker")
}
