package outside

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestAnswers(t *testing.T) {
	bids, leads, follows := sortedGame(t, engine.OneDeck(), 0, true, 1), sortedGame(t, engine.OneDeck(), 0, false), sortedGame(t, engine.OneDeck(), 0, false, []int{52})
	for _, test := range []struct {
		game         *engine.Game
		output, want string
	}{
		{bids, `{"response":2}`, "bid 2"},
		{bids, `0`, "pass"},
		{bids, `{"response":" 3"}`, "bid 3"},
		{bids, `{"response":2.0}`, "bid 2"},
		{bids, `{"response":false}`, "pass"},
		{bids, `{"response":1}`, "illegal_move: 1 has been bid"},
		{bids, `{"response":4}`, "illegal_move: a bid is 1, 2 or 3, not 4"},
		{bids, `{"response":1e99}`, "illegal_move: a bid is a number"},
		{bids, `{"response":[]}`, "illegal_move: a bid is a number"},
		{leads, "\uFEFF{\r\n \"response\" : [ 4, 2, 0, 1 ],\r\n \"debug\": 7, \"more\": {}\r\n}\r\n", "3334"},
		{leads, "{\"response\":[3],\"debug\":\"\xb3\xf6\xc5\xc6\"}", "3"},
		{leads, `[52,53]`, "BR"},
		{leads, `[]`, "illegal_move: you lead"},
		{leads, `[0,0]`, "illegal_move: card 0"},
		{leads, `[17]`, "illegal_move: "},
		{leads, `[54]`, "illegal_move: "},
		{leads, `[0,4]`, "illegal_move: 34: "},
		{leads, `[null]`, "illegal_move: a play is a list"},
		{leads, `[0.5]`, "illegal_move: a play is a list"},
		{follows, `{"response":null}`, "illegal_move: a play is a list"},
		{follows, `{"response":0}`, "illegal_move: a play is a list"},
		{follows, `[17]`, "illegal_move: 7: 7 does not beat B"},
		{follows, `{"response":[]}`, "pass"},
		{follows, " \n", "not_json: it wrote no answer"},
		{follows, `{"debug":"x"}`, `not_json: its answer has no "response"`},
		{follows, "thinking\n[]", "not_json: its output is not one JSON value"},
		{follows, "[]\n[]", "not_json: its output is not one JSON value"},
		{follows, `{"response":[],"data":"` + strings.Repeat("x", maxData) + `"}`, "pass"},
		{follows, `{"response":[],"data":"` + strings.Repeat("x", maxData+1) + `"}`, "too_much_output: its data is over 100 KiB"},
	} {
		move, fault := new(Seat).accept(turnOf(test.game), reply{output: []byte(test.output)})
		if fault == nil {
			assert.Equal(t, test.want, move.String(), "%.80s", test.output)
		} else {
			assert.True(t, strings.HasPrefix(string(fault.Kind)+": "+fault.Detail, test.want), "%.80s gave %v", test.output, fault)
		}
	}
}

func TestAPlayIsTakenExactlyIfTheEngineTakesIt(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game, err := engine.NewGame(enginetest.Setup(t))
		require.NoError(t, err)
		for random := enginetest.Rand(t); game.Phase() != engine.PhaseFinished; enginetest.Step(t, game, random) {
			view := turnOf(game)
			_, err := game.Clone().Apply(forfeit(view))
			require.NoError(t, err)
			if view.Phase != engine.PhasePlaying {
				continue
			}
			// Neighbours in a sorted hand are often a play.
			cards := view.Hand.Indices()[random.IntN(view.Hand.Len()):]
			cards = cards[:min(1+random.IntN(5), len(cards))]
			set, _ := view.Rules.FromPack(engine.Indices(cards...))
			want, refusal := game.Clone().Apply(engine.Move{Seat: view.Seat, Action: engine.ActionPlay, Cards: set})
			got, err := checkPlay(view, cards)
			require.Equal(t, want, got)
			require.Equal(t, refusal == nil, err == nil)
		}
	})
}

func TestTheMarkerIsFoundAcrossChunks(t *testing.T) {
	output := "[]\n\n" + keepRunning
	for cut := 1; cut < len(output); cut++ {
		var got reply
		require.False(t, got.add([]byte(output[:cut])))
		require.True(t, got.add([]byte(output[cut:]+"\r\n")))
		require.Equal(t, reply{output: []byte("[]\n\n"), keepsRunning: true}, got)
	}
}
