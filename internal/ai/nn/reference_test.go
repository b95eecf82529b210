package nn

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// reference is a position with what the training program computed for it.
type reference struct {
	Rules         string
	Hands         []string // as dealt, the landlord's first
	Kitty         string
	KittyShown    bool         `json:"kitty_shown"`
	WildRank      *engine.Rank `json:"wild_rank"`
	BombLimits    []uint8      `json:"bomb_limits"`
	Moves         []string     // their readings
	Pending       []int        // the actions of a play that still owes kickers
	Inputs, Legal []int
	Policy        []float64
	Player, Judge [2]float64
	HolderOfAces  []float64 `json:"holder_of_aces"`
	HolderOfWilds []float64 `json:"holder_of_wilds"`
}

// references reads files that training/positions.py wrote.
func references(t testing.TB, names ...string) (all []reference) {
	for _, name := range names {
		raw, err := os.ReadFile("testdata/" + name + ".json")
		require.NoError(t, err, "training/README.md says how to record positions")
		var some []reference
		require.NoError(t, json.Unmarshal(raw, &some))
		require.NotEmpty(t, some)
		all = append(all, some...)
	}
	return all
}

func selection(t testing.TB, text string) engine.Selection {
	cards, err := engine.ParseCards(text)
	require.NoError(t, err)
	return cards
}

// game plays the reference's moves with the landlord on the given seat.
func (r *reference) game(t testing.TB, landlord int) *engine.Game {
	options := engine.Options{Kitty: engine.KittyHidden, Wild: new(r.WildRank != nil)}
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
	deal := engine.Deal{Kitty: sets[0], Hands: sets[1:], Landlord: landlord, Bid: 1, WildRank: r.WildRank}
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
	require.NoError(t, err)
	for _, text := range r.Moves {
		view := game.View(game.Turn())
		_, err = game.Apply(view.MoveFor(playNamed(t, view.AppendPlays(nil), cmp.Or(text, "pass"))))
		require.NoError(t, err)
	}
	return game
}

func playNamed(t testing.TB, plays []engine.Play, reading string) engine.Play {
	index := slices.IndexFunc(plays, func(play engine.Play) bool { return play.String() == reading })
	require.GreaterOrEqual(t, index, 0, "%s is not legal", reading)
	return plays[index]
}

// state is the reference's game with its bomb limits, which only bidding would give to a game.
func (r *reference) state(t testing.TB, landlord int) State {
	state := StateOf(r.game(t, landlord))
	for place, limit := range r.BombLimits {
		state.cards.BombLimit[(landlord+place)%len(r.Hands)] = limit
	}
	return state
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

func wildGame(t testing.TB) engine.Rules {
	rules, err := engine.OneDeck().With(engine.Options{Wild: new(true)})
	require.NoError(t, err)
	return rules
}

func TestNetworksMatchTheTrainingProgram(t *testing.T) {
	for name, rules := range map[string]engine.Rules{"one-deck": engine.OneDeck(), "two-deck": engine.TwoDeck(), "wild": wildGame(t)} {
		if tuning.For(rules).Networks != "" {
			t.Run(name, func(t *testing.T) { checkReferences(t, references(t, name)) })
		}
	}
}

func checkReferences(t *testing.T, all []reference) {
	onEachPath(t, func(t *testing.T) {
		for i, want := range all {
			state := want.state(t, i%len(want.Hands))
			decision := newDecision(state.seenByMover())
			if want.BombLimits == nil {
				decision = decisionIn(want.game(t, state.cards.Landlord))
			}
			at := want.step(t, decision)
			checkPlayer(t, &want, decision, at)
			checkJudge(t, &want, state, at)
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
	holders := map[engine.Rank][]float64{engine.Ace: want.HolderOfAces}
	if want.WildRank != nil {
		holders[*want.WildRank] = want.HolderOfWilds
	}
	for rank, shares := range holders {
		for i, share := range shares {
			assert.InDelta(t, share, guess[decision.known.seatAt(i+1)][rank], tolerance)
		}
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
