package load

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/internal/jsonio"
)

const gamesPath = "/api/v1/games"

// game is a script being played on a server.
type game struct {
	script *Script
	path   string
	tokens []string
	seq    int
}

func createGame(c *conn, script *Script) (*game, error) {
	path, tokens, err := create(c, request{path: gamesPath, body: script.Create})
	return &game{script: script, path: path, tokens: tokens}, err
}

func create(c *conn, newGame request) (path string, tokens []string, err error) {
	body, err := c.expect(http.StatusCreated, newGame)
	if err != nil {
		return "", nil, err
	}
	var created struct {
		ID     string   `json:"id"`
		Tokens []string `json:"tokens"`
	}
	err = json.Unmarshal(body, &created)
	return gamesPath + "/" + created.ID, created.Tokens, err
}

// createWithBots asks for a game with people in the first seats, and strong bots in the rest.
func (r *run) createWithBots(people int) request {
	seats := make([]map[string]string, r.Rules.Seats())
	for seat := range seats {
		if seats[seat] = map[string]string{}; seat >= people {
			seats[seat]["bot"] = "strong"
		}
	}
	return request{path: gamesPath, body: jsonio.Bytes(map[string]any{"rules": r.Rules.Name(), "seats": seats})}
}

func (g *game) isOver() bool { return g.seq == len(g.script.Moves) }

func (g *game) nextMove() request {
	return request{path: g.path + "/moves", token: g.tokens[g.script.Record.Moves[g.seq].Seat], body: g.script.Moves[g.seq]}
}

// move makes the next move, and checks that the answer shows it made.
func (g *game) move(c *conn) error {
	view, err := c.expect(http.StatusOK, g.nextMove())
	if err != nil {
		return err
	}
	g.seq++
	_, rest, _ := bytes.Cut(view, []byte(`"seq":`))
	if seq, _, _ := bytes.Cut(rest, []byte(",")); string(seq) != strconv.Itoa(g.seq) {
		return fmt.Errorf("%s is at seq %.10s after %d moves", g.path, seq, g.seq)
	}
	return nil
}

// player plays one game after another, and takes its connections in turn.
type player struct {
	conns   []*conn
	scripts []*Script
	first   int // where it starts in scripts
	game    *game

	games, moves int
}

// newPlayers returns one player for each of the run's connections. servers gives
// the addresses to which each connects.
func (r *run) newPlayers(ctx context.Context, servers func(player int) []string) []*player {
	players := make([]*player, r.Connections)
	for i := range players {
		players[i] = &player{scripts: r.scripts, first: i * len(r.scripts) / len(players)}
		for _, addr := range servers(i) {
			players[i].conns = append(players[i].conns, newConn(ctx, addr))
		}
	}
	return players
}

func (r *run) playersOf(ctx context.Context, server *process) []*player {
	return r.newPlayers(ctx, func(int) []string { return []string{server.addr} })
}

// step makes a move, or else the next game, which takes time but is not counted.
func (p *player) step() (counts bool, err error) {
	c := p.conns[(p.first+p.games+p.moves)%len(p.conns)]
	if p.game == nil || p.game.isOver() {
		p.game, err = createGame(c, p.scripts[(p.first+p.games)%len(p.scripts)])
		p.games++
		return false, err
	}
	p.moves++
	return true, p.game.move(c)
}

// finish plays the present game to its end.
func (p *player) finish() (err error) {
	for err == nil && p.game != nil && !p.game.isOver() {
		_, err = p.step()
	}
	return err
}
