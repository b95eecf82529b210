package review

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const bestHandFirst = "QQQKKKKAAAA2222BR 3344556677889TTJJ 334455667788999TJ TJQ"

func TestALandlordWhoLetsAFarmerOut(t *testing.T) {
	// The landlord comes down to 3 and R against a lone B, and leads the 3.
	review := typed(t, "333456789TJQK2222 445566778899TTAAB 3456789TJJJQQQKKK AAR",
		"33 AA - - 445566778899TT - 2222 - - 456789TJQK - - AA - - 3 B").review
	move := review.Moves[15]
	assert.Equal(t, wire.Blunder, move.Grade)
	assert.Equal(t, "R", move.Best.Play.Text)
	assert.Equal(t, "R", move.MissedWin.Play.Text)
	assert.Equal(t, &wire.FaultReason{
		Code: wire.LetFarmerOut, Text: "It lets a farmer go out with B, which R does not.", Params: map[string]any{"cards": "B", "best": "R"},
	}, move.Reason)
	assert.Equal(t, [2]float64{1, 0}, [2]float64{*review.Moves[14].LandlordWin, *move.LandlordWin})
	assert.Equal(t, 15, *review.TurningPoint)
}

// landlordWins searches with a budget that always suffices here.
func landlordWins(t *testing.T, game *engine.Game) bool {
	if result := game.Result(); result != nil {
		return result.Winner == engine.Landlord
	}
	position := nn.StateOf(game)
	cards := position.Cards()
	verdict, err := solver.Decide(t.Context(), solver.FromPosition(cards), solver.DefaultBudget)
	require.NoError(t, err)
	require.True(t, verdict.Solved)
	return verdict.Wins == (cards.Turn == cards.Landlord)
}

// Most exact points are inferred from the next, so hold them against a search.
func TestExactPointsAndMissedWinsAreProven(t *testing.T) {
	missed := 0
	for i, game := range randomGames(t) {
		moves := game.review.Moves
		for seq := max(len(moves)-15, 1); seq < len(moves); seq++ {
			move, where := moves[seq], fmt.Sprintf("game %d, move %d", i, seq)
			if !moves[seq-1].Exact {
				require.Nil(t, move.MissedWin, where)
				continue
			}
			require.True(t, move.Exact, where)
			require.Equal(t, landlordWins(t, game.after(t, seq+1)), *move.LandlordWin == 1, where)
			require.Equal(t, *moves[seq-1].LandlordWin != *move.LandlordWin, move.MissedWin != nil, where)
			if move.MissedWin != nil {
				missed++
				instead := game.after(t, seq)
				_, err := instead.Apply(engineMove(t, game.setup.Rules, move.MissedWin))
				require.NoError(t, err, where)
				require.Equal(t, move.Seat == *game.review.Landlord, landlordWins(t, instead), where)
			}
		}
	}
	assert.Greater(t, missed, 10)
}

func TestTheWinnersStayAheadFromTheTurningPoint(t *testing.T) {
	turned := 0
	for _, game := range randomGames(t) {
		review, result := game.review, game.after(t, len(game.moves)).Result()
		if result == nil || result.Winner == "" {
			assert.Nil(t, review.TurningPoint)
			continue
		}
		ahead := func(win *float64) bool { return *win != 0.5 && *win > 0.5 == (result.Winner == engine.Landlord) }
		from, before := 0, review.OpeningWin
		if review.TurningPoint != nil {
			if turned, from = turned+1, *review.TurningPoint; from > 0 {
				before = review.Moves[from-1].LandlordWin
			}
		}
		assert.Equal(t, review.TurningPoint == nil, ahead(before))
		for _, move := range review.Moves[from:] {
			assert.True(t, move.LandlordWin == nil || ahead(move.LandlordWin))
		}
	}
	assert.Greater(t, turned, 10)
}

func TestLuckFavoursTheSideWithTheCards(t *testing.T) {
	review := typed(t, bestHandFirst, "").review
	assert.Equal(t, 1.0, *review.OpeningWin)
	assert.True(t, review.OpeningExact)
	assert.InDelta(t, 0.63, *review.Seats[0].Luck, 0.02)
	assert.Equal(t, -*review.Seats[0].Luck, *review.Seats[1].Luck)
	assert.Equal(t, review.Seats[1].Luck, review.Seats[2].Luck)
}

func TestTheAverageDealHasNoLuck(t *testing.T) {
	for _, rules := range engine.Games() {
		openings := make([]nn.State, 2000)
		for i := range openings {
			deal := rules.Shuffle(fmt.Sprint(i), nil, 0)
			deal.Bid = 1
			openings[i] = nn.StateOf((&played{setup: engine.Setup{Rules: rules, Deal: &deal}}).after(t, 0))
		}
		total := 0.0
		for _, value := range nn.Judge(openings...) {
			total += value.Win
		}
		assert.InDelta(t, tuning.For(rules).AverageLandlordWin, total/float64(len(openings)), 0.02, rules.Name())
	}
}
