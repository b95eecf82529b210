package review

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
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
		assert.Equal(t, c.want, gap{c.loss, c.margin}.grade(), "%v", c)
	}
}

func TestAGapHasStudentsMargin(t *testing.T) {
	assert.Equal(t, gap{0.25, 0}, gapOf(slices.Repeat([]float64{0.25}, 16)))
	coins := gapOf(slices.Repeat([]float64{0, 1}, 8))
	assert.InDelta(t, 0.5, coins.mean, 1e-9)
	assert.InDelta(t, 2.131*0.5/math.Sqrt(15), coins.margin, 1e-3)
}

func TestStrongCanBeFaultedButExpertCannot(t *testing.T) {
	faultsOf := func(name string, seed int) (faults int) {
		setup := engine.Setup{Rules: engine.OneDeck(), Seed: fmt.Sprint(seed)}
		for _, seat := range reviewedWith(t, full, setup, movesOf(t, setup, name)).review.Seats {
			faults += seat.Grades.Inaccuracy + seat.Grades.Mistake + seat.Grades.Blunder
		}
		return faults
	}
	seed := 0
	for faultsOf("strong", seed) == 0 {
		seed++
		require.Less(t, seed, 20, "strong was never faulted")
	}
	assert.Zero(t, faultsOf("expert", seed))
}

const safeDoublings = "444555666777KK222 33334567888899TJQ 99TTTJJJQQQKKAAAA 2BR"

func TestAThrownAwayDoublingIsAFault(t *testing.T) {
	// With its two bombs and a spring, each farmer would have paid 8 times the bid, and not 4.
	for dealt, plays := range map[string]string{
		safeDoublings: "444555666777 - - 2222KK",
		"3456789TJQKAAA222 33344455566677788 8999TTTJJJQQQKKKA 2BR": "3456789TJQKA - - 2222AA",
	} {
		move := typedAt(t, 3, dealt, plays).review.Moves[3]
		require.True(t, move.Grade.IsFault())
		assert.Equal(t, []any{wire.MissedDoubling, 8.0, 0.0}, []any{move.Reason.Code, move.Reason.Params["times"], *move.Loss})
		assert.Len(t, move.Line, 7)
		assert.InDelta(t, 2*3*(8-4), *move.ScoreLoss, *move.ScoreLossMargin)
		if dealt != safeDoublings {
			assert.Zero(t, *move.ScoreLossMargin, "no farmer can hold a bomb, so both lines are exact")
		}
	}
}

func TestGoingOutTooSoonMissesADoublingAndNoFinish(t *testing.T) {
	move := typed(t, safeDoublings, "444555666777 - - BR - - 2222KK").review.Moves[6]
	require.True(t, move.Grade.IsFault())
	assert.Equal(t, wire.MissedDoubling, move.Reason.Code)
}

func TestAnotherWayToTheSameProvenWinCostsNothing(t *testing.T) {
	for _, bomb := range []string{"2222", "BR"} {
		move := typed(t, safeDoublings, "444555666777 - - "+bomb).review.Moves[3]
		assert.Equal(t, []float64{0, 0}, []float64{*move.Cost, *move.ScoreLoss})
	}
}

func TestALineIsScoredWithItsBombsAndItsSpring(t *testing.T) {
	view := typed(t, safeDoublings, "").after(t, 0).View(0)
	lineOf := func(plays string) (line []engine.Play) {
		for text := range strings.FieldsSeq(plays) {
			line = append(line, moveOf(t, view.Rules, strings.Trim(text, "-")).Play)
		}
		return line
	}
	for plays, want := range map[string]search.Outcome{
		"KK - - BR":                      {Win: 1, Score: 4},
		"4 5 - 2222 - - BR":              {Win: 1, Score: 4},
		"4 5 - - 3333":                   {Score: -4},
		"4 5 - 6 7":                      {Score: -1},
		"444555666777 - - KK - AA - - 9": {Score: -1},
	} {
		assert.Equal(t, want, outcomeOf(&view, lineOf(plays)), plays)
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
	tried, otherDeals := map[string]int{}, 0
	for _, game := range randomGames(t) {
		for seq, move := range game.review.Moves[:min(len(game.moves), 24)] {
			before := game.after(t, seq)
			kind := fmt.Sprint(game.setup.Rules.Name(), before.Phase(), move.Grade)
			if before.View(0).DealNumber > 0 || tried[kind] > 0 {
				continue
			}
			tried[kind]++
			other := (&played{setup: redealt(before, random), moves: game.moves}).after(t, seq)
			again := slight.verdictOn(other, game.moves[seq])
			assert.Equal(t,
				[]any{move.Grade, move.Best, move.Loss, move.LossMargin, move.ScoreLoss, move.ScoreLossMargin, move.Cost, move.AtStake},
				[]any{again.Grade, again.Best, again.Loss, again.LossMargin, again.ScoreLoss, again.ScoreLossMargin, again.Cost, again.AtStake}, kind)
			if next := (move.Seat + 1) % game.setup.Rules.Seats(); other.Hand(next) != before.Hand(next) {
				otherDeals++
			}
		}
	}
	assert.Greater(t, len(tried), 20, "too few phases and grades were tried")
	assert.Greater(t, otherDeals, 10, "the deals must really differ")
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
	assert.Positive(t, *move.ScoreLossMargin)
}
