package apitest

import (
	"net/http"
	"slices"

	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Puzzle reads what follows /puzzles/, such as an id or "next?rules=one-deck".
func (c *Client) Puzzle(which, token string) wire.Puzzle {
	c.t.Helper()
	return Read[wire.Puzzle](c.Get("/puzzles/"+which, token), http.StatusOK)
}

// Attempt sends an attempt that must not be refused.
func (c *Client) Attempt(token, id string, body any) wire.Attempt {
	c.t.Helper()
	return Read[wire.Attempt](c.Post("/puzzles/"+id+"/attempts", token, body), http.StatusOK)
}

// Solution returns the player's moves in a puzzle's solution, which it asks for as a stranger.
func (c *Client) Solution(id string) []replay.Move {
	c.t.Helper()
	return slices.DeleteFunc(c.Attempt("", id, `{"show_solution": true}`).Solution, func(move replay.Move) bool { return move.Seat != 0 })
}
