package nn

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

// dealt returns a game at its first lead, which is seat 1's.
func dealt(t testing.TB, rules engine.Rules, options engine.Options, seed int) *engine.Game {
	rules, err := rules.With(options)
	require.NoError(t, err)
	game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: strconv.Itoa(seed), Landlord: 1, Bid: 1})
	require.NoError(t, err)
	return game
}

func playBest(t testing.TB, game *engine.Game) {
	view := game.View(game.Turn())
	_, err := game.Apply(view.MoveFor(Decide(&view).Best()))
	require.NoError(t, err)
}

func TestAShownHandIsInEveryDealAndInNoInput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range everyGame(t) {
		for seed, kitty := range []string{engine.KittyShown, engine.KittyHidden} {
			game := dealt(t, rules, engine.Options{Showing: new(true), Kitty: kitty}, seed)
			unshown := game.Clone()
			_, err := game.Apply(engine.Move{Seat: 1, Action: engine.ActionShow})
			require.NoError(t, err)
			require.Equal(t, Line(StateOf(unshown)), Line(StateOf(game)))
			for state := StateOf(game); !state.Over(); {
				decision, hand := decisionIn(game), state.cards.Hands[1]
				require.Equal(t, state, StateOf(game))
				for _, deal := range decision.Deals(random, 3) {
					require.Equal(t, hand, deal.cards.Hands[1])
				}
				if !decision.Forced() && game.Turn() != 1 {
					checkGuessKnows(t, decision, hand)
				}
				require.Equal(t, decisionIn(unshown).Likeliest(2), decision.Likeliest(2))
				require.Equal(t, PastTurns(new(unshown.View(0))), PastTurns(new(game.View(0))))
				state = state.After(decision.Best())
				playBest(t, game)
				playBest(t, unshown)
			}
		}
	}
}

func checkGuessKnows(t *testing.T, decision *Decision, shown engine.Counts) {
	guess, cards := decision.Guess(), decision.known.unseen()
	for rank := range engine.Rank(engine.NumRanks) {
		require.InDelta(t, shown.Of(rank), guess[1][rank]*float64(cards.Of(rank)), 1e-9)
		require.InDelta(t, 1, guess[0][rank]+guess[1][rank]+guess[2][rank]+guess[3][rank], 1e-9)
	}
}

func TestABannedKindHasNoActionAndTheOthersKeepTheirOdds(t *testing.T) {
	const hand = "333444 5555 66 77 88 9 T"
	free := newDecision(opening(t, engine.OneDeck(), hand).seenByMover())
	for _, kind := range engine.KindsWithKickers()[:6] { // the rest are shuttles
		rules, err := engine.OneDeck().With(engine.Options{Banned: &[]engine.Kind{kind}})
		require.NoError(t, err)
		state := opening(t, rules, hand, "JJJJQQQQ", "KKKKAAAA")
		decision, left, banned := newDecision(state.seenByMover()), 1.0, 0
		for _, play := range free.legal {
			if play.Kind() == kind {
				left, banned = left-free.Probability(play), banned+1
			}
		}
		require.Positive(t, banned, kind)
		for _, play := range free.legal {
			if play.Kind() == kind {
				assert.Zero(t, decision.Probability(play), play)
			} else {
				assert.InEpsilon(t, free.Probability(play)/left, decision.Probability(play), 1e-6, play)
			}
		}
		for _, play := range Line(state) {
			assert.NotEqual(t, kind, play.Kind())
		}
	}
}

// withMetadata returns the two-deck weights with an entry added to their header.
func withMetadata(t *testing.T, entry string) io.ReaderAt {
	file, err := io.ReadAll(WeightsFor(engine.TwoDeck()))
	require.NoError(t, err)
	headerEnd := 8 + binary.LittleEndian.Uint64(file)
	var header map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(file[8:headerEnd], &header))
	header["__metadata__"] = json.RawMessage("{" + entry + "}")
	text, err := json.Marshal(header)
	require.NoError(t, err)
	return bytes.NewReader(slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, file[headerEnd:]))
}

func TestBombLimitsAreInputsOnlyForWeightsThatSaySo(t *testing.T) {
	const first, end = 1219, 1231
	all := references(t, "bomb-limit")
	inputsOf := func(want *reference) []int {
		var v vector
		state := want.state(t, 2)
		state.writeJudgeInputs(&v, want.step(t, newDecision(state.seenByMover())))
		return setInputs(&v)
	}

	// The training program must spell it the same.
	const entry = `"bomb_limit_inputs": "true"`
	program, err := os.ReadFile("../../../training/model.py")
	require.NoError(t, err)
	require.Contains(t, string(program), entry)

	t.Cleanup(Substitute(engine.TwoDeck(), withMetadata(t, entry)))
	for _, want := range all {
		require.Equal(t, want.Inputs, inputsOf(&want))
	}

	t.Cleanup(Substitute(engine.TwoDeck(), withMetadata(t, "")))
	limited := 0
	for _, want := range all {
		others := slices.DeleteFunc(slices.Clone(want.Inputs), func(input int) bool { return first <= input && input < end })
		require.Equal(t, others, inputsOf(&want))
		limited += len(want.Inputs) - len(others)
	}
	assert.Positive(t, limited)
}
