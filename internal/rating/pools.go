package rating

import (
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// Pool is a game with fixed options, in which players are matched and rated.
type Pool struct {
	Name  string
	Rules engine.Rules
	// LandlordOffset is what the role is worth in rating points. Stored games are verified
	// against it, so a new value needs a new pool.
	LandlordOffset float64
}

// Pools lists every pool, the default first. A pool has the name of its game, or of its preset.
var Pools = []Pool{
	{Name: "two-deck", Rules: engine.TwoDeck(), LandlordOffset: -70},
	{Name: "one-deck", Rules: engine.OneDeck(), LandlordOffset: 20},
	presetPool("wild", 20),
	presetPool("no-shuffle", -20),
}

func presetPool(name string, landlordOffset float64) Pool {
	rules, err := engine.ChooseRules(name, "", engine.Options{})
	if err != nil {
		panic(err) // the name is one of the engine's own
	}
	return Pool{name, rules, landlordOffset}
}

// PoolNames returns the names of [Pools].
func PoolNames() (names []string) {
	for _, pool := range Pools {
		names = append(names, pool.Name)
	}
	return names
}

// PoolNamed returns nil for a name that no pool has.
func PoolNamed(name string) *Pool {
	if i := slices.IndexFunc(Pools, func(pool Pool) bool { return pool.Name == name }); i >= 0 {
		return &Pools[i]
	}
	return nil
}

// Outcomes returns what a game means to each seat. The landlord, with the role's offset, plays
// against the farmers' mean. A farmer is only a part of that mean, and so wins or loses only a part.
func (p *Pool) Outcomes(seats []Rating, landlord int, landlordWon bool) []Outcome {
	share := func(seat int) float64 {
		if seat == landlord {
			return 1
		}
		return 1 / float64(len(seats)-1)
	}
	side := func(seat int) float64 {
		if seat == landlord {
			return 1
		}
		return -1
	}
	landlordsLead := p.LandlordOffset
	for seat, rating := range seats {
		landlordsLead += side(seat) * share(seat) * rating.Value
	}
	outcomes := make([]Outcome, len(seats))
	for seat, own := range seats {
		outcome := Outcome{Par: own.Value - side(seat)*landlordsLead/share(seat), Share: share(seat), Won: landlordWon == (seat == landlord)}
		for other, rating := range seats {
			if other != seat {
				outcome.ParDeviation = math.Hypot(outcome.ParDeviation, share(other)*rating.Deviation)
			}
		}
		outcomes[seat] = outcome
	}
	return outcomes
}
