package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
)

const (
	// A seeker reaches those within leastReach rating points plus their own deviation, and further each second.
	leastReach, reachPerSecond = 50, 25
	// holdOutForRated is how long an account waits for a rated game before it takes any.
	holdOutForRated = 3 * time.Second
	// joinBotsEarly lets somebody who would soon get bots of their own share another's.
	joinBotsEarly = 15 * time.Second
)

// candidate is a seeker in one round.
type candidate struct {
	*store.Seeker
	rating, reach float64
	waited        time.Duration
	seated        bool
}

func candidateOf(seeker *store.Seeker, now time.Time) *candidate {
	current, waited := store.StandingOf(&seeker.Rating).At(now), max(0, now.Sub(store.Time(seeker.Seek.CreatedAt)))
	return &candidate{Seeker: seeker, rating: current.Value, reach: leastReach + current.Deviation + reachPerSecond*waited.Seconds(), waited: waited}
}

func (c *candidate) takesBotsAt(at time.Time) bool {
	return c.Seek.BotsAt.Valid && c.Seek.BotsAt.V <= at.UnixMicro()
}

// mayBeRatedWith reports whether c is an account, and at another address than each of the others.
func (c *candidate) mayBeRatedWith(others []*candidate) bool {
	return !c.Player.IsGuest() && !slices.ContainsFunc(others, func(other *candidate) bool {
		return c.Seek.AddressHash.Valid && c.Seek.AddressHash == other.Seek.AddressHash
	})
}

// tablesFor decides who plays with whom. The seekers come longest waiting first. Bot accounts meet only each other.
func tablesFor(seekers []store.Seeker, now time.Time) (matches []table.Match) {
	for i := range rating.Pools {
		for _, bots := range []bool{false, true} {
			q := queue{pool: &rating.Pools[i]}
			for j := range seekers {
				if seekers[j].Seek.Pool == q.pool.Name && seekers[j].Player.Bot == bots {
					q.candidates = append(q.candidates, candidateOf(&seekers[j], now))
				}
			}
			matches = append(matches, q.tables(now)...)
		}
	}
	return matches
}

// queue is those who may meet, the longest waiting first.
type queue struct {
	pool       *rating.Pool
	candidates []*candidate
}

func (q *queue) tables(now time.Time) (matches []table.Match) {
	seats, anybody := q.pool.Rules.Seats(), func(*candidate, []*candidate) bool { return true }
	seat := func(group []*candidate, rated bool) { matches = append(matches, q.seat(group, rated)) }

	accounts := q.lineUp(func(c *candidate) bool { return !c.Player.IsGuest() })
	for _, first := range accounts.byWait {
		if group := accounts.gather(first, first.reach, seats, (*candidate).mayBeRatedWith); len(group) == seats {
			seat(group, true)
		}
	}
	unrated := q.lineUp(func(c *candidate) bool {
		return c.Player.IsGuest() || c.waited >= holdOutForRated || c.takesBotsAt(now)
	})
	for _, first := range unrated.byWait {
		if group := unrated.gather(first, first.reach, seats, anybody); len(group) == seats {
			seat(group, false)
		}
	}
	withBots := q.lineUp(func(c *candidate) bool { return c.takesBotsAt(now.Add(joinBotsEarly)) })
	for _, first := range withBots.byWait {
		if !first.seated && first.takesBotsAt(now) {
			group := withBots.gather(first, anyDistance, seats, anybody)
			seat(group, len(group) == seats && mayAllBeRated(group))
		}
	}
	return matches
}

func mayAllBeRated(group []*candidate) bool {
	for i, c := range group {
		if !c.mayBeRatedWith(group[:i]) {
			return false
		}
	}
	return true
}

func (q *queue) seat(group []*candidate, rated bool) table.Match {
	match, aboveInitial := table.Match{Pool: q.pool, Rated: rated, Bot: "easy"}, 0.0
	for _, c := range group {
		c.seated, match.Seekers = true, append(match.Seekers, c.Seeker)
		aboveInitial += c.rating - rating.Initial.Value
	}
	if aboveInitial > 0 {
		match.Bot = "strong"
	}
	return match
}

func (q *queue) lineUp(takesPart func(*candidate) bool) line {
	byWait := slices.DeleteFunc(slices.Clone(q.candidates), func(c *candidate) bool { return c.seated || !takesPart(c) })
	return line{byWait, slices.SortedStableFunc(slices.Values(byWait), func(a, b *candidate) int { return cmp.Compare(a.rating, b.rating) })}
}
