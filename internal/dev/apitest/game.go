package apitest

import (
	"net/http"
	"strconv"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Spectator stands for no seat.
const Spectator = engine.NoSeat

// Game is a game on a server, with the tokens that the test holds.
type Game struct {
	Client *Client
	ID     string
	Tokens []string // "" for a seat that is not the test's
}

// Create makes a game from a body for POST /games.
func (c *Client) Create(body any) *Game {
	c.t.Helper()
	return c.Created(c.Post("/games", "", body))
}

// Created reads the answer that made a game.
func (c *Client) Created(response *Response) *Game {
	c.t.Helper()
	created := Read[wire.Created](response, http.StatusCreated)
	return &Game{Client: c, ID: created.ID, Tokens: orEmpty(created.Tokens)}
}

// Via returns the same game on another server.
func (g *Game) Via(client *Client) *Game { return &Game{Client: client, ID: g.ID, Tokens: g.Tokens} }

// Token returns a seat's token, or "" for a [Spectator].
func (g *Game) Token(seat int) string {
	if seat == Spectator {
		return ""
	}
	return g.Tokens[seat]
}

// Get asks for a path under the game's, such as "/moves" or "?include=moves".
func (g *Game) Get(seat int, path string) *Response {
	g.Client.t.Helper()
	return g.Client.Get("/games/"+g.ID+path, g.Token(seat))
}

// Post is [Game.Get] with a body.
func (g *Game) Post(seat int, path string, body any) *Response {
	g.Client.t.Helper()
	return g.Client.Post("/games/"+g.ID+path, g.Token(seat), body)
}

// View returns a seat's view. query may be "".
func (g *Game) View(seat int, query string) wire.View {
	g.Client.t.Helper()
	return Read[wire.View](g.Get(seat, "?"+query), http.StatusOK)
}

// Move makes a move that must succeed.
func (g *Game) Move(seat int, body any) wire.View {
	g.Client.t.Helper()
	return Read[wire.View](g.Post(seat, "/moves", body), http.StatusOK)
}

// Join takes an open seat, and keeps its token.
func (g *Game) Join(body any) int {
	g.Client.t.Helper()
	joined := Read[wire.Joined](g.Post(Spectator, "/join", body), http.StatusOK)
	g.Tokens[joined.Seat] = joined.Token
	return joined.Seat
}

// Step makes the first legal move of the seat to move, or waits for its bot. It
// returns a view after that.
func (g *Game) Step() wire.View {
	g.Client.t.Helper()
	view := g.View(Spectator, "")
	if view.Phase == engine.PhaseFinished {
		return view
	}
	require.NotNil(g.Client.t, view.Turn, "the game is waiting")
	if g.Tokens[*view.Turn] == "" {
		return g.Await(view.Version)
	}
	legal := Read[List[replay.Move]](g.Get(*view.Turn, "/legal-moves?limit=1"), http.StatusOK)
	return g.Move(*view.Turn, legal.Data[0])
}

// Await returns the spectator's view once the game is past a version.
func (g *Game) Await(version int) wire.View {
	g.Client.t.Helper()
	return g.View(Spectator, "wait=60&after_version="+strconv.Itoa(version))
}

// PlayOut steps to the end of the game, and returns its record.
func (g *Game) PlayOut() replay.Record {
	g.Client.t.Helper()
	for g.Step().Phase != engine.PhaseFinished {
		continue
	}
	return Read[replay.Record](g.Client.Get("/replays/"+g.ID, ""), http.StatusOK)
}
