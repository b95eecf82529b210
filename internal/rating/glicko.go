// Package rating measures skill by Glicko-2, adapted to one landlord against several
// farmers. It is arithmetic alone; docs/ratings.md explains the method.
package rating

import (
	"math"
	"time"
)

const (
	// scale turns rating points into the logits that Glicko-2 computes with.
	scale = 400 / math.Ln10
	// tau bounds how fast a volatility changes.
	tau = 0.5
	// idlePeriod without a game counts as one rating period, as each game does.
	idlePeriod = 24 * time.Hour
	// provisionalAbove is the deviation past which a rating says little.
	provisionalAbove = 110
)

// Rating is what is known of a player's strength.
type Rating struct{ Value, Deviation, Volatility float64 }

// Initial is everybody's rating before their first game. No deviation grows past its own.
var Initial = Rating{Value: 1500, Deviation: 350, Volatility: 0.06}

// IsProvisional reports whether the rating rests on too few games, or too old ones.
func (r Rating) IsProvisional() bool { return r.Deviation > provisionalAbove }

// AfterIdle returns the rating made less certain by a time without games.
func (r Rating) AfterIdle(idle time.Duration) Rating {
	periods := float64(max(0, idle)) / float64(idlePeriod)
	r.Deviation = min(math.Hypot(r.Deviation, r.Volatility*scale*math.Sqrt(periods)), Initial.Deviation)
	return r
}

// Outcome is one game as one player's rating sees it.
type Outcome struct {
	// Par is the rating with which the player would have had even chances, and ParDeviation its uncertainty.
	Par, ParDeviation float64
	// Share is the player's part in their side's strength: 1 for somebody who plays alone.
	Share float64
	Won   bool
}

// After returns the rating at the end of a period with these outcomes, of which there is at least one.
// With shares of 1 it is Glickman's algorithm, step for step.
func (r Rating) After(outcomes ...Outcome) Rating {
	var information, surprise float64
	for _, outcome := range outcomes {
		parDeviation := outcome.ParDeviation / scale
		slope := outcome.Share / math.Sqrt(1+3*parDeviation*parDeviation/(math.Pi*math.Pi))
		expected, result := 1/(1+math.Exp(-slope*(r.Value-outcome.Par)/scale)), 0.0
		if outcome.Won {
			result = 1
		}
		information += slope * slope * expected * (1 - expected)
		surprise += slope * (result - expected)
	}
	volatility := r.nextVolatility(1/information, surprise/information)
	before := math.Hypot(r.Deviation/scale, volatility)
	variance := 1 / (1/(before*before) + information)
	return Rating{r.Value + scale*variance*surprise, min(scale*math.Sqrt(variance), Initial.Deviation), volatility}
}

// nextVolatility finds the root of Glickman's f by the Illinois method. variance and improvement are his v and Δ.
func (r Rating) nextVolatility(variance, improvement float64) float64 {
	const tolerance = 1e-6
	was, spread := 2*math.Log(r.Volatility), r.Deviation*r.Deviation/(scale*scale)+variance
	excess := improvement*improvement - spread
	f := func(x float64) float64 {
		square := math.Exp(x)
		return square*(excess-square)/(2*(spread+square)*(spread+square)) - (x-was)/(tau*tau)
	}
	a, b := was, was-tau
	if excess > 0 {
		b = math.Log(excess)
	}
	for excess <= 0 && f(b) < 0 {
		b -= tau
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

// Points is a rating or a deviation as it is shown.
func Points(value float64) int { return int(math.Round(value)) }
