package review

import (
	"fmt"
	"testing"
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

// One operation is 20 games, bidding included.
func BenchmarkReview(b *testing.B) {
	for _, rules := range engine.Games() {
		for _, name := range []string{"random", "easy", "strong"} {
			b.Run(rules.Name()+"/"+name, func(b *testing.B) {
				games := make([]played, 20)
				for i := range games {
					games[i].setup = engine.Setup{Rules: rules, Seed: fmt.Sprint(i)}
					games[i].moves = movesOf(b, games[i].setup, name)
				}
				var slowest time.Duration
				for b.Loop() {
					for _, game := range games {
						started := time.Now()
						reviewedWith(b, full, game.setup, game.moves)
						slowest = max(slowest, time.Since(started))
					}
				}
				b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(games)), "ms/game")
				b.ReportMetric(slowest.Seconds()*1000, "ms/slowest")
			})
		}
	}
}
