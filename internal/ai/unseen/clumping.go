package unseen

import (
	"strconv"
	"sync"

	"github.com/doudizhu/doudizhu/engine"
)

// Split is how many cards of one rank each seat has.
type Split [engine.MaxSeats]int

// Clumping is how a clumped shuffle spreads the cards of a rank over the hands and the kitty.
// It is counted from the engine's own shuffles, so that it restates no rule.
type Clumping struct{ seen map[spread]float64 }

// spread adds up to the cards of a rank, which tells jokers from the others.
type spread struct {
	hands Split
	kitty int
}

// countedShuffles leaves all but the rarest spreads a sampling error of a few percent.
const countedShuffles = 2000

// clumpings has a function that counts once for each game, by the game's name.
var clumpings sync.Map

// ClumpingOf returns the clumping of rules that have the clumped shuffle.
func ClumpingOf(rules engine.Rules) *Clumping {
	count, _ := clumpings.LoadOrStore(rules.Name(), sync.OnceValue(func() *Clumping { return countClumping(rules) }))
	return count.(func() *Clumping)()
}

func countClumping(rules engine.Rules) *Clumping {
	c := &Clumping{map[spread]float64{}}
	for n := range countedShuffles {
		deal := rules.Shuffle("clumping "+strconv.Itoa(n), nil, 0)
		var hands [engine.MaxSeats]engine.Counts
		for seat, hand := range deal.Hands {
			hands[seat] = rules.Count(hand)
		}
		kitty := rules.Count(deal.Kitty)
		for rank := range engine.Rank(engine.NumRanks) {
			// Any seat may be dealt first, so each deal stands for all turns of the table.
			for turn := range deal.Hands {
				found := spread{kitty: kitty.Of(rank)}
				for seat := range deal.Hands {
					found.hands[(seat+turn)%len(deal.Hands)] = hands[seat].Of(rank)
				}
				c.seen[found]++
			}
		}
	}
	return c
}

// unseenSpread keeps every deal possible: a set deal need not have been shuffled at all.
const unseenSpread = 0.5

// Odds returns how much likelier a rank is dealt so than after a full shuffle, up to factors
// that are the same for all whole deals.
func (c *Clumping) Odds(hands Split, kitty int) float64 {
	return (c.seen[spread{hands, kitty}] + unseenSpread) * hands.orders() * factorial(kitty)
}

// OddsInPlay returns the odds for [Dealer.ByRank] once there is a landlord. placed has each seat's
// cards that are not to be dealt: those that it played, and the viewer's hand. kitty is empty unless it was seen.
func (c *Clumping) OddsInPlay(placed [engine.MaxSeats]engine.Counts, landlord int, kitty engine.Counts) func(engine.Rank, Split) float64 {
	return func(rank engine.Rank, held Split) float64 {
		for seat := range held {
			held[seat] += placed[seat].Of(rank)
		}
		if kitty == 0 {
			return c.oddsWithKitty(held, landlord)
		}
		held[landlord] -= kitty.Of(rank)
		return c.Odds(held, kitty.Of(rank))
	}
}

// oddsWithKitty is [Clumping.Odds] where the landlord's cards include a kitty that was not seen.
func (c *Clumping) oddsWithKitty(hands Split, landlord int) float64 {
	seen := unseenSpread
	for from := (spread{hands: hands}); from.hands[landlord] >= 0; from.kitty++ {
		seen += c.seen[from]
		from.hands[landlord]--
	}
	return seen * hands.orders()
}

// orders returns in how many orders the seats could hold their cards.
func (s Split) orders() float64 {
	orders := 1.0
	for _, cards := range s {
		orders *= factorial(cards)
	}
	return orders
}

func factorial(n int) float64 {
	product := 1.0
	for ; n > 1; n-- {
		product *= float64(n)
	}
	return product
}
