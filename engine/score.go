package engine

import "slices"

// Reason is why a game ended.
type Reason string

// The ways for a game to end.
const (
	PlayedOut Reason = "played_out"
	AllPassed Reason = "all_passed"
	Abandoned Reason = "abandoned"
)

// Side is the landlord, or the farmers together.
type Side string

// The two sides.
const (
	Landlord Side = "landlord"
	Farmers  Side = "farmers"
)

// Result is how a game ended.
type Result struct {
	Reason Reason
	Winner Side  // "" unless the game was played out
	Scores []int // in seat order; they sum to 0
	// Spring is whether the losers were shut out, even if the rules do not
	// double for it.
	Spring bool
}

// Result returns how the game ended, or nil while it goes on.
func (g *Game) Result() *Result {
	if g.result == nil {
		return nil
	}
	result := *g.result
	result.Scores = slices.Clone(result.Scores)
	return &result
}

// Abandon ends the game where it stands, with no winner and all scores 0. It
// does nothing to a finished game.
func (g *Game) Abandon() {
	if g.phase != PhaseFinished {
		g.finishUnplayed(Abandoned)
	}
}

func (g *Game) finishUnplayed(reason Reason) {
	g.turnUpWildRank()
	g.phase, g.result = PhaseFinished, &Result{Reason: reason, Scores: make([]int, g.setup.Rules.seats)}
}

func (g *Game) finishPlayedOut(firstOut int) {
	g.finishUnplayed(PlayedOut)
	landlord, result := g.position.Landlord, g.result
	farmerPlays := -g.seats[landlord].plays
	for _, seat := range g.seats {
		farmerPlays += seat.plays
	}
	sign := 1
	if firstOut == landlord {
		result.Winner, result.Spring, sign = Landlord, farmerPlays == 0, -1
	} else {
		result.Winner, result.Spring = Farmers, g.seats[landlord].plays == 1
	}

	for seat := range result.Scores {
		if seat == landlord {
			continue
		}
		doublings := g.doublings()
		if g.seats[seat].doubled {
			doublings++
			if g.seats[landlord].doubled {
				doublings++
			}
		}
		gain := sign * g.setup.Rules.Payment(g.auction.bid, doublings)
		result.Scores[seat] = gain
		result.Scores[landlord] -= gain
	}
}

// doublings counts what doubles every farmer's payment alike.
func (g *Game) doublings() int {
	count := g.auction.grabs + g.position.DoublingBombs
	if g.shown {
		count++
	}
	if g.result != nil && g.result.Spring && g.setup.Rules.springDoubles {
		count++
	}
	return count
}
