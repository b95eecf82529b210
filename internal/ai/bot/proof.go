package bot

import "github.com/doudizhu/doudizhu/engine"

// proofWork is how many plays one proof may look at. What it has not proved by
// then counts as unproven.
const proofWork = 6000

// overspendUpTo is the most cards with which a proof tries to spend more wild cards than a
// play needs. With more, the work that this takes loses more proofs than it finds.
const overspendUpTo = 8

// unproven stands in place of a number of doublings.
const unproven = -1

// provenWin returns a move after which the viewer's side is sure to win,
// whatever the others hold and however they play. That covers partners too: they
// cannot know the plan, and may spoil it by playing over it. Of such moves it
// takes the one that is sure of the most doublings, from bombs and a spring.
func provenWin(view *engine.View) (engine.Move, bool) {
	if !view.MyTurn() || view.Phase != engine.PhasePlaying {
		return engine.Move{}, false
	}
	proof, start := newProver(view)
	play, doublings := proof.best(start, view.ToBeat.Play)
	if doublings == unproven {
		return engine.Move{}, false
	}
	return view.MoveFor(play), true
}

// SureDoublings reports whether a legal play of the viewer is proven to win, and
// how many doublings are then sure to come, its own included.
func SureDoublings(view *engine.View, play engine.Play) (doublings int, proven bool) {
	if play.IsPass() {
		return 0, false
	}
	proof, start := newProver(view)
	doublings = proof.after(start, play)
	return max(doublings, 0), doublings != unproven
}

func newProver(view *engine.View) (prover, proofState) {
	proof := prover{rivals: newRivals(view), workLeft: proofWork, plays: make([]engine.Play, 0, 128)}
	options := view.Rules.Options()
	proof.smallestDoubling = *options.SmallestDoublingBomb

	own := view.Seats[view.Seat]
	start := proofState{hand: view.Rules.Count(view.Hand), spring: *options.Spring && springIsOpen(view)}
	start.bombsLeft = int8(view.Hand.Len())
	if own.BombLimit > 0 {
		start.bombsLeft = int8(own.BombLimit - own.BombsPlayed)
	}
	for seat, other := range view.Seats {
		start.fewestCards[seat] = int8(other.CardsLeft)
	}
	return proof, start
}

// springIsOpen reports whether the viewer would win with a spring if no
// opponent played again.
func springIsOpen(view *engine.View) bool {
	allowed := 1
	if view.Seat == view.Landlord {
		allowed = 0
	}
	for _, move := range view.Moves {
		if move.Action == engine.ActionPlay && (move.Seat == view.Landlord) != (view.Seat == view.Landlord) {
			if allowed--; allowed < 0 {
				return false
			}
		}
	}
	return true
}

// proofState is one of the viewer's future turns, with the worst assumed.
type proofState struct {
	hand        engine.Counts
	fewestCards [engine.MaxSeats]int8 // that each other seat can have left
	bombsLeft   int8
	spring      bool
}

type prover struct {
	rivals
	smallestDoubling int
	workLeft         int
	plays            []engine.Play // a stack, with a part for each turn in the line
	leads            map[proofState]int
}

// best returns the play that is sure of a win with the most doublings. It never
// passes, since whoever then leads might go out.
func (p *prover) best(state proofState, toBeat engine.Play) (best engine.Play, most int) {
	base := len(p.plays)
	if state.hand.Len() <= overspendUpTo {
		p.plays = p.rules.AppendEverySpending(p.plays, state.hand, toBeat)
	} else {
		p.plays = p.rules.AppendPlays(p.plays, state.hand, toBeat)
	}
	plays := p.plays[base:]
	p.workLeft -= 1 + len(plays)

	// Going out is tried first, so that no lack of work can hide it.
	most = unproven
	ceiling := p.mostDoublings(state)
	for _, goesOut := range [...]bool{true, false} {
		for i := len(plays) - 1; i >= 0 && most < ceiling; i-- {
			if play := plays[i]; goesOut == (play.Counts == state.hand) {
				if doublings := p.after(state, play); doublings > most {
					best, most = play, doublings
				}
			}
		}
	}
	p.plays = p.plays[:base]
	return best, most
}

// after returns the doublings that a play is sure of, its own included. Either
// all pass on it, or it comes back beaten; and what beats the strongest possible
// answer beats the weaker ones too.
func (p *prover) after(state proofState, play engine.Play) int {
	if play.Type == engine.Bomb {
		if state.bombsLeft--; state.bombsLeft < 0 {
			return unproven
		}
	}
	gain := p.rules.Doublings(play)
	if state.hand -= play.Counts; state.hand == 0 {
		return gain + oneIf(state.spring)
	}
	if p.workLeft <= 0 {
		return unproven
	}

	answers := p.answersTo(play, state.fewestCards)
	if answers.mayGoOut {
		return unproven
	}
	beaten := state
	beaten.fewestCards, beaten.spring = answers.fewestCards, state.spring && !answers.byOpponent
	least := p.rules.MaxHandSize()
	for _, answer := range [...]engine.Play{answers.bomb, answers.alike} {
		if !answer.IsPass() {
			_, doublings := p.best(beaten, answer)
			if least = min(least, doublings); least == unproven {
				return unproven
			}
		}
	}
	if least = min(least, p.lead(state)); least == unproven {
		return unproven
	}
	return gain + least
}

func (p *prover) lead(state proofState) int {
	doublings, known := p.leads[state]
	if !known {
		_, doublings = p.best(state, engine.Play{})
		if p.leads == nil {
			p.leads = map[proofState]int{}
		}
		p.leads[state] = doublings
	}
	return doublings
}

// mostDoublings is what the hand would give if nobody could beat anything.
func (p *prover) mostDoublings(state proofState) int {
	if p.rules.Wild() {
		// Wild cards make soft bombs of one doubling each, or a pure one of two.
		wilds := p.rules.WildsIn(state.hand)
		return 2*wholeBombsIn(p.rules, state.hand) + max(0, softBombsIn(p.rules, state.hand)-2*(wilds/4)) + oneIf(state.spring)
	}
	bombs := oneIf(state.hand.Contains(p.rules.Rocket().Counts))
	for rank := range engine.SmallJoker {
		for cards := state.hand.Of(rank); cards >= p.smallestDoubling; cards -= p.smallestDoubling {
			bombs++
		}
	}
	return min(bombs, int(state.bombsLeft)) + oneIf(state.spring)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
