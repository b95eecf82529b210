package bot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

// proofCase is seat 0's turn. With three other seats it has two decks.
type proofCase struct {
	name                        string
	hand, unseen, toBeat, kitty string
	others                      []int // cards left, from seat 1
	landlord                    int
	spring                      bool   // whether the opponents are still shut out
	outOfBombs                  []int  // seats
	wild                        string // the wild rank
	shown                       string // the landlord's cards, which unseen leaves out
	banned                      []engine.Kind
	want                        []string
}

func (c proofCase) view(t *testing.T) *engine.View {
	rules := engine.OneDeck()
	if len(c.others) == 3 {
		rules = engine.TwoDeck()
	}
	rules, err := withWildRank(t, rules, c.wild).With(engine.Options{Banned: &c.banned})
	require.NoError(t, err)
	left := rules.Pack()
	take := func(text string) engine.CardSet {
		selection, err := engine.ParseCards(text)
		require.NoError(t, err)
		cards, err := rules.FromHand(left, selection)
		require.NoError(t, err)
		left = left.Without(cards)
		return cards
	}
	view := &engine.View{Rules: rules, Phase: engine.PhasePlaying, Landlord: c.landlord, Hand: take(c.hand), Kitty: take(c.kitty)}
	shown := take(c.shown)
	unseen := take(c.unseen).Len() + view.Kitty.Len() + shown.Len()
	view.Seats = []engine.SeatView{{CardsLeft: view.Hand.Len(), Played: left}}
	for _, cards := range c.others {
		view.Seats, unseen = append(view.Seats, engine.SeatView{CardsLeft: cards}), unseen-cards
	}
	require.Zero(t, unseen, "the other hands must hold the unseen cards")
	view.Seats[c.landlord].Shown, view.Seats[c.landlord].Hand = c.shown != "", shown
	for _, seat := range c.outOfBombs {
		view.Seats[seat].BombLimit, view.Seats[seat].BombsPlayed = 1, 1
	}
	if c.toBeat != "" {
		play := lastReading(t, rules, take(c.toBeat))
		view.ToBeat = engine.Move{Seat: len(c.others), Action: engine.ActionPlay, Play: play}
	}
	if !c.spring {
		view.Moves = slices.Repeat([]engine.Move{{Seat: max(c.landlord, 1), Action: engine.ActionPlay}}, 2)
	}
	return view
}

