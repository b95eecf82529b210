package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/rating"
)

// bySkill returns a ladder whose players are ever more careless, in even steps from 0 to worst.
func bySkill(t testing.TB, pool *rating.Pool, worst float64) *ladder {
	l := newLadder(t, pool, "easy")
	for i := range l.members {
		l.members[i].carelessness = worst * float64(i) / (ladderPlayers - 1)
	}
	return l
}

// rankCorrelation is Spearman's, between skill and rating.
func (l *ladder) rankCorrelation() float64 {
	byRating := slices.Clone(l.members)
	slices.SortFunc(byRating, func(a, b member) int { return cmp.Compare(b.At(l.now).Value, a.At(l.now).Value) })
	var squares float64
	for rank, m := range byRating {
		squares += math.Pow(float64(rank-slices.Index(l.members, m)), 2)
	}
	return 1 - 6*squares/(ladderPlayers*(ladderPlayers*ladderPlayers-1))
}

func (l *ladder) provisional() (count int) {
	for _, m := range l.members {
		if m.At(l.now).IsProvisional() {
			count++
		}
	}
	return count
}

// byHabit returns a ladder of equal card players, of whom a tenth always bid and a tenth never do.
func byHabit(t testing.TB, pool *rating.Pool, cards string) *ladder {
	l := newLadder(t, pool, cards)
	for i := range ladderPlayers / 10 {
		l.members[2*i].habit, l.members[2*i+1].habit = alwaysBids, neverBids
	}
	return l
}

// gain returns how far a habit's mean rating is above that of bidding by the hand, and the margin of a 95% interval.
func (l *ladder) gain(of habit) (points, margin float64) {
	mean := func(of habit) (mean, variance float64) {
		var count, squares float64
		for _, m := range l.members {
			if m.habit == of {
				count, mean, squares = count+1, mean+m.Value, squares+m.Value*m.Value
			}
		}
		mean /= count
		return mean, (squares/count - mean*mean) / (count - 1)
	}
	theirs, theirVariance := mean(of)
	others, othersVariance := mean(bidsByHand)
	return theirs - others, 1.96 * math.Sqrt(theirVariance+othersVariance)
}

func TestRatingsRankPlayersByTheirSkill(t *testing.T) {
	t.Parallel()
	l := bySkill(t, rating.PoolNamed("one-deck"), 1)
	l.playUntil(t, 100)
	assert.Greater(t, l.rankCorrelation(), 0.9)
}

func TestNeitherAlwaysNorNeverBiddingGains(t *testing.T) {
	t.Parallel()
	l := byHabit(t, rating.PoolNamed("one-deck"), "easy")
	l.playUntil(t, 100)
	for _, habit := range []habit{alwaysBids, neverBids} {
		points, margin := l.gain(habit)
		assert.Less(t, points, margin, "habit %d", habit)
	}
}

// BenchmarkSkill reports the rank correlation after some games each, the games after which it first
// reaches 0.9, and those after which half of the ratings are no longer provisional.
func BenchmarkSkill(b *testing.B) {
	const step, mostGames = 10, 400
	for i, pool := range rating.Pools {
		for _, worst := range []float64{1, 0.5} {
			b.Run(fmt.Sprint(pool.Name, "/", worst), func(b *testing.B) {
				for b.Loop() {
					l, reached, settled := bySkill(b, &rating.Pools[i], worst), false, false
					for games := step; games <= mostGames && (games <= 100 || !reached); games += step {
						l.playUntil(b, games)
						if games == 100 || games == mostGames {
							b.ReportMetric(l.rankCorrelation(), fmt.Sprint("correlation@", games))
						}
						if !settled && l.provisional() <= ladderPlayers/2 {
							settled = true
							b.ReportMetric(float64(games), "games-to-settle-half")
						}
						if !reached && l.rankCorrelation() >= 0.9 {
							reached = true
							b.ReportMetric(float64(games), "games-to-0.9")
						}
					}
				}
			})
		}
	}
}

// BenchmarkBidding reports what each habit gains, in rating points.
func BenchmarkBidding(b *testing.B) {
	for i, pool := range rating.Pools {
		for _, cards := range slices.Compact([]string{"easy", bot.Nearest("strong", pool.Rules)}) {
			b.Run(pool.Name+"/"+cards, func(b *testing.B) {
				for b.Loop() {
					l := byHabit(b, &rating.Pools[i], cards)
					l.playUntil(b, 200)
					for habit, name := range map[habit]string{alwaysBids: "always", neverBids: "never"} {
						points, margin := l.gain(habit)
						b.ReportMetric(points, name)
						b.ReportMetric(margin, name+"±")
					}
				}
			})
		}
	}
}
