package rating_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/rating"
)

// The example is from Mark Glickman's "Example of the Glicko-2 system", which rounds at every step.
func TestGlickmansExample(t *testing.T) {
	after := rating.Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.After(
		rating.Outcome{Par: 1400, ParDeviation: 30, Share: 1, Won: true},
		rating.Outcome{Par: 1550, ParDeviation: 100, Share: 1},
		rating.Outcome{Par: 1700, ParDeviation: 300, Share: 1},
	)
	assert.InDelta(t, 1464.06, after.Value, 0.01)
	assert.InDelta(t, 151.52, after.Deviation, 0.01)
	assert.InDelta(t, 0.05999, after.Volatility, 0.00001)
}

func TestIdleDaysWidenADeviationUpToANewcomers(t *testing.T) {
	const day = 24 * time.Hour
	settled := rating.Rating{Value: 1700, Deviation: 60, Volatility: 0.06}
	assert.InDelta(t, math.Hypot(60, 0.06*173.7178), settled.AfterIdle(day).Deviation, 0.001)
	assert.Equal(t, settled, settled.AfterIdle(-day), "another server's clock may be behind")
	assert.Equal(t, rating.Rating{Value: 1700, Deviation: 350, Volatility: 0.06}, settled.AfterIdle(10_000*day))
}

func TestEveryGameHasItsPool(t *testing.T) {
	for _, rules := range engine.Games() {
		require.NotNil(t, rating.PoolNamed(rules.Name()), rules.Name())
		assert.Equal(t, rules, rating.PoolNamed(rules.Name()).Rules)
	}
}

func changes(pool rating.Pool, seats []rating.Rating, landlordWon bool) (points []float64) {
	for seat, outcome := range pool.Outcomes(seats, 0, landlordWon) {
		points = append(points, seats[seat].After(outcome).Value-seats[seat].Value)
	}
	return points
}

func TestAmongSettledEqualsTheOffsetSetsTheOddsAndTheFarmersShareTheStake(t *testing.T) {
	for _, pool := range rating.Pools {
		seats := slices.Repeat([]rating.Rating{{Value: 1620, Deviation: 40, Volatility: 0.06}}, pool.Rules.Seats())
		won, lost := changes(pool, seats, true), changes(pool, seats, false)
		assert.InEpsilon(t, math.Pow(10, pool.LandlordOffset/400), -lost[0]/won[0], 0.01, pool.Name)
		for _, points := range [][]float64{won, lost} {
			assert.InEpsilon(t, -points[0], points[1]*float64(len(seats)-1), 0.03, pool.Name)
		}
	}
}

func TestAWinNeverCostsAndALossNeverPays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 5000 {
		pool, landlordWon := rating.Pools[i%len(rating.Pools)], random.IntN(2) == 0
		seats := make([]rating.Rating, pool.Rules.Seats())
		for seat := range seats {
			seats[seat] = rating.Rating{Value: 4000 * random.Float64(), Deviation: 20 + 330*random.Float64(), Volatility: 0.02 + 0.1*random.Float64()}
		}
		for seat, points := range changes(pool, seats, landlordWon) {
			if landlordWon != (seat == 0) {
				points = -points
			}
			require.True(t, points > 0 && points < 800, "%v: seat %d gets %v", seats, seat, points)
		}
	}
}