func TestProvenWin(t *testing.T) {
	for _, test := range []proofCase{
		{name: "goes out", hand: "34567", unseen: "2222BR", others: []int{4, 2}, want: []string{"34567"}},
		{name: "keeps the loser for last", hand: "3AA", unseen: "5KK", others: []int{1, 2}, want: []string{"AA", "A"}},
		{name: "two losers", hand: "34AA", unseen: "5KK", others: []int{1, 2}},
		{name: "no hand is long enough to answer", hand: "334", unseen: "22", others: []int{1, 1}, want: []string{"33"}},
		{name: "the rocket may be out", hand: "322", unseen: "5BR", others: []int{1, 2}},
		{name: "the jokers must be apart", hand: "322", unseen: "BR", others: []int{1, 1}, want: []string{"22"}},
		{name: "takes the trick", hand: "3KR", toBeat: "Q", unseen: "45J", others: []int{1, 2}, want: []string{"K", "R"}},
		{name: "cannot take the trick", hand: "3", toBeat: "Q", unseen: "45", others: []int{1, 1}},
		{name: "wins the lead back", hand: "34R", unseen: "5678", others: []int{2, 2}, want: []string{"3", "4"}},
		{name: "an answer may be a last card", hand: "34R", unseen: "5678", others: []int{1, 3}},

		{name: "bombs rather than attaching", hand: "99993A", unseen: "5KK", others: []int{1, 2}, want: []string{"9999", "A"}},
		{name: "attaches when the bomb may be beaten", hand: "99993A", unseen: "5KKKK", others: []int{1, 4}, want: []string{"39999A"}},
		{name: "keeps the rocket whole", hand: "3BR", toBeat: "4", unseen: "56", others: []int{1, 1}, want: []string{"BR"}},
		{name: "keeps a bomb long enough to double", hand: "3999999", toBeat: "4", unseen: "567", others: []int{1, 1, 1}, want: []string{"999999"}},
		{name: "keeps the spring", hand: "34AAA2R", unseen: "56789TJQ", others: []int{4, 4}, spring: true, want: []string{"3AAA", "4AAA", "2", "R"}},

		{name: "a partner may play over it", hand: "334", unseen: "5AAK", others: []int{3, 1}, landlord: 2},
		{name: "a partner who does goes out", hand: "334", unseen: "5AA", others: []int{2, 1}, landlord: 2, want: []string{"33"}},
		{name: "the kitty fills the landlord's hand", hand: "334", unseen: "AAK", kitty: "5", others: []int{2, 2}, landlord: 2, want: []string{"33"}},
		{name: "the same without the kitty", hand: "334", unseen: "5AAK", others: []int{2, 2}, landlord: 2},

		{name: "the landlord has shown that it cannot", hand: "334", unseen: "A5", shown: "AK", others: []int{2, 2}, landlord: 2, want: []string{"33"}},
		{name: "the same unshown", hand: "334", unseen: "A5AK", others: []int{2, 2}, landlord: 2},

		{name: "attaches a pair", hand: "33AAA", unseen: "2222", others: []int{2, 2}, want: []string{"33AAA"}},
		{name: "may not attach it", hand: "33444", unseen: "5555", others: []int{3, 1}, banned: []engine.Kind{engine.KindTriplePair, engine.KindTripleSingle}},

		{name: "a wild card may make a pair", wild: "T", hand: "3KK", unseen: "5AT", others: []int{1, 2}},
		{name: "but not of a joker", wild: "T", hand: "3KK", unseen: "5RT", others: []int{1, 2}, want: []string{"KK"}},
		{name: "a wild card of the kitty may be part of the answer", wild: "T", hand: "3KK", unseen: "5A", kitty: "T", others: []int{1, 2}, landlord: 2},
		{name: "a partner may need one for a card of the kitty", wild: "T", hand: "3KK", unseen: "5AT", kitty: "A", others: []int{3, 1}, landlord: 2},
		{name: "a hard bomb is safe from a soft one", wild: "T", hand: "35555", toBeat: "2", unseen: "6AAAT", others: []int{1, 4}, want: []string{"5555"}},
		{name: "a soft one is not", wild: "T", hand: "3555T", toBeat: "2", unseen: "6AAAT", others: []int{1, 4}},

		{name: "a farmer may bomb", hand: "3RR", unseen: "555567", others: []int{4, 1, 1}},
		{name: "that farmer has no bombs left", hand: "3RR", unseen: "555567", others: []int{4, 1, 1}, outOfBombs: []int{1}, want: []string{"RR", "R"}},
		{name: "has no bombs left itself", hand: "5555", toBeat: "2", unseen: "678", others: []int{1, 1, 1}, landlord: 3, outOfBombs: []int{0}},
	} {
		t.Run(test.name, func(t *testing.T) {
			move, proven := provenWin(test.view(t))
			require.Equal(t, test.want != nil, proven, "move %s", move)
			if proven {
				assert.Contains(t, test.want, move.String())
			}
		})
	}
}

func TestAProofMaySpendMoreWildCardsThanItMust(t *testing.T) {
	// The ace that is kept wins the lead back, as a wild three could not.
	view := proofCase{wild: "3", hand: "346AA", toBeat: "KK", unseen: "77899", others: []int{3, 2}}.view(t)
	move, proven := provenWin(view)
	require.True(t, proven)
	assert.Equal(t, "3A", move.Play.Counts.String())
}

