package bot

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

const (
	bestHand   = "2222 AAAA BR 3456789"
	middleHand = "345 77 89 TT JQ KK A 22 B"
	worstHand  = "33 44 5 77 88 9 TT JJ Q K A"
)

// turnAfter returns the next mover's view after some bids: 0 passes, and 1
// doubles in the doubling phase.
func turnAfter(t *testing.T, game *engine.Game, bids ...int) *engine.View {
	game = game.Clone()
	for _, bid := range bids {
		move := engine.Move{Seat: game.Turn(), Action: engine.ActionBid, Bid: bid}
		if bid == 0 {
			move.Action = engine.ActionPass
		} else if game.Phase() == engine.PhaseDoubling {
			move.Action, move.Bid = engine.ActionDouble, 0
		}
		_, err := game.Apply(move)
		require.NoError(t, err)
	}
	return new(game.View(game.Turn()))
}

func optionsByText(view *engine.View) map[string]StakeOption {
	options := map[string]StakeOption{}
	for _, option := range StakeOptions(view) {
		options[option.Move.String()] = option
	}
	return options
}

// speakingLast returns a one-deck game in which seat 0 holds the hand and speaks last.
func speakingLast(t *testing.T, options engine.Options, hand string) *engine.Game {
	rules, err := engine.OneDeck().With(options)
	require.NoError(t, err)
	deal, _ := setGame(t, rules, hand, "TJQ").Deal()
	deal.FirstBidder = 1
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
	require.NoError(t, err)
	return game
}

func TestStrongStakesOnGoodHandsOnly(t *testing.T) {
	grab, doubling := engine.Options{Bidding: engine.BiddingGrab}, engine.Options{Doubling: new(true)}
	for name, c := range map[string]struct {
		options engine.Options
		before  []int
		raise   string
	}{
		"opening":  {engine.Options{}, []int{0, 0}, "bid 3"},
		"overbid":  {engine.Options{}, []int{1, 2}, "bid 3"},
		"call":     {grab, []int{0, 0}, "bid 1"},
		"grab":     {grab, []int{1, 0}, "bid 1"},
		"double":   {doubling, []int{3, 0}, "double"},
		"redouble": {doubling, []int{0, 0, 1, 1, 0}, "double"},
	} {
		for hand, want := range map[string]string{bestHand: c.raise, worstHand: "pass"} {
			view := turnAfter(t, speakingLast(t, c.options, hand), c.before...)
			require.Zero(t, view.Seat, name)
			assert.Equal(t, want, strong{}.Move(view).String(), "%s with %s", name, hand)
		}
	}
}

func TestScoresFollowTheStake(t *testing.T) {
	game := speakingLast(t, engine.Options{Doubling: new(true)}, middleHand)
	last := optionsByText(turnAfter(t, game, 0, 0))
	assert.InEpsilon(t, 3*last["bid 1"].Score, last["bid 3"].Score, 1e-9)
	assert.Zero(t, last["pass"].Score)
	assert.Nil(t, last["pass"].WinChance)

	// The two farmers pay 2 + 1 times the bid, or 4 + 1 times after a redouble.
	redouble := optionsByText(turnAfter(t, game, 0, 0, 1, 1, 0))
	assert.InEpsilon(t, redouble["pass"].Score*5/3, redouble["double"].Score, 1e-9)
}

// Suits change which deals are sampled and nothing else, so they give independent estimates of one gap.
func TestTheMarginIsAsWideAsTheSamplingError(t *testing.T) {
	const samples = 24
	view := turnAfter(t, speakingLast(t, engine.Options{}, "3 4 5 6 7 8 9 T J Q K AA 22 BR"), 0, 1)
	var sum, squares, margin float64
	for suits := range samples {
		view.Hand = view.Hand.Without(engine.SetOf(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11))
		view.Hand = view.Hand.Union(engine.SetOf(engine.Card(suits%4), engine.Card(4+suits/4%4), engine.Card(8+suits/16)))
		options := StakeOptions(view)
		assert.Zero(t, options[0].Margin)
		pass := optionsByText(view)["pass"]
		gap := options[0].Score - pass.Score
		sum, squares, margin = sum+gap, squares+gap*gap, margin+pass.Margin/samples
	}
	assert.InEpsilon(t, 2*math.Sqrt((squares-sum*sum/samples)/(samples-1)), margin, 0.35)
}

func TestOthersBidsChangeWhatAHandIsWorth(t *testing.T) {
	game := speakingLast(t, engine.Options{}, middleHand)
	afterPasses := *optionsByText(turnAfter(t, game, 0, 0))["bid 3"].WinChance
	afterBids := *optionsByText(turnAfter(t, game, 1, 2))["bid 3"].WinChance
	assert.Greater(t, afterPasses, afterBids+0.15)
}

func TestHabitsAreProbabilities(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game := anyTurn(t, enginetest.Setup(t))
		if view := game.View(game.Turn()); view.Phase != engine.PhasePlaying {
			strength, total := rapid.Float64Range(-5, 9).Draw(t, "strength"), 0.0
			for _, move := range view.LegalMoves() {
				chance := habitFor(&view, move).chance(strength)
				require.Positive(t, chance)
				total += chance
			}
			require.InDelta(t, 1, total, 1e-9)
		}
	})
}

func TestStrengthFollowsTheJudge(t *testing.T) {
	const hands = 60
	for _, rules := range append(engine.Games(), clumpedGames(t)...) {
		var x, y, xx, yy, xy float64
		for n := range hands {
			game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: strconv.Itoa(n)})
			require.NoError(t, err)
			view, win := game.View(0), 0.0
			sample := dealSample{rules: rules, deals: anyDeals(&view, 32)}
			for _, value := range sample.valuesFor(0) {
				win += value.Win
			}
			strength := sample.deals[0].strengths[0]
			x, y, xx, yy, xy = x+strength, y+win, xx+strength*strength, yy+win*win, xy+strength*win
		}
		assert.InDelta(t, 0, x/hands, 0.3, "%s: mean", rules.Name())
		assert.InDelta(t, 1, math.Sqrt(xx/hands), 0.25, "%s: deviation", rules.Name())
		assert.Greater(t, (hands*xy-x*y)/math.Sqrt((hands*xx-x*x)*(hands*yy-y*y)), 0.6, "%s: correlation", rules.Name())
	}
}

func TestStrongGivesUpALittleToHaveADealPlayed(t *testing.T) {
	reluctant, passed := 0, 0
	for n := range 20 {
		game, err := engine.NewGame(engine.Setup{Rules: engine.TwoDeck(), Seed: strconv.Itoa(n)})
		require.NoError(t, err)
		choice := StakeOptions(turnAfter(t, game, 0, 0, 0))[0]
		if choice.Score < 0 {
			reluctant++
			assert.Equal(t, 1, choice.Move.Bid)
			assert.Greater(t, choice.Score, -tuning.For(engine.TwoDeck()).Habits.RedealCost[0])
		}
		passed += oneIf(choice.Move.Action == engine.ActionPass)
	}
	assert.Positive(t, reluctant)
	assert.Positive(t, passed, "a hopeless hand still passes")
}
