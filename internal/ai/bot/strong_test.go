package bot

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/dev/widened"
)

// anyTurn returns a random game at a turn of any of its phases, each as often.
func anyTurn(t *rapid.T, setup engine.Setup) *engine.Game {
	game, err := engine.NewGame(setup)
	require.NoError(t, err)
	random, turns := enginetest.Rand(t), map[engine.Phase][]*engine.Game{}
	var phases []engine.Phase
	for ; game.Result() == nil; enginetest.Step(t, game, random) {
		phases = append(phases, game.Phase())
		turns[game.Phase()] = append(turns[game.Phase()], game.Clone())
	}
	phases = slices.Compact(phases)
	ofPhase := turns[phases[random.IntN(len(phases))]]
	return ofPhase[random.IntN(len(ofPhase))]
}

// dealtOtherwise returns the game with the cards that the mover has not seen
// changed for each other, and a secret wild rank drawn again.
func dealtOtherwise(t require.TestingT, game *engine.Game, random *rand.Rand) *engine.Game {
	view := game.View(game.Turn())
	hidden := view.Unseen().Without(view.Kitty)
	for _, seat := range view.Seats {
		hidden = hidden.Without(seat.Hand)
	}
	others := slices.Collect(hidden.All())
	random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	change := func(cards engine.CardSet) engine.CardSet {
		n := cards.Intersect(hidden).Len()
		cards, others = cards.Without(hidden).Union(engine.SetOf(others[:n]...)), others[n:]
		return cards
	}
	deal, _ := game.Deal()
	if _, known := view.Rules.WildRank(); view.Rules.Wild() && !known {
		deal.WildRank = new(engine.Rank(random.IntN(int(engine.SmallJoker))))
	}
	deal.Kitty = change(deal.Kitty)
	for seat, hand := range deal.Hands {
		deal.Hands[seat] = change(hand)
	}
	twin, err := engine.NewGame(engine.Setup{Rules: game.Rules(), Deal: &deal})
	require.NoError(t, err)
	for _, move := range game.Moves() {
		_, err := twin.Apply(move)
		require.NoError(t, err)
	}
	return twin
}

func TestStrongMovesLegallyAndBlindToHiddenCards(t *testing.T) {
	t.Cleanup(widened.Install())
	enginetest.Check(t, func(t *rapid.T) {
		setup := enginetest.Setup(t)
		if setup.Deal == nil {
			setup = engine.Setup{Rules: setup.Rules, Deal: new(setup.Rules.Shuffle(setup.Seed, nil, 0))}
		}
		game := anyTurn(t, setup)
		view, twinView := game.View(game.Turn()), dealtOtherwise(t, game, enginetest.Rand(t)).View(game.Turn())
		move := strong{}.Move(&view)
		require.Equal(t, move, strong{}.Move(&twinView))
		_, err := game.Apply(move)
		require.NoError(t, err)
	})
}

// dealtGame starts game number n with seat 0 as the landlord.
func dealtGame(t testing.TB, rules engine.Rules, n int) *engine.Game {
	deal := rules.Shuffle(strconv.Itoa(n), nil, 0)
	deal.Bid = 1
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
	require.NoError(t, err)
	return game
}

// playOut ends the game with the moves that choose gives.
func playOut(t testing.TB, game *engine.Game, choose func(*engine.View) engine.Move) *engine.Result {
	for game.Result() == nil {
		view := game.View(game.Turn())
		_, err := game.Apply(choose(&view))
		require.NoError(t, err)
	}
	return game.Result()
}

func TestStrongBeatsEasy(t *testing.T) {
	const deals = 20
	for _, rules := range engine.Games() {
		wins := 0
		for n := range deals {
			for _, side := range []engine.Side{engine.Landlord, engine.Farmers} {
				result := playOut(t, dealtGame(t, rules, n), func(view *engine.View) engine.Move {
					if (view.Seat == view.Landlord) == (side == engine.Landlord) {
						return strong{}.Move(view)
					}
					return easy{}.Move(view)
				})
				wins += oneIf(result.Winner == side)
			}
		}
		assert.Greater(t, float64(wins)/(2*deals), 0.58, rules.Name())
	}
}

func TestWithoutAProofStrongPlaysThePolicysBest(t *testing.T) {
	for _, rules := range engine.Games() {
		playOut(t, dealtGame(t, rules, 0), func(view *engine.View) engine.Move {
			move := strong{}.Move(view)
			if _, proven := provenWin(view); !proven {
				assert.Equal(t, nn.Decide(view).Best(), move.Play)
			}
			return move
		})
	}
}

func TestStrongTakesAProvenWinWithEveryBomb(t *testing.T) {
	game := setGame(t, engine.OneDeck(), "2222 AAAA BR 3456789", "TJQ")
	playOut(t, game, func(view *engine.View) engine.Move {
		if view.Phase == engine.PhaseBidding {
			return engine.Move{Seat: view.Seat, Action: engine.ActionBid, Bid: engine.MaxBid}
		}
		return strong{}.Move(view)
	})
	assert.Equal(t, []int{96, -48, -48}, game.Result().Scores, "3 × three bombs × a spring")
}

// setGame deals seat 0, who bids first, a hand and the kitty. The other cards go
// round the other seats.
func setGame(t testing.TB, rules engine.Rules, hand, kitty string) *engine.Game {
	var selections []engine.Selection
	for _, text := range []string{hand, kitty} {
		selection, err := engine.ParseCards(text)
		require.NoError(t, err)
		selections = append(selections, selection)
	}
	sets, err := rules.SplitPack(selections...)
	require.NoError(t, err)
	deal := engine.Deal{Hands: make([]engine.CardSet, rules.Seats()), Kitty: sets[1]}
	deal.Hands[0] = sets[0]
	for i, card := range slices.Collect(rules.Pack().Without(sets[0]).Without(sets[1]).All()) {
		seat := 1 + i%(rules.Seats()-1)
		deal.Hands[seat] = deal.Hands[seat].With(card)
	}
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
	require.NoError(t, err)
	return game
}
