package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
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
	// Probability is the policy's. It is nil for bids, doubles and shows, and in a game without networks.
	Probability *float64
	// WinChance is that of the viewer's side after the move, as far as the viewer
	// can tell. It is nil for a pass that leaves the deal without a landlord, and
	// in a game without networks unless the win is proven or the solver finishes the ending.
	WinChance *float64
}

// Hints suggests moves, best first. The first is the strong bot's own or, in a game
// without networks, a proven win or else the easy bot's. There are none out of turn.
func Hints(view *engine.View) []Hint { return hintsWith(view, strongHints) }

// ExpertHints is [Hints] with the expert bot's move first, at many times the cost.
func ExpertHints(view *engine.View) []Hint { return hintsWith(view, expertHints) }

func hintsWith(view *engine.View, playHints func(*engine.View) []Hint) []Hint {
	if !view.MyTurn() {
		return nil
	}
	if tuning.CheckNetworks(view.Rules, "hints") != nil {
		return easyHints(view)
	}
	if view.Phase == engine.PhasePlaying {
		return withShow(view, playHints(view))
	}
	var hints []Hint
	for _, option := range StakeOptions(view) {
		hints = append(hints, Hint{Move: option.Move, Reason: Explain(view, option.Move), WinChance: option.WinChance})
	}
	return hints
}

// withShow puts a show that pays before the plays.
func withShow(view *engine.View, plays []Hint) []Hint {
	move, winChance, pays := showIfItPays(view)
	if !pays {
		return plays
	}
	return append([]Hint{{Move: move, Reason: Explain(view, move), WinChance: &winChance}}, plays[:min(len(plays), MaxHints-1)]...)
}

func strongHints(view *engine.View) []Hint {
	decision := nn.Decide(view)
	own, proven := strongPlay(view, decision)
	deals := decision.Deals(randFor(view), hintDeals)
	return hintsLedBy(view, decision, own.Play, proven, func(play engine.Play) float64 { return mean(nn.WinChances(deals, play)) })
}

func expertHints(view *engine.View) []Hint {
	s := search.New(view)
	own, proven := Think(view, s, tuning.For(view.Rules).SearchWork)
	return hintsLedBy(view, s.Decision(), own.Play, proven, func(play engine.Play) float64 {
		return search.Mean(s.Compare(hintDeals, play)[0]).Win
	})
}

// hintsLedBy follows a bot's own play with the policy's likeliest others.
func hintsLedBy(view *engine.View, decision *nn.Decision, own engine.Play, proven bool, winChance func(engine.Play) float64) []Hint {
	choices := decision.LedBy(own, MaxHints)
	hints := make([]Hint, len(choices))
	for i, choice := range choices {
		move, chance := view.MoveFor(choice.Play), 1.0
		if i > 0 || !proven {
			chance = winChance(choice.Play)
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
