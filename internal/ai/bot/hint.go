package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// MaxHints is the most moves that [Hints] suggests.
const MaxHints = 5

// hintDeals is how many deals of the unseen cards a win chance is averaged over.
const hintDeals = 32

// Hint is a suggested move.
type Hint struct {
	Move   engine.Move
	Reason phrase.Phrase
	// Probability is the policy's, and nil for bids and doubles.
	Probability *float64
	// WinChance is that of the viewer's side after the move, as far as the viewer
	// can tell. It is nil for a pass that leaves the deal without a landlord.
	WinChance *float64
}

// Hints suggests moves, best first. The first is the strong bot's own. There are
// none out of turn.
func Hints(view *engine.View) []Hint {
	if !view.MyTurn() {
		return nil
	}
	if view.Phase == engine.PhasePlaying {
		return playHints(view)
	}
	var hints []Hint
	for _, option := range StakeOptions(view) {
		hints = append(hints, Hint{Move: option.Move, Reason: Explain(view, option.Move), WinChance: option.WinChance})
	}
	return hints
}

func playHints(view *engine.View) []Hint {
	decision := nn.Decide(view)
	own, proven := strongPlay(view, decision)
	choices := []nn.Choice{{Play: own.Play, Probability: decision.Probability(own.Play)}}
	for _, choice := range decision.Likeliest(MaxHints) {
		if choice.Play != own.Play && len(choices) < MaxHints {
			choices = append(choices, choice)
		}
	}

	deals := decision.Deals(randFor(view), hintDeals)
	hints := make([]Hint, len(choices))
	for i, choice := range choices {
		move, chance := view.MoveFor(choice.Play), 1.0
		if i > 0 || !proven {
			chance = mean(nn.WinChances(deals, choice.Play))
		}
		hints[i] = Hint{move, Explain(view, move), &choice.Probability, &chance}
	}
	return hints
}

func mean(values []float64) float64 {
	total := 0.0
	for _, value := range values {
		total += value
	}
	return total / float64(len(values))
}
