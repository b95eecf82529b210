package arrange_test

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
)

func anyRank(engine.Rank) bool { return true }

// games has the wild game with twos wild, which leaves every natural card free for chains.
func games(b *testing.B) iter.Seq2[string, engine.Rules] {
	return func(yield func(string, engine.Rules) bool) {
		_ = yield("two-deck", engine.TwoDeck()) && yield("one-deck", engine.OneDeck()) && yield("wild", withWilds(b, engine.Two))
	}
}

// BenchmarkDealt arranges landlords' hands, a new one each time.
func BenchmarkDealt(b *testing.B) {
	for name, rules := range games(b) {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			hands := make([]engine.Counts, 10_000)
			for i := range hands {
				hands[i] = drawHand(random, rules, rules.MaxHandSize(), anyRank)
			}
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				arrange.Fewest(rules, hands[len(times)%len(hands)])
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

// BenchmarkWorst arranges the hardest hands that BenchmarkSearchForWorst found.
func BenchmarkWorst(b *testing.B) {
	worst := map[string]string{
		"one-deck": "6666777788889TJQKA2B",
		"two-deck": "55666777888999TTTJJJQQQKKKAAA22RR",
		"wild":     "66667778889TJQKA2222",
	}
	for name, rules := range games(b) {
		b.Run(name, func(b *testing.B) {
			hand := handOf(b, rules, worst[name])
			for b.Loop() {
				arrange.Fewest(rules, hand)
			}
		})
	}
}

// BenchmarkSearchForWorst climbs from one random hand per iteration, changing a
// card while that makes more work, and logs the hardest hand of all.
func BenchmarkSearchForWorst(b *testing.B) {
	for name, rules := range games(b) {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			var worst engine.Counts
			most := 0
			for b.Loop() {
				if hand, work := climb(rules, drawHand(random, rules, rules.MaxHandSize(), anyRank)); work > most {
					worst, most = hand, work
				}
			}
			b.Logf("%s: %d plays tried", worst, most)
		})
	}
}

func climb(rules engine.Rules, hand engine.Counts) (top engine.Counts, work int) {
	work = arrange.PlaysTried(rules, hand)
	for top != hand {
		top = hand
		for swap := range engine.Rank(engine.NumRanks * engine.NumRanks) {
			out, in := engine.CountsOf(swap/engine.NumRanks, 1), engine.CountsOf(swap%engine.NumRanks, 1)
			if !hand.Contains(out) || !(rules.PackCounts() - hand).Contains(in) {
				continue
			}
			if tried := arrange.PlaysTried(rules, hand-out+in); tried > work {
				hand, work = hand-out+in, tried
			}
		}
	}
	return top, work
}
