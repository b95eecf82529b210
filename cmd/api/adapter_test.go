package main_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

// These agents write down what they are given, and choose the longest play or any.
const recordingAgents = `
import json, random
choices = random.Random(1)
def choose(given, actions):
    print("this is no answer")
    with open("given.json", "w") as file:
        json.dump(given, file)
    return choices.choice([max(actions, key=lambda action: len(action) * (action != "pass")), choices.choice(actions)])
class DouZero:
    def __init__(self, position):
        self.position = position
    def act(self, infoset):
        assert infoset.player_position == self.position
        return choose(vars(infoset), infoset.legal_actions)
class RLCard:
    use_raw = True
    def eval_step(self, state):
        return choose({key: state[key] for key in ("raw_obs", "raw_legal_actions", "action_record")}, state["raw_legal_actions"]), {}
`

func adapterFor(t *testing.T, agent string) []string {
	needProgram(t, "python3")
	adapter, err := filepath.Abs("../../docs/adapter.py")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("agents.py", []byte(recordingAgents), 0o600))
	return []string{"python3", adapter, "agents:" + agent}
}

func givenToAgent(t *testing.T) []byte {
	given, err := os.ReadFile("given.json")
	require.NoError(t, err)
	return given
}

func TestTheAdapterGivesEachAgentItsOwnFields(t *testing.T) {
	// The kitty is 44K. Seat 1 holds 335567789TJQKA22B, and the turns are 4, 5, pass, 6666, pass, pass, 99.
	const told = `{"requests":[{"history":[[],[4]],"own":[0,1,8,9,16,17,18,20,24,28,32,36,40,44,48,49,52],"publiccard":[4,5,41]},
		{"history":[[],[12,13,14,15]]},{"history":[[],[25,26]]}],"responses":[[8],[]]}`
	for agent, want := range map[string]string{
		"DouZero": `{"player_position": "landlord_down", "player_hand_cards": [3,3,5,7,7,7,8,9,10,11,12,13,14,17,17,20],
			"other_hand_cards": [3,3,4,4,4,5,5,7,8,8,8,9,10,10,10,11,11,11,12,12,12,13,13,13,14,14,14,17,17,30], "all_handcards": null,
			"num_cards_left_dict": {"landlord": 13, "landlord_down": 16, "landlord_up": 17}, "three_landlord_cards": [4,13],
			"card_play_action_seq": [[4],[5],[],[6,6,6,6],[],[],[9,9]], "legal_actions": [[17,17],[]], "last_move": [9,9], "last_two_moves": [[9,9],[]],
			"last_move_dict": {"landlord": [9,9], "landlord_down": [], "landlord_up": []},
			"played_cards": {"landlord": [4,6,6,6,6,9,9], "landlord_down": [5], "landlord_up": []}, "last_pid": "landlord", "bomb_num": 1}`,
		"RLCard": strings.ReplaceAll(`{"raw_legal_actions": ["pass","22"], "action_record": TRACE, "raw_obs": {"seen_cards": "K", "landlord": 0, "self": 1, "trace": TRACE,
			"played_cards": ["4666699","5",""], "current_hand": "33577789TJQKA22B", "others_hand": "334445578889TTTJJJQQQKKKAAA22R",
			"num_cards_left": [13,16,17], "actions": ["pass","22"]}}`,
			"TRACE", `[[0,"4"],[1,"5"],[2,"pass"],[0,"6666"],[1,"pass"],[2,"pass"],[0,"99"]]`),
	} {
		t.Run(agent, func(t *testing.T) {
			words := adapterFor(t, agent)
			command := exec.CommandContext(t.Context(), words[0], words[1:]...)
			command.Stdin = strings.NewReader(strings.ReplaceAll(told, "\n", ""))
			output, err := command.Output()
			require.NoError(t, err)
			assert.Regexp(t, `^\{"response": \[(48, 49)?\]\}\s+>>>\w+<<<\s+$`, string(output))
			assert.JSONEq(t, want, string(givenToAgent(t)))
		})
	}
}

func TestTheAdapterListsTheEnginesLegalPlays(t *testing.T) {
	words := adapterFor(t, "DouZero")
	letters := map[int]byte{17: '2', 20: 'B', 30: 'R'}
	for i, letter := range []byte("3456789TJQKA") {
		letters[3+i] = letter
	}
	check := func(view *engine.View, _ engine.Move) {
		if view.Phase != engine.PhasePlaying {
			return
		}
		var given struct {
			LegalActions [][]int `json:"legal_actions"`
		}
		require.NoError(t, json.Unmarshal(givenToAgent(t), &given))
		var got []string
		for _, action := range given.LegalActions {
			var text bytes.Buffer
			for _, card := range action {
				text.WriteByte(letters[card])
			}
			got = append(got, text.String())
		}
		want := map[string]bool{}
		for _, play := range view.AppendPlays(nil) {
			if !strings.HasPrefix(string(play.Kind()), "shuttle") {
				want[play.Counts.String()] = true
			}
		}
		require.Equal(t, slices.Sorted(maps.Keys(want)), slices.Sorted(slices.Values(got)))
	}
	for _, preset := range []string{"", "botzone"} {
		playProgram(t, dealOf(t, preset, "one-deck", "1", true), words, check)
		// Hands with every kind of kicker
		setup := dealOf(t, preset, "one-deck", "1", false)
		var hands []engine.Selection
		for _, text := range []string{"33334444555666777", "88889999TTTJJJQQQ", "567TJQKKKKAAAA222", "2BR"} {
			hand, err := engine.ParseCards(text)
			require.NoError(t, err)
			hands = append(hands, hand)
		}
		sets, err := setup.Rules.SplitPack(hands...)
		require.NoError(t, err)
		setup.Deal = &engine.Deal{Hands: sets[:3], Kitty: sets[3], Bid: 1}
		playProgram(t, setup, words, check)
		banned := map[string][]engine.Kind{
			"":        {engine.KindTriplePair, engine.KindAirplaneSingles, engine.KindFourPairs},
			"botzone": {engine.KindTripleSingle, engine.KindAirplanePairs, engine.KindFourSingles},
		}[preset]
		setup.Rules, err = setup.Rules.With(engine.Options{Banned: &banned})
		require.NoError(t, err)
		playProgram(t, setup, words, check)
	}
}
