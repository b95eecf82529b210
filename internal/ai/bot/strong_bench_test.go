package bot

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

// strongsTurns returns the views of one phase in games among strong bots.
func strongsTurns(b *testing.B, rules engine.Rules, phase engine.Phase, games int) []*engine.View {
	var views []*engine.View
	for n := range games {
		game := dealtGame(b, rules, n)
		if phase == engine.PhaseBidding {
			var err error
			game, err = engine.NewGame(engine.Setup{Rules: rules, Seed: strconv.Itoa(n)})
			require.NoError(b, err)
		}
		for game.Phase() == phase {
			view := game.View(game.Turn())
			views, game = append(views, &view), after(game, strong{}.Move(&view))
		}
	}
	return views
}

// benchmarkTurns times each turn of some games. One op is all of them.
func benchmarkTurns(b *testing.B, phase engine.Phase, think func(*engine.View)) {
	for _, rules := range engine.Games() {
		b.Run(rules.Name(), func(b *testing.B) {
			views := strongsTurns(b, rules, phase, 40)
			var times []time.Duration
			for b.Loop() {
				for _, view := range views {
					start := time.Now()
					think(view)
					times = append(times, time.Since(start))
				}
			}
			slices.Sort(times)
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(len(times)), "mean-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

func BenchmarkStrongMove(b *testing.B) {
	benchmarkTurns(b, engine.PhasePlaying, func(view *engine.View) { strong{}.Move(view) })
}

func BenchmarkExpertMove(b *testing.B) {
	benchmarkTurns(b, engine.PhasePlaying, func(view *engine.View) { expert{}.Move(view) })
}

func BenchmarkExpertHints(b *testing.B) {
	benchmarkTurns(b, engine.PhasePlaying, func(view *engine.View) { ExpertHints(view) })
}

func BenchmarkStrongBid(b *testing.B) {
	benchmarkTurns(b, engine.PhaseBidding, func(view *engine.View) { strong{}.Move(view) })
}

func BenchmarkHints(b *testing.B) {
	benchmarkTurns(b, engine.PhasePlaying, func(view *engine.View) { Hints(view) })
}

// BenchmarkHintsOnTheWidestLead has a hand of 33 cards with some 1,500 plays.
func BenchmarkHintsOnTheWidestLead(b *testing.B) {
	game := setGame(b, engine.TwoDeck(), "333444555666777 88 99 TT JJ QQ", "KK AA 22 RR")
	view := after(game, engine.Move{Action: engine.ActionBid, Bid: engine.MaxBid}).View(0)
	Hints(&view)
	for b.Loop() {
		Hints(&view)
	}
}

// BenchmarkWhatAShowGains plays each hand that strong shows against expert farmers, open and hidden. One op is one hand.
func BenchmarkWhatAShowGains(b *testing.B) {
	rules, err := engine.OneDeck().With(engine.Options{Showing: new(true)})
	require.NoError(b, err)
	play := func(view *engine.View) engine.Move {
		if view.Seat != view.Landlord {
			return expert{}.Move(view)
		}
		move, _ := strongPlay(view, nn.Decide(view))
		return move
	}
	var gains, winsLost []float64
	deals := 0
	for b.Loop() {
		var game *engine.Game
		var show engine.Move
		for ; show.Action != engine.ActionShow; deals++ {
			game = dealtGame(b, rules, deals)
			show = strong{}.Move(new(game.View(0)))
		}
		open := playOut(b, after(game, show), play).Scores[0]
		hidden := playOut(b, game, play).Scores[0]
		gains, winsLost = append(gains, float64(open-hidden)), append(winsLost, float64(oneIf(hidden > 0)-oneIf(open > 0)))
	}
	b.Logf("%d shows in %d deals: each gained %s, and cost %s of a win", len(gains), deals, withMargin(gains), withMargin(winsLost))
}