func TestSureDoublingsCountGrades(t *testing.T) {
	for hand, want := range map[string]int{"5555": 2, "555T": 1, "TTTT": 2, "BR": 2, "5555 666T": 3, "555 666 777 TTTT": 3} {
		view := proofCase{wild: "T", hand: hand, unseen: "34", others: []int{1, 1}}.view(t)
		move, _ := provenWin(view)
		doublings, proven := SureDoublings(view, move.Play)
		assert.True(t, proven, hand)
		assert.Equal(t, want, doublings, hand)
	}
}

// requireWinsOnOtherDeals asks the solver about a move, with the unseen cards
// dealt anew. It returns how many of the deals the solver could finish.
func requireWinsOnOtherDeals(t *rapid.T, game *engine.Game, move engine.Move, choices *rand.Rand) (checked int) {
	view := game.View(move.Seat)
	kitty := view.Kitty.Union(view.Seats[view.Landlord].Hand).Intersect(view.Unseen())
	pile := view.Unseen().Without(kitty).Indices()
	for range 3 {
		choices.Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
		position, rest := game.Position(), pile
		for seat, known := range view.Seats {
			if seat == move.Seat {
				continue
			}
			var hand engine.CardSet
			if seat == view.Landlord {
				hand = kitty
			}
			for ; hand.Len() < known.CardsLeft; rest = rest[1:] {
				hand = hand.With(engine.Card(rest[0]))
			}
			position.Hands[seat] = view.Rules.Count(hand)
		}
		if position.Do(move.Play) {
			return 0
		}
		verdict, err := solver.Decide(t.Context(), solver.FromPosition(position), 50_000)
		require.NoError(t, err)
		if verdict.Solved {
			checked++
			require.Equal(t, (position.Turn == view.Landlord) == (move.Seat == view.Landlord), verdict.Wins)
		}
	}
	return checked
}

// Once a seat has a proof it must have one at every turn and win, although all
// the others, partners too, then play over it at random.
func TestProvenWinIsSound(t *testing.T) {
	checked := 0
	enginetest.Check(t, func(t *rapid.T) {
		game, err := engine.NewGame(enginetest.Setup(t))
		require.NoError(t, err)
		choices, claimant := enginetest.Rand(t), engine.NoSeat
		for game.Result() == nil {
			view := game.View(game.Turn())
			move, proven := provenWin(&view)
			switch {
			case proven && (claimant == engine.NoSeat || claimant == view.Seat):
				claimant = view.Seat
				checked += requireWinsOnOtherDeals(t, game, move, choices)
			case claimant == view.Seat:
				t.Fatalf("the proof was lost at %s", view.Rules.Count(view.Hand))
			case view.MayShow() && choices.IntN(2) == 0:
				move = engine.Move{Seat: view.Seat, Action: engine.ActionShow}
			case claimant != engine.NoSeat || view.Phase != engine.PhasePlaying || choices.IntN(3) == 0:
				enginetest.Step(t, game, choices)
				continue
			default:
				move = easy{}.Move(&view)
			}
			_, err := game.Apply(move)
			require.NoError(t, err)
		}
		if claimant != engine.NoSeat {
			require.Equal(t, claimant == game.Position().Landlord, game.Result().Winner == engine.Landlord)
		}
	})
	assert.Greater(t, checked, 50)
}

// BenchmarkProvenWin times each turn of games among easy bots.
func BenchmarkProvenWin(b *testing.B) {
	for _, rules := range engine.Games() {
		var views []engine.View
		for seed := range 300 {
			deal := rules.Shuffle(fmt.Sprint(seed), nil, 0)
			deal.Bid = 1
			game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
			require.NoError(b, err)
			for game.Result() == nil {
				views = append(views, game.View(game.Turn()))
				_, err := game.Apply(easy{}.Move(&views[len(views)-1]))
				require.NoError(b, err)
			}
		}
		b.Run(rules.Name(), func(b *testing.B) {
			var times []time.Duration
			b.ReportAllocs()
			for b.Loop() {
				start := time.Now()
				provenWin(&views[len(times)%len(views)])
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)*99/100]), "p99-ns")
			b.ReportMetric(float64(times[len(times)*999/1000]), "p99.9-ns")
		})
	}
}
