package load

import (
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/replay"
)

const distinctGames = 256

// Script is a whole game, played beforehand by the easy bot from a seed, so that
// a client spends nothing on choosing its moves.
type Script struct {
	Record *replay.Record
	// Create is the body for POST /games, and Moves those for each move, with its seq.
	Create []byte
	Moves  [][]byte
}

// NewScript plays the game of a seed. It is public, and its seats have names.
func NewScript(rules engine.Rules, seed string) (*Script, error) {
	setup := engine.Setup{Rules: rules, Seed: seed}
	game, err := arena.SelfPlay(setup, "easy")
	if err != nil {
		return nil, err
	}
	script := &Script{}
	if script.Record, err = replay.New(setup, game); err != nil {
		return nil, err
	}
	seats := make([]map[string]string, rules.Seats())
	for seat := range seats {
		name := fmt.Sprintf("player %s.%d", seed, seat)
		seats[seat], script.Record.Seats[seat].Name = map[string]string{"name": name}, &name
	}
	script.Create = jsonio.Bytes(map[string]any{"rules": rules.Name(), "seed": seed, "seats": seats, "public": true})
	for _, move := range script.Record.Moves {
		script.Moves = append(script.Moves, jsonio.Bytes(moveBody{move.Seq, move.Action, move.Bid, move.Cards}))
	}
	return script, nil
}

// solveWholeDeal takes most or all of the solver's budget.
func (s *Script) solveWholeDeal() request {
	return request{path: "/api/v1/hands/solve", body: jsonio.Bytes(map[string]any{"rules": s.Record.Rules, "hands": s.Record.Deal.Hands})}
}

type moveBody struct {
	Seq    int           `json:"seq"`
	Action engine.Action `json:"action"`
	Bid    int           `json:"bid,omitzero"`
	Cards  []int         `json:"cards,omitempty"`
}

// newScripts returns games that were played out, and not passed by everybody.
func newScripts(rules engine.Rules) ([]*Script, error) {
	var scripts []*Script
	for seed := 0; len(scripts) < distinctGames; seed++ {
		script, err := NewScript(rules, fmt.Sprint(seed))
		if err != nil {
			return nil, err
		}
		if script.Record.Result.Reason == engine.PlayedOut {
			scripts = append(scripts, script)
		}
	}
	return scripts, nil
}
