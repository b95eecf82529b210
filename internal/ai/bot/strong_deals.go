package bot

import (
	"math"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/ai/unseen"
)

const (
	// stakeDeals is how many deals the judge weighs for a bid or a double.
	stakeDeals = 96
	// candidateDeals is how many they are picked from, once others have spoken.
	candidateDeals = 8 * stakeDeals
)

// sampledDeal is one way that the cards may have been dealt.
type sampledDeal struct {
	hands     [engine.MaxSeats]engine.Counts
	kitty     engine.Counts
	strengths [engine.MaxSeats]float64
}

// dealSample is deals that fit what a seat holds and what it has heard.
type dealSample struct {
	rules  engine.Rules
	deals  []sampledDeal
	values [engine.MaxSeats][]nn.Value // by landlord
}

// likelyDeals picks deals in proportion to how well they explain what was heard.
func likelyDeals(view *engine.View, heard []stakeMove) *dealSample {
	if len(heard) == 0 {
		return &dealSample{rules: view.Rules, deals: anyDeals(view, stakeDeals)}
	}
	candidates := anyDeals(view, candidateDeals)
	upTo, total := make([]float64, len(candidates)), 0.0
	for i := range candidates {
		likelihood := 1.0
		for j := range heard {
			said := &heard[j]
			likelihood *= habitFor(&said.table, said.move).chance(candidates[i].strengths[said.move.Seat])
		}
		total += likelihood
		upTo[i] = total
	}
	// Evenly spaced points add less noise than independent draws would.
	sample, next := &dealSample{rules: view.Rules}, 0
	for point := range stakeDeals {
		for upTo[next] < (float64(point)+0.5)/stakeDeals*total {
			next++
		}
		sample.deals = append(sample.deals, candidates[next])
	}
	return sample
}

// anyDeals deals the cards that the viewer has not seen, as the game's shuffle would.
func anyDeals(view *engine.View, n int) []sampledDeal {
	rules := view.Rules
	own, kitty := rules.Count(view.Hand.Without(view.Kitty)), rules.Count(view.Kitty)
	var holders [engine.MaxSeats]unseen.Holder
	for seat := range rules.Seats() {
		holders[seat].Size = rules.HandSize()
	}
	holders[view.Seat] = unseen.Holder{Size: rules.KittySize(), Known: kitty} // its own place takes the kitty
	dealer, random := unseen.NewDealer(rules.PackCounts()-own, holders, nil), randFor(view)
	dealOne := dealer.Deal
	if rules.Clumped() {
		clumping := unseen.ClumpingOf(rules)
		dealOne = dealer.ByRank(func(rank engine.Rank, held unseen.Split) float64 {
			inKitty := held[view.Seat]
			held[view.Seat] = own.Of(rank)
			return clumping.Odds(held, inKitty)
		}).Deal
	}

	deals, points := make([]sampledDeal, n), &tuning.For(rules).Habits.Points
	for i := range deals {
		deal := &deals[i]
		deal.hands = dealOne(random)
		deal.kitty, deal.hands[view.Seat] = deal.hands[view.Seat], own
		for seat := range rules.Seats() {
			deal.strengths[seat] = dealtStrength(rules, points, deal.hands[seat])
		}
	}
	return deals
}

// valuesFor returns the judge's value of each deal with the given landlord.
func (s *dealSample) valuesFor(landlord int) []nn.Value {
	if s.values[landlord] == nil {
		openings := make([]nn.State, len(s.deals))
		for i, deal := range s.deals {
			deal.hands[landlord] += deal.kitty
			openings[i] = nn.Opening(s.rulesOf(i), deal.hands, landlord, deal.kitty)
		}
		s.values[landlord] = nn.Judge(openings...)
	}
	return s.values[landlord]
}

// rulesOf returns the rules of one of the deals. A wild rank that is still secret is each rank in turn.
func (s *dealSample) rulesOf(deal int) engine.Rules {
	if _, known := s.rules.WildRank(); known || !s.rules.Wild() {
		return s.rules
	}
	rules, err := s.rules.WithWildRank(engine.Rank(deal % int(engine.SmallJoker)))
	if err != nil {
		panic(err) // it is below the jokers
	}
	return rules
}

// margin returns the sampling error, at 95%, of the sum of a − b over the deals.
// A deal that was picked several times counts as one sample.
func (s *dealSample) margin(a, b *[stakeDeals]float64) float64 {
	const errors = 1.99 // Student's t
	var mean, deviation, squares float64
	for i := range a {
		mean += (a[i] - b[i]) / stakeDeals
	}
	for i := range a {
		deviation += a[i] - b[i] - mean
		if i == stakeDeals-1 || s.deals[i] != s.deals[i+1] {
			squares, deviation = squares+deviation*deviation, 0
		}
	}
	return errors * math.Sqrt(squares)
}
