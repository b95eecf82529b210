package review

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestGradeOf(t *testing.T) {
	for _, c := range []struct {
		loss, margin float64
		want         wire.Grade
	}{
		{0, 0, wire.Good}, {0.049, 0, wire.Good}, {0.05, 0, wire.Inaccuracy}, {0.099, 0.09, wire.Inaccuracy},
		{0.1, 0, wire.Mistake}, {0.149, 0, wire.Mistake}, {0.15, 0, wire.Blunder}, {0.2, 0.2, wire.Good},
	} {
		assert.Equal(t, c.want, gradeOf(c.loss, c.margin), "%v", c)
	}
}

func TestMeanGapPairsItsSamples(t *testing.T) {
	mean, margin := meanGap([]float64{0.9, 0.3}, []float64{0.8, 0.2})
	assert.InDelta(t, 0.1, mean, 1e-9)
	assert.InDelta(t, 0, margin, 1e-9)
	mean, margin = meanGap([]float64{1, 0.5}, []float64{0, 0.5})
	assert.InDelta(t, 0.5, mean, 1e-9)
	assert.InDelta(t, 0.5*marginErrors, margin, 1e-9)
}

func TestStrongIsNeverFaulted(t *testing.T) {
	for _, rules := range engine.Games() {
		rules, err := rules.With(engine.Options{Doubling: new(true)})
		require.NoError(t, err)
		setup := engine.Setup{Rules: rules, Seed: "1"}
		for _, seat := range reviewed(t, setup, movesOf(t, setup, "strong")).review.Seats {
			assert.Equal(t, seat.Grades.Choices(), seat.Grades.Best)
			assert.Equal(t, 100.0, *seat.Accuracy)
		}
	}
}

// redealt swaps among the other seats the cards that the seat to move has not seen.
func redealt(game *engine.Game, random *rand.Rand) engine.Setup {
	view := game.View(game.Turn())
	hidden := view.Unseen().Without(view.Kitty)
	pile := hidden.Indices()
	random.Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
	swapped := func(cards engine.CardSet) engine.CardSet {
		kept := cards.Without(hidden)
		for kept.Len() < cards.Len() {
			kept, pile = kept.With(engine.Card(pile[0])), pile[1:]
		}
		return kept
	}
	deal, _ := game.Deal()
	other := deal
	other.Hands, other.Kitty = nil, swapped(deal.Kitty)
	for _, hand := range deal.Hands {
		other.Hands = append(other.Hands, swapped(hand))
	}
	return engine.Setup{Rules: game.Rules(), Deal: &other}
}

func TestAGradeIsTheSameWhateverWasUnseen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	tried, otherGraphs := map[string]int{}, 0
	for _, game := range randomGames(t) {
		for seq, move := range game.review.Moves[:min(len(game.moves), 24)] {
			before := game.after(t, seq)
			kind := fmt.Sprint(game.setup.Rules.Name(), before.Phase(), move.Grade)
			if before.View(0).DealNumber > 0 || tried[kind] > 0 {
				continue
			}
			tried[kind]++
			again := reviewed(t, redealt(before, random), game.moves[:seq+1]).review.Moves[seq]
			assert.Equal(t,
				[]any{move.Grade, move.Best, move.Loss, move.LossMargin, move.ScoreLoss},
				[]any{again.Grade, again.Best, again.Loss, again.LossMargin, again.ScoreLoss}, kind)
			if move.LandlordWin != nil && *again.LandlordWin != *move.LandlordWin {
				otherGraphs++
			}
		}
	}
	assert.Greater(t, len(tried), 20, "too few phases and grades were tried")
	assert.Greater(t, otherGraphs, 10, "the deals must really differ")
}

func TestAPassWithTheBestHandIsAFault(t *testing.T) {
	deal := *typed(t, bestHandFirst, "").setup.Deal
	deal.Bid = 0
	setup := engine.Setup{Rules: engine.OneDeck(), Deal: &deal}
	move := reviewed(t, setup, []engine.Move{{Seat: 0, Action: engine.ActionPass}}).review.Moves[0]
	assert.Equal(t, wire.Blunder, move.Grade)
	assert.Equal(t, 3, move.Best.Bid)
	assert.Equal(t, wire.Underbid, move.Reason.Code)
	assert.Greater(t, *move.ScoreLoss, 6.0)
}
