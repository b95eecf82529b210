package bot

import (
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/nn"
)

// The limits of the judge's check, which come to at most 82 evaluations: a glance
// at each likely play, and then more deals for the policy's and for one rival.
const (
	checkedPlays = 5
	leastLikely  = 0.001
	glanceDeals  = 6
	checkDeals   = 32
	// settled is how near to 0 or 1 a win chance leaves nothing to check.
	settled = 0.015
)

// gainNeeded is the win chance that a rival must add. Small gains are the judge's
// own noise, and more often so the less the policy likes the rival.
func gainNeeded(best, rival nn.Choice) float64 {
	return 0.04 + 0.008*math.Log(max(best.Probability/rival.Probability, 1))
}

// checkedPlay returns the policy's best play, unless the judge finds another
// likely one clearly better over the same deals of the unseen cards.
func checkedPlay(view *engine.View, decision *nn.Decision) engine.Play {
	best := nn.Choice{Play: decision.Best()}
	best.Probability = decision.Probability(best.Play)
	if value, ok := decision.Value(); !ok || min(value.Win, 1-value.Win) < settled || best.Probability > 1-leastLikely {
		return best.Play
	}
	rivals := slices.DeleteFunc(decision.Likeliest(checkedPlays), func(choice nn.Choice) bool {
		return choice.Play == best.Play || choice.Probability < leastLikely
	})

	deals := decision.Deals(randFor(view), checkDeals)
	glance, rest := deals[:glanceDeals], deals[glanceDeals:]
	bestAtAGlance := mean(nn.WinChances(glance, best.Play))
	var rival nn.Choice
	var gain, promise float64
	for _, choice := range rivals {
		ahead := mean(nn.WinChances(glance, choice.Play)) - bestAtAGlance
		if over := ahead - gainNeeded(best, choice)/2; over > promise {
			rival, gain, promise = choice, ahead, over
		}
	}
	if promise == 0 {
		return best.Play
	}
	laterGain := mean(nn.WinChances(rest, rival.Play)) - mean(nn.WinChances(rest, best.Play))
	if (gain*glanceDeals+laterGain*(checkDeals-glanceDeals))/checkDeals < gainNeeded(best, rival) {
		return best.Play
	}
	return rival.Play
}
