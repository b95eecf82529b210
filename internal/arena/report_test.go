package arena

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func dealsWon(wins ...int) []tally {
	deals := make([]tally, len(wins))
	for i, won := range wins {
		deals[i] = tally{games: 2, wins: [2]int{won, 2 - won}}
	}
	return deals
}

func firstPlayersWins(t *tally) (amount, outOf int) { return t.wins[0], t.games }

func assertEstimate(t *testing.T, want Estimate, got *Estimate) {
	t.Helper()
	assert.InDeltaSlice(t, []float64{want.Value, want.Low, want.High}, []float64{got.Value, got.Low, got.High}, 1e-4)
}

func TestRatioTakesEachDealAsOneSample(t *testing.T) {
	// The deals' means are 0, 0.5, 1 and 1, with a standard error of 0.23936.
	assertEstimate(t, Estimate{0.625, 0.15586, 1.09414}, ratio(dealsWon(0, 1, 2, 2), firstPlayersWins))
	// Deals that the cards decide add no doubt, unlike coin tosses.
	assertEstimate(t, Estimate{0.5, 0.5, 0.5}, share(dealsWon(1, 1, 1, 1), firstPlayersWins))
}

func TestShareHasWilsonsInterval(t *testing.T) {
	assertEstimate(t, Estimate{0, 0, 0.2775}, share(dealsWon(0, 0, 0, 0, 0, 0, 0, 0, 0, 0), firstPlayersWins))
	assertEstimate(t, Estimate{1, 0.7225, 1}, share(dealsWon(2, 2, 2, 2, 2, 2, 2, 2, 2, 2), firstPlayersWins))
	// Eleven deals won or lost whole have the error of ten trials.
	assertEstimate(t, Estimate{0.0909, 0.0152, 0.3937}, share(dealsWon(2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), firstPlayersWins))
	assert.Nil(t, share(make([]tally, 3), firstPlayersWins))
}
