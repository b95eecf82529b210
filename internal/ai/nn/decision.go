package nn

import (
	"cmp"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// Decision is one turn as the player network sees it. It runs the network only
// when asked, and once at most for each step of a play. It is not safe for
// concurrent use.
type Decision struct {
	known   State // holds no hand but the mover's
	model   *model
	legal   []engine.Play
	answers map[step]*answer
}

// answer is what the player network says at one step.
type answer struct {
	branches      []branch
	probabilities []float64 // of the branches
	// The rest is zero where only one action is legal.
	value   Value
	holders [(engine.MaxSeats - 1) * (wildSlot + 1)]float32
}

// Choice is a play, or the zero Play for a pass, with the policy's probability.
type Choice struct {
	Play        engine.Play
	Probability float64
}

// Decide returns the decision that the viewer faces. It must be the viewer's turn
// in the card play.
func Decide(view *engine.View) *Decision { return newDecision(stateSeenIn(view)) }

func newDecision(known State) *Decision {
	return &Decision{known, modelFor(known.cards.Rules), known.knownPlays(nil), map[step]*answer{}}
}

// Forced reports whether there is only one legal move.
func (d *Decision) Forced() bool { return len(d.legal) == 1 }

// DoublingBombs returns how many plays have doubled the score so far.
func (d *Decision) DoublingBombs() int { return d.known.cards.DoublingBombs }

// Best returns the play made of the likeliest body and then, one by one, the
// likeliest kickers. It is the zero Play for a pass.
func (d *Decision) Best() engine.Play {
	var at step
	for !at.done() {
		answer := d.ask(at)
		at = answer.branches[slices.Index(answer.probabilities, slices.Max(answer.probabilities))].to
	}
	return at.play
}

// Probability returns the policy's probability of a whole play, summed over the
// orders of its kickers. It is 0 for a shuttle, for a play that spends more wild
// cards than it must, and for one that is not legal.
func (d *Decision) Probability(play engine.Play) float64 {
	for _, choice := range d.search(func(steps []reached) []reached {
		return slices.DeleteFunc(steps, func(r reached) bool { return !r.leadsTo(play) })
	}) {
		if choice.Play == play {
			return choice.Probability
		}
	}
	return 0
}

// Likeliest returns the n likeliest plays, or all if there are fewer, in falling
// order. It follows only the 2n likeliest beginnings at each step, which bounds
// its cost whatever the hand.
func (d *Decision) Likeliest(n int) []Choice {
	choices := d.search(func(steps []reached) []reached {
		slices.SortStableFunc(steps, func(a, b reached) int { return cmp.Compare(b.probability, a.probability) })
		return steps[:min(len(steps), 2*n)]
	})
	likelierFirst := func(a, b Choice) int { return cmp.Compare(b.Probability, a.Probability) }
	slices.SortStableFunc(choices, likelierFirst)
	choices = choices[:min(len(choices), n)]
	for i := range choices {
		// The search may have left out some orders of the kickers.
		choices[i].Probability = d.Probability(choices[i].Play)
	}
	slices.SortStableFunc(choices, likelierFirst)
	return choices
}

// LedBy returns a legal play and then the likeliest others, n at most in all.
func (d *Decision) LedBy(first engine.Play, n int) []Choice {
	choices := []Choice{{first, d.Probability(first)}}
	for _, choice := range d.Likeliest(n) {
		if choice.Play != first && len(choices) < n {
			choices = append(choices, choice)
		}
	}
	return choices
}

// reached is a step with the probability of coming to it.
type reached struct {
	step
	probability float64
}

// search takes one action at a time from the steps that keep lets through, and
// returns the plays that it finished.
func (d *Decision) search(keep func([]reached) []reached) []Choice {
	var finished []Choice
	for level := []reached{{probability: 1}}; len(level) > 0; {
		var next []reached
		for _, from := range level {
			if from.done() {
				finished = append(finished, Choice{from.play, min(from.probability, 1)})
				continue
			}
			answer := d.ask(from.step)
			for i, branch := range answer.branches {
				index := slices.IndexFunc(next, func(r reached) bool { return r.step == branch.to })
				if index < 0 {
					index, next = len(next), append(next, reached{step: branch.to})
				}
				next[index].probability += float64(from.probability * answer.probabilities[i]) // never fused
			}
		}
		level = keep(next)
	}
	return finished
}

// firstChoice returns the first answer that the network gives. The move must
// not be forced.
func (d *Decision) firstChoice() *answer { return d.ask(d.model.actions.skipForced(step{}, d.legal)) }

func (d *Decision) ask(at step) *answer {
	if known, ok := d.answers[at]; ok {
		return known
	}
	a := &answer{branches: d.model.actions.appendBranches(nil, at, d.legal)}
	a.probabilities = make([]float64, len(a.branches))
	if len(a.branches) > 1 {
		w := workspaces.Get().(*workspace)
		defer workspaces.Put(w)
		outputs := w.runPlayer(&d.known, at)
		for i, branch := range a.branches {
			a.probabilities[i] = float64(outputs[branch.action])
		}
		a.value = valueAt(outputs, playerValue)
		copy(a.holders[:], outputs[playerHolders:])
	}
	softmax(a.probabilities)
	d.answers[at] = a
	return a
}

func (w *workspace) runPlayer(known *State, at step) *layer {
	player := modelFor(known.cards.Rules).player()
	known.writePlayerInputs(&w.vector, at)
	player.start(w, 0)
	return &player.finish(w, 1)[0]
}
