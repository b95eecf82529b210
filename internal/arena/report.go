package arena

import (
	"math"

	"github.com/doudizhu/doudizhu/engine"
)

// Report is the result of a match.
type Report struct {
	Heading
	Games int `json:"games"`
	// NoLandlord is the share of games in which all three deals were passed.
	NoLandlord *Estimate   `json:"no_landlord"`
	Players    [2]Standing `json:"players"`
}

// Standing is how one player did. A game counts by what happened to its lone
// seat: for the player who had it, and the other way round for the rival.
type Standing struct {
	Name string `json:"name"`
	// Wins is a share of the games that had a landlord; nil if none had.
	Wins *Estimate `json:"wins"`
	// Score is the mean over all games.
	Score *Estimate `json:"score"`
	// Landlord is the share of its games in the lone seat that made it the
	// landlord, and LandlordWins the share of those that it won; nil if none did.
	Landlord     *Estimate `json:"landlord"`
	LandlordWins *Estimate `json:"landlord_wins"`
	Faults       Faults    `json:"faults,omitzero"`
}

// Estimate is a measured value with its 95% confidence interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// z95 is how many standard errors a 95% interval spans each way.
const z95 = 1.96

// tally counts the games of one deal, by player.
type tally struct {
	games, noLandlord                   int
	wins, score, landlord, landlordWins [2]int
}

// add counts a finished game as seen from the seat that player lone had to itself.
func (t *tally) add(lone int, view engine.View) {
	t.games++
	if view.Landlord == engine.NoSeat {
		t.noLandlord++
		return
	}
	score, winner := view.Result.Scores[view.Seat], lone
	if score < 0 {
		winner = 1 - lone
	}
	t.wins[winner]++
	t.score[lone] += score
	t.score[1-lone] -= score
	if view.Seat == view.Landlord {
		t.landlord[lone]++
		if winner == lone {
			t.landlordWins[lone]++
		}
	}
}

func (m *Match) report(deals []tally) *Report {
	report := &Report{
		Heading: m.Heading(), Games: len(deals) * deals[0].games,
		NoLandlord: share(deals, func(t *tally) (int, int) { return t.noLandlord, t.games }),
	}
	for i, player := range m.Players {
		report.Players[i] = standing(player.Name, deals, i)
	}
	return report
}

// standing is that of the tallies' player i.
func standing(name string, deals []tally, i int) Standing {
	return Standing{
		Name:         name,
		Wins:         share(deals, func(t *tally) (int, int) { return t.wins[i], t.games - t.noLandlord }),
		Score:        ratio(deals, func(t *tally) (int, int) { return t.score[i], t.games }),
		Landlord:     share(deals, func(t *tally) (int, int) { return t.landlord[i], t.games / 2 }),
		LandlordWins: share(deals, func(t *tally) (int, int) { return t.landlordWins[i], t.landlord[i] }),
	}
}

// ratio estimates one total divided by another, or gives nil for a division by
// 0. The games of a deal share its luck, so each deal is one sample.
func ratio(deals []tally, parts func(*tally) (amount, outOf int)) *Estimate {
	var amounts, outOfs int
	for i := range deals {
		amount, outOf := parts(&deals[i])
		amounts, outOfs = amounts+amount, outOfs+outOf
	}
	if outOfs == 0 {
		return nil
	}
	value, squares := float64(amounts)/float64(outOfs), 0.0
	for i := range deals {
		amount, outOf := parts(&deals[i])
		residual := float64(amount) - value*float64(outOf)
		squares += residual * residual
	}
	n := float64(len(deals))
	margin := z95 * math.Sqrt(squares*n/(n-1)) / float64(outOfs)
	return &Estimate{value, value - margin, value + margin}
}

// share is a ratio that lies from 0 to 1. Its interval is Wilson's, which holds
// near those ends too, for as many independent trials as give the same error.
func share(deals []tally, parts func(*tally) (amount, outOf int)) *Estimate {
	estimate := ratio(deals, parts)
	if estimate == nil {
		return nil
	}
	value, margin := estimate.Value, estimate.High-estimate.Value
	var weight float64 // z² divided by the number of trials
	if value > 0 && value < 1 {
		weight = margin * margin / (value * (1 - value))
	} else {
		trials := 0
		for i := range deals {
			_, outOf := parts(&deals[i])
			trials += min(outOf, 1)
		}
		weight = z95 * z95 / float64(trials)
	}
	centre, spread := value+weight/2, math.Sqrt(margin*margin+weight*weight/4)
	return &Estimate{value, (centre - spread) / (1 + weight), min((centre+spread)/(1+weight), 1)}
}
