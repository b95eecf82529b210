package apitest

import (
	"net/http"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/wire"
)

// Seek makes a seek that must succeed.
func (c *Client) Seek(player wire.SignedIn, body any) wire.Seek {
	c.t.Helper()
	return Read[wire.Seek](c.Post("/seeks", player.Token, body), http.StatusCreated)
}

// Match has players seek in turn, and returns the game in which the last one's seek seats them all.
func (c *Client) Match(pool string, players ...wire.SignedIn) *Game {
	c.t.Helper()
	var last wire.Seek
	for _, player := range players {
		last = c.Seek(player, map[string]any{"pool": pool})
	}
	require.NotNil(c.t, last.GameID, "the players were not matched")
	game := c.GameOf(*last.GameID, players...)
	require.NotContains(c.t, game.Tokens, "")
	return game
}

// GameOf returns a game whose seats are played with the tokens of their players.
func (c *Client) GameOf(id string, players ...wire.SignedIn) *Game {
	c.t.Helper()
	game := &Game{Client: c, ID: id}
	seats := game.View(Spectator, "").Seats
	game.Tokens = make([]string, len(seats))
	for i, seat := range seats {
		for _, player := range players {
			if seat.PlayerID != nil && *seat.PlayerID == player.Player.ID {
				game.Tokens[i] = player.Token
			}
		}
	}
	return game
}
