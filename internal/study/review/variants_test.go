package review

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/dev/widened"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestAShowIsGradedByWhatItsDoublingLoses(t *testing.T) {
	const weak = "33445778899JJQKA6 AAA2222BR3456TTTT 5566778899JJQQQKK 34K"
	showing := engine.Options{Showing: new(true)}

	rash := typedUnder(t, showing, 3, weak, "show 33").review
	require.True(t, rash.Moves[0].Grade.IsFault())
	assert.Equal(t, []any{wire.RashShow, engine.ActionPlay}, []any{rash.Moves[0].Reason.Code, rash.Moves[0].Best.Action})
	assert.Equal(t, rash.OpeningWin, rash.Moves[0].LandlordWin, "it moves no card")

	assert.Equal(t, wire.Best, typedUnder(t, showing, 3, safeDoublings, "show").review.Moves[0].Grade)
	assert.False(t, typedUnder(t, showing, 3, safeDoublings, "444555666777").review.Moves[0].Grade.IsFault(), "nobody has to show")

	showing.MaxDoublings = engine.CeilingOf(0)
	idle := typedUnder(t, showing, 3, weak, "show").review.Moves[0]
	assert.Equal(t, []any{wire.Good, 0.0}, []any{idle.Grade, *idle.Cost})
}

// The move gives up one of three sure doublings.
func TestOnlyDoublingsThatArePaidCanBeMissed(t *testing.T) {
	const dealt = "3456789TJQKAAA222 33344455566677788 8999TTTJJJQQQKKKA 2BR"
	lossUnder := func(options engine.Options, plays string) float64 {
		moves := typedUnder(t, options, 3, dealt, plays+" 3456789TJQKA - - 2222AA").review.Moves
		last := moves[len(moves)-1]
		assert.Equal(t, *last.ScoreLoss > 0, last.Reason != nil && last.Reason.Code == wire.MissedDoubling)
		return *last.ScoreLoss
	}
	for ceiling, want := range []float64{0, 0, 0, 2 * 3 * (8 - 4)} {
		assert.Equal(t, want, lossUnder(engine.Options{MaxDoublings: engine.CeilingOf(ceiling)}, ""), "ceiling %d", ceiling)
	}
	assert.Equal(t, 2*3*(16-8.0), lossUnder(engine.Options{Showing: new(true)}, "show"))
}

// playedAtRandom returns some reviewed games of random moves.
func playedAtRandom(t *testing.T, rules engine.Rules, games int) (all []*played) {
	for n := range games {
		setup := engine.Setup{Rules: rules, Seed: fmt.Sprint(n)}
		game := (&played{setup: setup}).after(t, 0)
		for random := rand.New(rand.NewPCG(uint64(n), 1)); game.Result() == nil; {
			enginetest.Step(t, game, random)
		}
		all = append(all, reviewed(t, setup, game.Moves()))
	}
	return all
}

func requireLegalLine(t *testing.T, game *played, move *wire.ReviewedMove) {
	table := game.after(t, move.Seq)
	for i := range move.Line {
		made, err := table.Apply(engineMove(t, game.setup.Rules, &move.Line[i]))
		require.NoError(t, err)
		if named := move.Line[i].Play; named != nil {
			require.Equal(t, []any{named.Text, named.Grade}, []any{made.Play.String(), made.Play.Grade()})
		}
	}
}

func TestNoReasonOrLineNamesABannedPlay(t *testing.T) {
	banned := []engine.Kind{engine.KindTripleSingle, engine.KindTriplePair, engine.KindFourSingles, engine.KindFourPairs}
	rules, err := engine.OneDeck().With(engine.Options{Banned: &banned, Shuffle: engine.ShuffleClumped})
	require.NoError(t, err)
	named := 0
	for _, game := range playedAtRandom(t, rules, 8) {
		for _, move := range game.review.Moves {
			if move.Reason == nil {
				continue
			}
			requireLegalLine(t, game, &move)
			for _, param := range []string{"best", "cards", "back", "beater"} {
				if text, _ := move.Reason.Params[param].(string); text != "" {
					named++
					require.NotContains(t, banned, moveOf(t, engine.OneDeck(), text).Play.Kind(), move.Reason)
				}
			}
		}
	}
	assert.Greater(t, named, 30)
}

func TestAWildGameLacksOnlyWeights(t *testing.T) {
	t.Cleanup(widened.Install())
	rules, err := engine.ChooseRules("wild", "", engine.Options{Showing: new(true)})
	require.NoError(t, err)
	withWildCards := map[wire.FaultCode]int{}
	for _, game := range playedAtRandom(t, rules, 12) {
		for _, move := range game.review.Moves {
			if move.Reason == nil || move.Loss == nil {
				continue
			}
			requireLegalLine(t, game, &move)
			table := game.after(t, move.Seq)
			view, made := table.View(move.Seat), game.moves[move.Seq]
			best, err := table.Apply(engineMove(t, rules, move.Best))
			require.NoError(t, err)
			require.True(t, isTrueWithWildCards(t, &view, made.Play, best.Play, move.Reason), "%v for %v: %v", made, best, move.Reason)
			if view.Rules.WildsIn(made.Play.Counts)+view.Rules.WildsIn(best.Play.Counts) > 0 {
				withWildCards[move.Reason.Code]++
			}
		}
	}
	assert.GreaterOrEqual(t, len(withWildCards), 6, withWildCards)
}

// isTrueWithWildCards checks that a reason names plays by their readings, and cards only where they are really held.
func isTrueWithWildCards(t *testing.T, view *engine.View, made, best engine.Play, reason *wire.FaultReason) bool {
	rules, hand := view.Rules, view.Rules.Count(view.Hand)
	param := func(name string) engine.Counts {
		text, _ := reason.Params[name].(string)
		return rules.Count(moveOf(t, engine.OneDeck(), text).Cards)
	}
	if _, named := reason.Params["best"]; named && param("best") != best.Reading() {
		return false
	}
	if beater := param("beater"); beater != 0 {
		for _, play := range rules.AppendPlays(nil, rules.Count(view.Unseen()), made) {
			if play.Body() == beater {
				return true
			}
		}
		return false
	}
	switch cited := param("cards"); reason.Code {
	case wire.BrokeBomb, wire.BrokeChain, wire.BrokeSet, wire.NeededKicker:
		return hand.Contains(cited) && !(hand - made.Counts).Contains(cited)
	case wire.MissedKicker:
		return made.Counts+param("kickers") == best.Counts
	case wire.MissedFinish:
		return best.Counts == hand && made.Counts != hand
	case wire.LetLandlordOut, wire.LetFarmerOut:
		return cited != 0
	default:
		return cited == 0 || cited == made.Reading()
	}
}

func TestAHardBombCountsTwiceInALine(t *testing.T) {
	rules, err := engine.OneDeck().With(engine.Options{Wild: new(true), Spring: new(false)})
	require.NoError(t, err)
	rules, err = rules.WithWildRank(engine.Ten)
	require.NoError(t, err)
	view := &engine.View{Rules: rules, Bid: 1, Seats: make([]engine.SeatView, 3)}
	for cards, want := range map[string]float64{"333T": 2, "3333": 4, "TTTT": 4} {
		readings := rules.Readings(rules.Count(moveOf(t, engine.OneDeck(), cards).Cards))
		assert.Equal(t, want, outcomeOf(view, readings[len(readings)-1:]).Score, cards)
	}
}
