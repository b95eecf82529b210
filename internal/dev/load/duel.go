package load

import (
	"context"
	"net/http"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/internal/jsonio"
)

const duelists = 8

func (r *run) measureDuel(ctx context.Context) ([]Figure, error) {
	server, err := r.startServer(ctx, filepath.Join(r.folder, "games.db"))
	if err != nil {
		return nil, err
	}
	defer server.stop()
	var moves atomic.Int64
	clients := make([]*duelist, duelists)
	for i := range clients {
		clients[i] = &duelist{conn: newConn(ctx, server.addr), moves: &moves}
	}

	began := time.Now()
	if err := each(slices.Collect(slices.Chunk(clients, 2)), func(_ int, pair []*duelist) error { return r.playPlainGames(pair, began.Add(r.Duration)) }); err != nil {
		return nil, err
	}
	plainMoves := moves.Swap(0)
	plainRate := float64(plainMoves) / time.Since(began).Seconds()

	began = time.Now()
	games, err := r.playDuel(clients)
	took := time.Since(began).Seconds()
	return []Figure{
		count("games", games), count("moves in a game", int(moves.Load())/max(1, games)), {Name: "seconds", Value: took},
		compare("moves a second", float64(moves.Load())/took, plainRate),
		{Name: "server's CPU for a move, µs", Value: microsEach(server.stop(), int(plainMoves+moves.Load()))},
	}, err
}

// playDuel returns how many games the final standings count.
func (r *run) playDuel(clients []*duelist) (games int, err error) {
	var made struct {
		ID        string   `json:"id"`
		Organiser string   `json:"organiser_token"`
		Tokens    []string `json:"tokens"`
	}
	body := map[string]any{
		"format": "duel", "rules": r.Rules.Name(), "boards": r.Boards, "entrants": slices.Repeat([]map[string]string{{"name": "client"}}, len(clients)),
	}
	if err := clients[0].read(http.StatusCreated, request{path: "/api/v1/tournaments", body: jsonio.Bytes(body)}, &made); err != nil {
		return 0, err
	}
	path := "/api/v1/tournaments/" + made.ID
	if _, err := clients[0].expect(http.StatusOK, request{path: path + "/start", token: made.Organiser, body: []byte("{}")}); err != nil {
		return 0, err
	}
	if err := each(clients, func(i int, client *duelist) error { return client.enter(path, made.Tokens[i]) }); err != nil {
		return 0, err
	}
	var final duelState
	err = clients[0].read(http.StatusOK, request{path: path}, &final)
	for _, row := range final.Standings {
		games += row.Games
	}
	return games / 2, err
}

// playPlainGames has two clients play games like a duel's, but made by POST /games.
func (r *run) playPlainGames(pair []*duelist, until time.Time) error {
	for seed := 0; seed == 0 || time.Now().Before(until); seed++ {
		body := map[string]any{"rules": r.Rules.Name(), "seed": seed, "landlord": 0, "bid": 1, "turn_seconds": 30}
		path, tokens, err := create(pair[0].conn, request{path: gamesPath, body: jsonio.Bytes(body)})
		if err != nil {
			return err
		}
		if err := together(func() error { return pair[0].play(path, tokens[:1]) }, func() error { return pair[1].play(path, tokens[1:]) }); err != nil {
			return err
		}
	}
	return nil
}

type duelState struct {
	State     string `json:"state"`
	Standings []struct {
		Games int `json:"games"`
	} `json:"standings"`
}

// duelist makes the first legal move at once.
type duelist struct {
	*conn
	moves *atomic.Int64
}

func (d *duelist) read(status int, r request, into any) error {
	body, err := d.expect(status, r)
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}

// enter plays an entrant's games until the tournament is over.
func (d *duelist) enter(path, token string) (err error) {
	for tournament := (duelState{}); err == nil && tournament.State != "finished"; {
		ask := request{path: path + "/next?wait=10", token: token}
		var got reply
		var next struct {
			GameID string   `json:"game_id"`
			Tokens []string `json:"tokens"`
		}
		switch got, err = d.do(ask); {
		case err != nil:
		case got.status == http.StatusNoContent:
			err = d.read(http.StatusOK, request{path: path}, &tournament)
		case got.status != http.StatusOK || json.Unmarshal(got.body, &next) != nil:
			err = got.unexpected(ask)
		default:
			err = d.play(gamesPath+"/"+next.GameID, slices.DeleteFunc(next.Tokens, func(token string) bool { return token == "" }))
		}
	}
	return err
}

// play takes its seats in turn. With one seat, a move also waits for the next turn.
func (d *duelist) play(path string, tokens []string) error {
	const myTurn = "?wait=10&until=my_turn&include=legal_moves"
	for turn, ask := 0, (request{path: path + myTurn, token: tokens[0]}); ; {
		var view struct {
			Phase      string           `json:"phase"`
			LegalMoves []jsontext.Value `json:"legal_moves"`
		}
		if err := d.read(http.StatusOK, ask, &view); err != nil || view.Phase == "finished" {
			return err
		}
		if len(view.LegalMoves) == 0 {
			ask = request{path: path + myTurn, token: tokens[turn%len(tokens)]}
			continue
		}
		ask = request{path: path + "/moves", token: tokens[turn%len(tokens)], body: view.LegalMoves[0]}
		if turn++; len(tokens) == 1 {
			ask.path += myTurn
		}
		d.moves.Add(1)
	}
}
