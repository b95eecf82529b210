package bot

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

var fitDeals = flag.Int("fit-bonuses", 0, "fit easy's bonuses to so many games")

// TestFitBonuses prints the bonuses of a dealt hand, for a game's tuning.HandScale. It regresses the wins of
// a landlord chosen at random on the hand's burden and on what each bonus counts, and divides by the burden's weight.
func TestFitBonuses(t *testing.T) {
	if *fitDeals == 0 {
		t.Skip("it needs -fit-bonuses")
	}
	for _, game := range engine.Games() {
		for name, options := range variantsToFit {
			if rules, err := game.With(options); err == nil {
				t.Run(game.Name()+"/"+name, func(t *testing.T) { t.Logf("%+v", fitBonuses(t, rules, *fitDeals)) })
			}
		}
	}
}

func fitBonuses(t *testing.T, rules engine.Rules, games int) tuning.Bonuses {
	bonuses := &tuning.For(rules).Scale.Dealt
	defer func(before tuning.Bonuses) { *bonuses = before }(*bonuses)
	*bonuses = tuning.Bonuses{}
	terms := []*int{&bonuses.PerBomb, &bonuses.PerTriple}
	for rank := engine.Ace; rank <= engine.BigJoker; rank++ {
		terms = append(terms, &bonuses.PerCard[rank])
	}
	features, wins := make([][]float64, len(terms)+1), make([]float64, games)
	for n := range games {
		game := fitGame(t, rules, n, 1)
		deal, _ := game.Deal()
		o := newOutlook(&engine.View{Rules: rules, Hand: deal.Hands[0], Landlord: engine.NoSeat, Seats: make([]engine.SeatView, rules.Seats())})
		bare := o.strength()
		for i, term := range terms {
			*term = 1
			features[i] = append(features[i], float64(o.strength()-bare))
			*term = 0
		}
		features[len(terms)] = append(features[len(terms)], float64(bare))
		wins[n] = float64(oneIf(playOut(t, game, easy{}.Move).Scores[0] > 0))
	}
	// Features of mean 0 need no constant term.
	for _, feature := range features {
		average := mean(feature)
		for n := range feature {
			feature[n] -= average
		}
	}
	weights, _ := leastSquares(features, wins)
	require.Positive(t, weights[len(terms)], "a lighter hand must win more")
	for i, term := range terms {
		*term = int(weights[i] / weights[len(terms)])
	}
	return *bonuses
}
