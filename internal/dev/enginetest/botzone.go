package enginetest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// BotzoneGame plays random moves under the preset "botzone" or "botzone-1", to the end or to a number of moves.
func BotzoneGame(t require.TestingT, preset string, seed uint64, mostMoves int) *engine.Game {
	rules, err := engine.ChooseRules(preset, "", engine.Options{})
	require.NoError(t, err)
	deal := rules.Shuffle(fmt.Sprint(seed), nil, 0)
	if deal.FirstBidder = 0; preset == "botzone-1" {
		deal.Bid = 1
	}
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
	require.NoError(t, err)
	for random := rand.New(rand.NewPCG(seed, 0)); game.Result() == nil && len(game.Moves()) < mostMoves; {
		Step(t, game, random)
	}
	return game
}

// BotzoneLog writes a game as a line of a match pack. One that has no result is ended by faults.
func BotzoneLog(game *engine.Game) string {
	type object = map[string]any
	unsorted := func(cards engine.CardSet) []int {
		indices := cards.Indices()
		slices.Reverse(indices)
		return indices
	}
	deal, _ := game.Deal()
	hasBidding, bids := deal.Bid == 0, []int{}
	if !hasBidding {
		deal.Hands[0] = deal.Hands[0].Union(deal.Kitty)
	}
	dealt := object{"allocation": [][]int{unsorted(deal.Hands[0]), unsorted(deal.Hands[1]), unsorted(deal.Hands[2])}, "publiccard": unsorted(deal.Kitty)}
	output := object{"command": "request", "display": dealt}
	log := []object{{"output": output, "verdict": "OK"}}
	turn := func(seat int, response any, display object) {
		output = object{"command": "request", "content": object{}, "display": display}
		log = append(log, object{fmt.Sprint(seat): object{"response": response, "verdict": "OK", "debug": `{"output": 1}`}}, object{"output": output, "time": 40})
	}
	for seq, move := range game.Moves() {
		display := object{"event": object{"player": move.Seat, "action": unsorted(move.Cards)}}
		if hasBidding && seq < 3 && !slices.Contains(bids, engine.MaxBid) {
			bids, display = append(bids, move.Bid), object{}
		}
		if hasBidding {
			display["bid"], display["errored"] = bids, []any{nil, nil, nil}
		}
		turn(move.Seat, unsorted(move.Cards), display)
	}
	scores := []any{2.38, 0, 0}
	switch result := game.Result(); {
	case result == nil && hasBidding:
		turn(game.Turn(), nil, object{"errored": []string{"INVALID_PASS", "INVALID_INPUT_VERDICT_RE", "MISSING_CARD"}})
		scores = []any{-1, -1, -1}
	case result == nil:
		turn(game.Turn(), "no cards", object{"event": object{"player": game.Turn(), "action": object{}}, "errorInfo": "BAD_FORMAT"})
	case hasBidding:
		scores = []any{result.Scores[0], result.Scores[1], result.Scores[2]}
	}
	output["command"], output["content"] = "finish", object{"0": scores[0], "1": scores[1], "2": scores[2]}
	return string(jsonio.Line(object{"initdata": string(jsonio.Bytes(dealt)), "log": log, "scores": scores, "players": []object{{"type": "bot"}}}))
}
