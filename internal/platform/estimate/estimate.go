// Package estimate gives 95% confidence intervals for trials that come in groups with shared luck.
package estimate

import "math"

// Estimate is a measured value with its 95% confidence interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Sample is the sums of one group of trials.
type Sample struct{ Amount, OutOf int }

// z95 is how many standard errors a 95% interval spans each way.
const z95 = 1.96

// Ratio estimates one total divided by another, or gives nil for a division by 0.
// The interval needs two samples.
func Ratio(samples []Sample) *Estimate {
	var total Sample
	for _, sample := range samples {
		total.Amount, total.OutOf = total.Amount+sample.Amount, total.OutOf+sample.OutOf
	}
	if total.OutOf == 0 {
		return nil
	}
	value, squares := float64(total.Amount)/float64(total.OutOf), 0.0
	for _, sample := range samples {
		residual := float64(sample.Amount) - value*float64(sample.OutOf)
		squares += residual * residual
	}
	n := float64(len(samples))
	margin := z95 * math.Sqrt(squares*n/(n-1)) / float64(total.OutOf)
	return &Estimate{value, value - margin, value + margin}
}

// Share is a [Ratio] that lies from 0 to 1. Its interval is Wilson's, which holds
// near those ends too, for as many independent trials as give the same error.
func Share(samples []Sample) *Estimate {
	estimate := Ratio(samples)
	if estimate == nil {
		return nil
	}
	value, margin := estimate.Value, estimate.High-estimate.Value
	var weight float64 // z² divided by the number of trials
	if value > 0 && value < 1 {
		weight = margin * margin / (value * (1 - value))
	} else {
		trials := 0
		for _, sample := range samples {
			trials += min(sample.OutOf, 1)
		}
		weight = z95 * z95 / float64(trials)
	}
	centre, spread := value+weight/2, math.Sqrt(margin*margin+weight*weight/4)
	return &Estimate{value, max((centre-spread)/(1+weight), 0), min((centre+spread)/(1+weight), 1)}
}
