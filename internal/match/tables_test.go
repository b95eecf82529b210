package match

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/models"
)

var noon = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)

// accountsRated are settled players who seek a one-deck game at noon.
func accountsRated(ratings ...float64) (seekers []store.Seeker) {
	for i, value := range ratings {
		id := fmt.Sprint(i)
		seekers = append(seekers, store.Seeker{
			Seek: models.Seek{ID: id, Pool: "one-deck", CreatedAt: noon.UnixMicro()},
			Ranked: store.Ranked{
				Player: models.Player{ID: id, NameKey: store.Some(id)},
				Rating: models.Rating{Rating: value, Deviation: 50, Volatility: 0.06, Games: 100, PlayedAt: noon.UnixMicro()},
			},
		})
	}
	return seekers
}

func ratingsAt(matches []table.Match) (tables [][]float64) {
	for _, match := range matches {
		var ratings []float64
		for _, seeker := range match.Seekers {
			ratings = append(ratings, seeker.Rating.Rating)
		}
		tables = append(tables, ratings)
	}
	return tables
}

func TestWhoeverWaitedLongestGetsTheNearestRatings(t *testing.T) {
	seekers := accountsRated(1500, 1900, 1590, 1880, 1480, 1950, 1510)
	assert.Equal(t, [][]float64{{1500, 1510, 1480}, {1900, 1880, 1950}}, ratingsAt(tablesFor(seekers, noon)))
}

func TestTheReachWidensWithTheWait(t *testing.T) {
	seekers := accountsRated(1500, 1160, 1840)
	assert.Empty(t, tablesFor(seekers, noon.Add(9*time.Second)))
	matches := tablesFor(seekers, noon.Add(10*time.Second))
	require.Len(t, matches, 1)
	assert.True(t, matches[0].Rated)
}

func TestBotsAreAsStrongAsThePeople(t *testing.T) {
	for value, want := range map[float64]string{1500: "easy", 1600: "strong"} {
		seekers := accountsRated(value)
		seekers[0].Seek.BotsAt = store.Some(noon.UnixMicro())
		assert.Equal(t, want, tablesFor(seekers, noon)[0].Bot)
	}
}

func randomSeekers(random *rand.Rand) []store.Seeker {
	seekers := accountsRated(make([]float64, random.IntN(40))...)
	for i := range seekers {
		seek, player := &seekers[i].Seek, &seekers[i].Player
		seekers[i].Rating.Rating = 1500 + 300*random.NormFloat64()
		seek.Pool, seek.CreatedAt = rating.Pools[random.IntN(len(rating.Pools))].Name, noon.UnixMicro()-random.Int64N(10e6)
		seek.AddressHash, seek.AddressHash.Valid = store.Some(fmt.Sprint(random.IntN(4))), random.IntN(2) == 0
		seek.BotsAt, seek.BotsAt.Valid = store.Some(noon.UnixMicro()+random.Int64N(40e6)-10e6), random.IntN(2) == 0
		player.Bot, player.NameKey.Valid = random.IntN(5) == 0, random.IntN(4) > 0
	}
	return seekers
}

func TestAnyCrowdIsSeatedByTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		seekers, seated := randomSeekers(random), map[string]bool{}
		for _, match := range tablesFor(seekers, noon) {
			full, addresses := len(match.Seekers) == match.Pool.Rules.Seats(), map[string]bool{}
			require.True(t, full || !match.Rated && len(match.Seekers) < match.Pool.Rules.Seats())
			for _, seeker := range match.Seekers {
				address := seeker.Seek.AddressHash
				require.False(t, seated[seeker.Seek.ID], "seated twice")
				require.Equal(t, []any{match.Pool.Name, match.Seekers[0].Player.Bot}, []any{seeker.Seek.Pool, seeker.Player.Bot})
				require.True(t, full || seeker.Seek.BotsAt.Valid, "given bots without asking")
				require.False(t, match.Rated && (seeker.Player.IsGuest() || address.Valid && addresses[address.V]))
				seated[seeker.Seek.ID], addresses[address.V] = true, addresses[address.V] || address.Valid
			}
		}
		for _, seeker := range seekers {
			require.True(t, seated[seeker.Seek.ID] || !seeker.Seek.BotsAt.Valid || seeker.Seek.BotsAt.V > noon.UnixMicro(), "bots are overdue")
		}
	}
}
