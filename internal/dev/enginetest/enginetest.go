// Package enginetest makes random games for property tests.
package enginetest

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
)

// Check is [rapid.Check] with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	rapid.Check(t, property)
}

// Rules draws either game under any house rules that fit it.
func Rules(t *rapid.T) engine.Rules {
	oneOf := func(label string, words ...string) string { return rapid.SampledFrom(words).Draw(t, label) }
	name := oneOf("rules", "one-deck", "two-deck")
	options := engine.Options{
		Bidding:              oneOf("bidding", engine.BiddingPoints, engine.BiddingGrab),
		Kitty:                oneOf("kitty", engine.KittyShown, engine.KittyHidden),
		AllPass:              oneOf("all_pass", engine.AllPassRedeal, engine.AllPassFirstBidder),
		Doubling:             new(rapid.Bool().Draw(t, "doubling")),
		Spring:               new(rapid.Bool().Draw(t, "spring")),
		SmallestDoublingBomb: new(rapid.IntRange(4, 8).Draw(t, "smallest_doubling_bomb")),
		Shuffle:              oneOf("shuffle", engine.ShuffleFull, engine.ShuffleClumped),
		Showing:              new(rapid.Bool().Draw(t, "showing")),
	}
	if rapid.IntRange(0, 3).Draw(t, "has a ceiling") == 3 {
		options.MaxDoublings = engine.CeilingOf(rapid.IntRange(0, 4).Draw(t, "max_doublings"))
	}
	if name == "one-deck" && rapid.Bool().Draw(t, "wild") {
		options.Wild, options.SmallestDoublingBomb = new(true), nil
	} else if name == "one-deck" {
		options.Kickers = oneOf("kickers", engine.KickersStandard, engine.KickersDistinct)
		options.JokerKickers = new(rapid.Bool().Draw(t, "joker_kickers"))
		options.Shuttles = oneOf("shuttles", engine.ShuttlesNone, engine.ShuttlesOneWing, engine.ShuttlesTwoWings)
	} else {
		options.Kickers = oneOf("kickers", engine.KickersStandard, engine.KickersConsecutive)
		options.BombLimit = new(options.Bidding == engine.BiddingPoints && rapid.Bool().Draw(t, "bomb_limit"))
	}
	rules, err := engine.NewRules(name, options)
	require.NoError(t, err)
	if rapid.IntRange(0, 2).Draw(t, "has bans") < 2 {
		return rules
	}
	var banned []engine.Kind
	for _, kind := range engine.KindsWithKickers() {
		more := append(slices.Clip(banned), kind)
		if stricter, err := rules.With(engine.Options{Banned: &more}); err == nil && rapid.Bool().Draw(t, string(kind)) {
			rules, banned = stricter, more
		}
	}
	return rules
}

// DealtRules is [Rules] with a wild rank where there are wild cards, as in the card play.
func DealtRules(t *rapid.T) engine.Rules {
	rules := Rules(t)
	if !rules.Wild() {
		return rules
	}
	rules, err := rules.WithWildRank(engine.Rank(rapid.IntRange(0, int(engine.Two)).Draw(t, "wild_rank")))
	require.NoError(t, err)
	return rules
}

// Setup draws rules with a seed or a set deal, and sometimes a landlord.
func Setup(t *rapid.T) engine.Setup {
	setup := engine.Setup{Rules: Rules(t), Seed: rapid.StringMatching(`[ -~斗地主]{1,20}`).Draw(t, "seed")}
	seats := setup.Rules.Seats()
	if rapid.Bool().Draw(t, "shuffled") {
		setup.Entropy = rapid.SliceOfN(rapid.StringMatching(`[ -{红]{0,6}`), seats, seats).Draw(t, "entropy")
		if rapid.IntRange(0, 3).Draw(t, "seed's bidding skipped") == 3 {
			setup.Landlord, setup.Bid = rapid.IntRange(0, seats-1).Draw(t, "landlord"), rapid.IntRange(1, engine.MaxBid).Draw(t, "bid")
		}
		return setup
	}
	deal := setup.Rules.Shuffle(setup.Seed, nil, 0)
	if rapid.Bool().Draw(t, "bidding skipped") {
		deal.Landlord, deal.FirstBidder = deal.FirstBidder, 0
		deal.Bid = rapid.IntRange(1, engine.MaxBid).Draw(t, "bid")
	}
	return engine.Setup{Rules: setup.Rules, Deal: &deal}
}

// Rand draws a generator, for choices too many to draw one by one.
func Rand(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "choices"), 0))
}

// Step makes a random legal move with cards of random suits, and returns it.
// It passes often in the bidding, so that redeals are common, and sometimes spends
// more wild cards than it must.
func Step(t require.TestingT, game *engine.Game, random *rand.Rand) engine.Move {
	view := game.View(game.Turn())
	moves := view.LegalMoves()
	move := moves[random.IntN(len(moves))]
	if view.Phase == engine.PhaseBidding && random.IntN(2) == 0 {
		move = engine.Move{Seat: view.Seat, Action: engine.ActionPass}
	}
	if move.Action == engine.ActionPlay && view.Rules.WildsIn(view.Rules.Count(view.Hand)) > 0 && random.IntN(4) == 0 {
		plays := view.Rules.AppendEverySpending(nil, view.Rules.Count(view.Hand), view.ToBeat.Play)
		move.Play = plays[random.IntN(len(plays))]
	}
	move.Cards = engine.CardSet{}
	hand, wanted := view.Hand.Indices(), move.Play.Counts
	for _, i := range random.Perm(len(hand)) {
		card := engine.Card(hand[i])
		if rank := view.Rules.RankOf(card); wanted.Of(rank) > 0 {
			move.Cards, wanted = move.Cards.With(card), wanted-engine.CountsOf(rank, 1)
		}
	}
	made, err := game.Apply(move)
	require.NoError(t, err)
	require.Equal(t, move, made)
	return made
}
