package arena

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/estimate"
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
type Estimate = estimate.Estimate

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

func ratio(deals []tally, parts func(*tally) (amount, outOf int)) *Estimate {
	return estimate.Ratio(samples(deals, parts))
}

func share(deals []tally, parts func(*tally) (amount, outOf int)) *Estimate {
	return estimate.Share(samples(deals, parts))
}

// samples has one for each deal, since its games share its luck.
func samples(deals []tally, parts func(*tally) (amount, outOf int)) []estimate.Sample {
	all := make([]estimate.Sample, len(deals))
	for i := range deals {
		all[i].Amount, all[i].OutOf = parts(&deals[i])
	}
	return all
}
