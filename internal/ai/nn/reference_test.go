package nn

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

// reference is a position with what the training program computed for it.
type reference struct {
	Rules         string
	Hands         []string // as dealt, the landlord's first
	Kitty         string
	KittyShown    bool `json:"kitty_shown"`
	Moves         []string
	Pending       []int // the actions of a play that still owes kickers
	Inputs, Legal []int
	Policy        []float64
	Player, Judge [2]float64
	HolderOfAces  []float64 `json:"holder_of_aces"`
}

func references(t testing.TB) []reference {
	raw, err := os.ReadFile("testdata/positions.json")
	require.NoError(t, err)
	var all []reference
	require.NoError(t, json.Unmarshal(raw, &all))
	require.Len(t, all, 71)
	return all
}

func selection(t testing.TB, text string) engine.Selection {
	cards, err := engine.ParseCards(text)
	require.NoError(t, err)
	return cards
}

// game plays the reference's moves with the landlord on the given seat.
func (r *reference) game(t testing.TB, landlord int) *engine.Game {
	options := engine.Options{Kitty: engine.KittyHidden}
	if r.KittyShown {
		options.Kitty = engine.KittyShown
	}
	rules, err := engine.NewRules(r.Rules, options)
	require.NoError(t, err)
	selections := []engine.Selection{selection(t, r.Kitty)}
	for seat := range r.Hands {
		selections = append(selections, selection(t, r.Hands[(seat-landlord+len(r.Hands))%len(r.Hands)]))
	}
	sets, err := rules.SplitPack(selections...)
	require.NoError(t, err)
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &engine.Deal{Kitty: sets[0], Hands: sets[1:], Landlord: landlord, Bid: 1}})
	require.NoError(t, err)
	for _, text := range r.Moves {
		move := engine.Move{Seat: game.Turn(), Action: engine.ActionPass}
		if text != "" {
			move.Action = engine.ActionPlay
			move.Cards, err = rules.FromHand(game.Hand(move.Seat), selection(t, text))
			require.NoError(t, err)
		}
		_, err = game.Apply(move)
		require.NoError(t, err)
	}
	return game
}

func (r *reference) step(t testing.TB, d *Decision) step {
	var at step
	for _, action := range r.Pending {
		branches := d.ask(at).branches
		index := slices.IndexFunc(branches, func(b branch) bool { return b.action == action })
		require.GreaterOrEqual(t, index, 0, "pending action %d is not legal", action)
		at = branches[index].to
	}
	return at
}

func decisionIn(game *engine.Game) *Decision {
	view := game.View(game.Turn())
	return Decide(&view)
}

func setInputs(v *vector) []int {
	var inputs []int
	for _, offset := range v.offsets[:v.length] {
		inputs = append(inputs, int(offset/stripRows))
	}
	return inputs
}

func TestNetworksMatchTheTrainingProgram(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		for i, want := range references(t) {
			game := want.game(t, i%len(want.Hands))
			decision := decisionIn(game)
			at := want.step(t, decision)
			checkPlayer(t, &want, decision, at)
			checkJudge(t, &want, StateOf(game), at)
			require.False(t, t.Failed(), "position %d", i)
		}
	})
}

const tolerance = 0.002

func checkPlayer(t *testing.T, want *reference, decision *Decision, at step) {
	var v vector
	decision.known.writePlayerInputs(&v, at)
	ownInputs, _ := slices.BinarySearch(want.Inputs, decision.model.player().embed.columns)
	assert.Equal(t, want.Inputs[:ownInputs], setInputs(&v))

	answer := decision.ask(at)
	require.Len(t, answer.branches, len(want.Legal))
	for i, branch := range answer.branches {
		require.Contains(t, want.Legal, branch.action)
		assert.InDelta(t, want.Policy[slices.Index(want.Legal, branch.action)], answer.probabilities[i], tolerance)
	}
	assert.InDeltaSlice(t, want.Player[:], []float64{answer.value.Reward, answer.value.Win}, tolerance)

	guess := decision.known.guessFrom(answer)
	for i, share := range want.HolderOfAces {
		assert.InDelta(t, share, guess[decision.known.seatAt(i+1)][engine.Ace], tolerance)
	}
}

func checkJudge(t *testing.T, want *reference, position State, at step) {
	w, judge := new(workspace), modelFor(position.cards.Rules).judge()
	position.writeJudgeInputs(&w.vector, at)
	assert.Equal(t, want.Inputs, setInputs(&w.vector))
	judge.start(w, 0)
	value := valueAt(&judge.finish(w, 1)[0], judgeValue)
	assert.InDeltaSlice(t, want.Judge[:], []float64{value.Reward, value.Win}, tolerance)
	if !at.begun {
		assert.Equal(t, []Value{value}, Judge(position))
	}
}
