package apitest

import (
	"fmt"
	"net/http"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Tournament is a tournament on a server, with the tokens that the test holds.
type Tournament struct {
	Client    *Client
	ID        string
	Organiser string
	Tokens    []string // by entrant; "" for a bot
}

// Organise makes a tournament from a body for POST /tournaments. token may be "".
func (c *Client) Organise(token string, body any) *Tournament {
	c.t.Helper()
	created := Read[wire.CreatedTournament](c.Post("/tournaments", token, body), http.StatusCreated)
	return &Tournament{Client: c, ID: created.ID, Organiser: created.OrganiserToken, Tokens: orEmpty(created.Tokens)}
}

func orEmpty(given []*string) []string {
	tokens := make([]string, len(given))
	for i, token := range given {
		if token != nil {
			tokens[i] = *token
		}
	}
	return tokens
}

// Via returns the same tournament on another server.
func (t *Tournament) Via(client *Client) *Tournament {
	return &Tournament{Client: client, ID: t.ID, Organiser: t.Organiser, Tokens: t.Tokens}
}

// Get asks for a path under the tournament's, such as "/next" or "?format=csv".
func (t *Tournament) Get(token, path string) *Response {
	t.Client.t.Helper()
	return t.Client.Get("/tournaments/"+t.ID+path, token)
}

// Post is [Tournament.Get] with a body.
func (t *Tournament) Post(token, path string, body any) *Response {
	t.Client.t.Helper()
	return t.Client.Post("/tournaments/"+t.ID+path, token, body)
}

// Start starts the tournament, and returns it.
func (t *Tournament) Start() *Tournament {
	t.Client.t.Helper()
	t.Post(t.Organiser, "/start", nil).Expect(http.StatusOK)
	return t
}

// View returns the tournament as the holder of a token sees it.
func (t *Tournament) View(token string) wire.Tournament {
	t.Client.t.Helper()
	return Read[wire.Tournament](t.Get(token, ""), http.StatusOK)
}

// Playings returns those of a board.
func (t *Tournament) Playings(token string, board int) []wire.Playing {
	t.Client.t.Helper()
	return Read[List[wire.Playing]](t.Get(token, fmt.Sprint("/boards/", board)), http.StatusOK).Data
}

// Next returns an entrant's game with the tokens of their seats, or nil.
func (t *Tournament) Next(token string) *Game {
	t.Client.t.Helper()
	response := t.Get(token, "/next")
	if response.Status == http.StatusNoContent {
		return nil
	}
	next := Read[wire.NextGame](response, http.StatusOK)
	return &Game{Client: t.Client, ID: next.GameID, Tokens: orEmpty(next.Tokens)}
}

// Tables returns the games that some entrants should play now, each with all their tokens for it.
func (t *Tournament) Tables(tokens ...string) (games []*Game) {
	t.Client.t.Helper()
	byID := map[string]*Game{}
	for _, token := range tokens {
		game := t.Next(token)
		if game == nil {
			continue
		}
		if byID[game.ID] == nil {
			byID[game.ID], games = game, append(games, game)
		}
		for seat, token := range game.Tokens {
			if token != "" {
				byID[game.ID].Tokens[seat] = token
			}
		}
	}
	return games
}

// PlayOut plays some entrants' games until they have none.
func (t *Tournament) PlayOut(tokens ...string) {
	t.Client.t.Helper()
	for games := t.Tables(tokens...); len(games) > 0; games = t.Tables(tokens...) {
		for _, game := range games {
			game.PlayAsSeats()
		}
	}
}

// AwaitEnd returns a spectator's view of the finished tournament.
func (t *Tournament) AwaitEnd() (view wire.Tournament) {
	t.Client.t.Helper()
	for view.State != "finished" {
		view = Read[wire.Tournament](t.Get("", fmt.Sprint("?wait=60&after_version=", view.Version)), http.StatusOK)
	}
	return view
}

// PlayAsSeats is [Game.PlayOut] for a game that only its seats may see. Each makes its largest
// play, or the highest bid, which keeps games short. It returns a seat's last view.
func (g *Game) PlayAsSeats() wire.View {
	g.Client.t.Helper()
	own := 0
	for g.Tokens[own] == "" {
		own++
	}
	view := g.View(own, "")
	for view.Phase != engine.PhaseFinished {
		if g.Tokens[*view.Turn] == "" {
			view = g.View(own, fmt.Sprint("wait=60&after_version=", view.Version))
			continue
		}
		var best replay.Move
		for i, move := range Read[List[replay.Move]](g.Get(*view.Turn, "/legal-moves"), http.StatusOK).Data {
			if i == 0 || len(move.Cards) > len(best.Cards) || move.Bid > best.Bid {
				best = move
			}
		}
		view = g.Move(*view.Turn, best)
	}
	return view
}
