package estimate

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// dealsWon has a sample of two games for each number of wins.
func dealsWon(wins ...int) (samples []Sample) {
	for _, won := range wins {
		samples = append(samples, Sample{won, 2})
	}
	return samples
}

func assertEstimate(t *testing.T, want Estimate, got *Estimate) {
	t.Helper()
	assert.InDeltaSlice(t, []float64{want.Value, want.Low, want.High}, []float64{got.Value, got.Low, got.High}, 1e-4)
}

func TestRatioTakesEachDealAsOneSample(t *testing.T) {
	// The deals' means are 0, 0.5, 1 and 1, with a standard error of 0.23936.
	assertEstimate(t, Estimate{0.625, 0.15586, 1.09414}, Ratio(dealsWon(0, 1, 2, 2)))
	// Deals that the cards decide add no doubt, unlike coin tosses.
	assertEstimate(t, Estimate{0.5, 0.5, 0.5}, Share(dealsWon(1, 1, 1, 1)))
}

func TestShareHasWilsonsInterval(t *testing.T) {
	assertEstimate(t, Estimate{0, 0, 0.2775}, Share(dealsWon(0, 0, 0, 0, 0, 0, 0, 0, 0, 0)))
	assertEstimate(t, Estimate{1, 0.7225, 1}, Share(dealsWon(2, 2, 2, 2, 2, 2, 2, 2, 2, 2)))
	// Eleven deals won or lost whole have the error of ten trials.
	assertEstimate(t, Estimate{0.0909, 0.0152, 0.3937}, Share(dealsWon(2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)))
	assert.Nil(t, Share(make([]Sample, 3)))
}
