package engine_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestNoCardIsLostOrDoubled(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game, random := must(engine.NewGame(enginetest.Setup(t))), enginetest.Rand(t)
		rules := game.Rules()
		for game.Result() == nil {
			enginetest.Step(t, game, random)
			view := game.View(engine.NoSeat)
			var all engine.CardSet
			if deal, _ := game.Deal(); view.Landlord == engine.NoSeat {
				all = deal.Kitty
			}
			total := all.Len()
			for seat, public := range view.Seats {
				all, total = all.Union(game.Hand(seat)).Union(public.Played), total+public.CardsLeft+public.Played.Len()
				if view.Phase == engine.PhasePlaying {
					require.Equal(t, rules.Count(game.Hand(seat)), game.Position().Hands[seat])
				}
			}
			require.Equal(t, rules.Pack(), all)
			require.Equal(t, 54*rules.Decks(), total)
		}
	})
}

func TestClonesThatGoOnAtOnceKeepTheirOwnMoves(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game, random := must(engine.NewGame(enginetest.Setup(t))), enginetest.Rand(t)
		var branching sync.WaitGroup
		var checks []func()
		branch := func(game *engine.Game, random *rand.Rand) {
			made := slices.Clone(game.Moves())
			checks = append(checks, func() { require.True(t, slices.Equal(made, game.Moves())) })
			branching.Go(func() {
				for steps := random.IntN(4); steps > 0 && game.Result() == nil; steps-- {
					made = append(made, enginetest.Step(t, game, random))
				}
			})
		}
		for game.Result() == nil {
			branch(game.Clone(), rand.New(rand.NewPCG(random.Uint64(), 0)))
			enginetest.Step(t, game, random)
		}
		branch(game, random)
		branching.Wait()
		for _, check := range checks {
			check()
		}
	})
}

func TestScoresSumToZeroAndFavourTheWinner(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game, random := must(engine.NewGame(enginetest.Setup(t))), enginetest.Rand(t)
		for game.Result() == nil {
			enginetest.Step(t, game, random)
		}
		view, sum := game.View(engine.NoSeat), 0
		for seat, score := range view.Result.Scores {
			sum += score
			won := view.Result.Reason == engine.PlayedOut && (seat == view.Landlord) == (view.Result.Winner == engine.Landlord)
			require.Equal(t, won, score > 0)
			if view.Result.Reason == engine.PlayedOut && seat != view.Landlord && !view.Seats[seat].Doubled {
				doublings := view.Doublings
				if most, limited := view.Rules.Options().MaxDoublings.Doublings(); limited {
					doublings = min(doublings, most)
				}
				require.Equal(t, view.Bid<<doublings, max(score, -score))
			}
		}
		require.Zero(t, sum)
	})
}

func TestRebuiltGameEqualsTheLiveOneAtEveryStep(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		setup, random := enginetest.Setup(t), enginetest.Rand(t)
		live := must(engine.NewGame(setup))
		var steps []*engine.Game
		for live.Result() == nil {
			enginetest.Step(t, live, random)
			steps = append(steps, live.Clone())
		}
		rebuilt := must(engine.NewGame(setup))
		for seq, move := range live.Moves() {
			must(rebuilt.Apply(engine.Move{Seat: move.Seat, Action: move.Action, Bid: move.Bid, Cards: move.Cards, As: move.Play.Reading()}))
			require.Equal(t, steps[seq], rebuilt)
		}
	})
}

func TestViewsIgnoreHiddenCards(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		rules, random := enginetest.Rules(t), enginetest.Rand(t)
		deal := rules.Shuffle(rapid.StringN(1, 8, -1).Draw(t, "seed"), nil, 0)
		game := must(engine.NewGame(engine.Setup{Rules: rules, Deal: &deal}))
		for range random.IntN(40) {
			next := game.Clone()
			enginetest.Step(t, next, random)
			if next.Result() == nil { // the end shows the kitty
				game = next
			}
		}
		view := game.View(rapid.IntRange(engine.NoSeat, rules.Seats()-1).Draw(t, "viewer"))

		hidden := view.Unseen().Without(view.Kitty)
		for _, seat := range view.Seats {
			hidden = hidden.Without(seat.Hand)
		}
		other := redeal(deal, hidden, random)
		if deal.WildRank != nil && view.Landlord == engine.NoSeat {
			other.WildRank = new((*deal.WildRank + 1) % engine.SmallJoker)
		}
		twin := must(engine.NewGame(engine.Setup{Rules: rules, Deal: &other}))
		for _, move := range game.Moves() {
			must(twin.Apply(move))
		}
		twinView := twin.View(view.Seat)
		require.Equal(t, view, twinView)
		require.Equal(t, view.LegalMoves(), twinView.LegalMoves())
	})
}

// redeal shuffles the hidden cards among the places where they lay.
func redeal(deal engine.Deal, hidden engine.CardSet, random *rand.Rand) engine.Deal {
	pile := hidden.Indices()
	random.Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
	places := append(slices.Clone(deal.Hands), deal.Kitty)
	for i, place := range places {
		places[i] = place.Without(hidden)
		for ; places[i].Len() < place.Len(); pile = pile[1:] {
			places[i] = places[i].With(engine.Card(pile[0]))
		}
	}
	deal.Hands, deal.Kitty = places[:len(deal.Hands)], places[len(deal.Hands)]
	return deal
}

func TestGeneratorAgreesWithBruteForce(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		rules, random := enginetest.Rules(t), enginetest.Rand(t)
		hand := denseHand(rules, random)
		leads := playsAmongSubHands(rules, hand, 0, engine.Three)
		requireSamePlays(t, leads, rules.AppendPlays(nil, hand, engine.Play{}))

		others := rules.AppendPlays(nil, denseHand(rules, random), engine.Play{})
		for _, source := range slices.Repeat([][]engine.Play{leads, others}, 20) {
			against := source[random.IntN(len(source))]
			beating := slices.DeleteFunc(slices.Clone(leads), func(lead engine.Play) bool { return !lead.Beats(against) })
			requireSamePlays(t, beating, rules.AppendPlays(nil, hand, against))
		}
	})
}

// denseHand takes cards of a few neighbouring ranks, where the rare plays are.
func denseHand(rules engine.Rules, random *rand.Rand) engine.Counts {
	var hand engine.Counts
	first := random.IntN(engine.NumRanks)
	for i := range 6 {
		rank := engine.Rank((first + i + i/4*random.IntN(2)*3) % engine.NumRanks)
		inPack := rules.PackCounts().Of(rank)
		hand += engine.CountsOf(rank, min([]int{1, 2, 2, 3, 3, 3, 4, 1 + random.IntN(8)}[random.IntN(8)], inPack-hand.Of(rank)))
	}
	return hand
}

func playsAmongSubHands(rules engine.Rules, hand, chosen engine.Counts, rank engine.Rank) (plays []engine.Play) {
	if rank == engine.NumRanks {
		if read, err := rules.Classify(chosen); err == nil {
			return []engine.Play{read}
		}
		return nil
	}
	for n := range hand.Of(rank) + 1 {
		plays = append(plays, playsAmongSubHands(rules, hand, chosen+engine.CountsOf(rank, n), rank+1)...)
	}
	return plays
}

func requireSamePlays(t require.TestingT, want, got []engine.Play) {
	sorted := func(plays []engine.Play) []engine.Play {
		return slices.SortedFunc(slices.Values(plays), func(a, b engine.Play) int { return int(a.Counts) - int(b.Counts) })
	}
	require.Equal(t, sorted(want), sorted(got))
}
