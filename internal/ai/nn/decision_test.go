package nn

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

// someTurns plays a random game under any rules, and stops at about one turn of its
// card play in every few.
func someTurns(t *rapid.T, few int, visit func(*engine.Game, *rand.Rand)) {
	game, err := engine.NewGame(enginetest.Setup(t))
	require.NoError(t, err)
	for random := enginetest.Rand(t); game.Result() == nil; enginetest.Step(t, game, random) {
		if game.Phase() == engine.PhasePlaying && random.IntN(few) == 0 {
			visit(game, random)
		}
	}
}

func opening(t testing.TB, rules engine.Rules, hands ...string) State {
	var counts [engine.MaxSeats]engine.Counts
	for seat, text := range hands {
		cards, err := rules.FromPack(selection(t, text))
		require.NoError(t, err)
		counts[seat] = rules.Count(cards)
	}
	return Opening(rules, counts, 0, 0)
}

func TestEveryBodyHasItsOwnAction(t *testing.T) {
	for rules, bodies := range map[engine.Rules]int{engine.OneDeck(): 308, engine.TwoDeck(): 323} {
		table := &modelFor(rules).actions
		named := map[int]engine.Play{}
		for _, play := range rules.AppendPlays(nil, rules.PackCounts(), engine.Play{}) {
			action := table.body(play)
			play.Counts = play.Body()
			if other, ok := named[action]; ok && other != play || action < 1 || action > bodies {
				t.Fatalf("%v has action %d", play, action)
			}
			named[action] = play
		}
		assert.Len(t, named, bodies)
		assert.Equal(t, bodies+1, table.firstKicker)
	}
}

func TestAViewAndAStateGiveTheSameInputs(t *testing.T) {
	t.Cleanup(InstallWidened())
	enginetest.Check(t, func(t *rapid.T) {
		someTurns(t, 10, func(game *engine.Game, random *rand.Rand) {
			next := game.Clone()
			position := StateOf(game)
			if move := enginetest.Step(t, next, random); move.Action != engine.ActionShow {
				position = position.After(move.Play)
			}
			require.Equal(t, next.Result() != nil, position.Over())
			require.Equal(t, next.Position(), position.Cards())
			if !position.Over() {
				var fromView, fromPosition vector
				decisionIn(next).known.writePlayerInputs(&fromView, step{})
				position.seenByMover().writePlayerInputs(&fromPosition, step{})
				require.Equal(t, setInputs(&fromView), setInputs(&fromPosition))
			}
		})
	})
}

func TestPolicyCoversTheLegalPlaysUnderAnyRules(t *testing.T) {
	t.Cleanup(InstallWidened())
	enginetest.Check(t, func(t *rapid.T) {
		someTurns(t, 25, func(game *engine.Game, _ *rand.Rand) {
			decision, view := decisionIn(game), game.View(game.Turn())
			legal := view.AppendPlays(nil)
			require.Contains(t, legal, decision.Best())
			total, highest := 0.0, 0.0
			for _, play := range legal {
				probability := decision.Probability(play)
				total, highest = total+probability, max(highest, probability)
			}
			require.InDelta(t, 1, total, 1e-9)

			likeliest := decision.Likeliest(3)
			require.Len(t, likeliest, min(3, len(legal)))
			require.Equal(t, highest, likeliest[0].Probability)
			if view.ToBeat.Play.IsPass() {
				require.Zero(t, decision.Probability(engine.Play{}))
			}
		})
	})
}

func TestLikeliestAsksLittleOfAHandWithManyKickers(t *testing.T) {
	decision := newDecision(opening(t, engine.TwoDeck(), "333444555666777 88 99 TT JJ QQ KK AA 22 RR").seenByMover())
	require.Greater(t, len(decision.legal), 1500)
	assert.Len(t, decision.Likeliest(5), 5)
	assert.Less(t, len(decision.answers), 200)
}

func TestDealsLookLikeTheRealOne(t *testing.T) {
	t.Cleanup(InstallWidened())
	enginetest.Check(t, func(t *rapid.T) {
		someTurns(t, 25, func(game *engine.Game, random *rand.Rand) {
			truth := StateOf(game)
			for _, deal := range newDecision(truth.seenByMover()).Deals(random, 3) {
				require.Equal(t, truth.seenByMover(), deal.seenByMover())
				var all, allTrue engine.Counts
				for seat, hand := range deal.cards.Hands {
					require.Equal(t, truth.cards.Hands[seat].Len(), hand.Len())
					all, allTrue = all+hand, allTrue+truth.cards.Hands[seat]
				}
				require.Equal(t, allTrue, all)
				require.True(t, deal.cards.Hands[deal.cards.Landlord].Contains(truth.history.kitty))
			}
		})
	})
}

func TestGuessedDealsAreNearerTheTruthThanBlindOnes(t *testing.T) {
	misplaced := func(truth State, deals []State) (cards int) {
		for _, deal := range deals {
			for seat, hand := range deal.cards.Hands {
				for rank := range engine.Rank(engine.NumRanks) {
					cards += max(0, hand.Of(rank)-truth.cards.Hands[seat].Of(rank))
				}
			}
		}
		return cards
	}
	random, guessed, blind := rand.New(rand.NewPCG(1, 2)), 0, 0
	for i := range 10 {
		rules := engine.Games()[i%2]
		deal := rules.Shuffle(strconv.Itoa(i), nil, 0)
		deal.Bid = 1
		game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
		require.NoError(t, err)
		for position := StateOf(game); !position.Over(); {
			decision := newDecision(position.seenByMover())
			guessed += misplaced(position, decision.Deals(random, 4))
			blind += misplaced(position, decision.known.deals(random, 4, nil))
			position = position.After(decision.Best())
		}
	}
	assert.Less(t, float64(guessed), 0.95*float64(blind))
}

func TestABatchIsJudgedAsItsPositionsAreAlone(t *testing.T) {
	for _, rules := range everyGame(t) {
		positions := slices.Repeat(referencePositions(t, rules), 3)
		require.Greater(t, len(positions), 2*batchSize)
		positions[3] = opening(t, positions[3].cards.Rules, "3", "4", "5")
		for i, value := range Judge(positions...) {
			assert.Equal(t, Judge(positions[i])[0], value)
		}
	}
	assert.Empty(t, Judge())
}

func TestForcedEndingsHaveTheirResult(t *testing.T) {
	rules := engine.OneDeck()
	play := func(text string) engine.Play {
		play, err := rules.Classify(opening(t, rules, text).cards.Hands[0])
		require.NoError(t, err)
		return play
	}
	start := opening(t, rules, "3 7777", "45", "68")
	assert.Equal(t, []Value{{Win: 1, Reward: 1.5}}, Judge(start.After(play("7777"))))
	assert.Equal(t, []float64{1}, WinChances([]State{start}, play("7777")))

	farmerOut := start.After(play("3")).After(play("5")).After(engine.Play{}).After(engine.Play{})
	assert.Equal(t, []Value{{Win: 0, Reward: -1}}, Judge(farmerOut))
	assert.Equal(t, []float64{1}, WinChances([]State{farmerOut}, play("4")))

	forced := newDecision(farmerOut.seenByMover())
	assert.True(t, forced.Forced())
	assert.Nil(t, forced.Guess())
}
