package load

import (
	"context"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	movers, botPlayers = 8, 4
	// playEvery and askEvery keep the bystanders well within their own limits.
	playEvery, askEvery = 100 * time.Millisecond, 250 * time.Millisecond
)

// bystanders are ordinary clients, each with an address of its own.
type bystanders struct{ movers, botPlayers, askers []client }

// waits is how long the bystanders waited.
type waits struct{ moves, replies, statistics timing }

func (r *run) newBystanders(ctx context.Context, server *outside) *bystanders {
	b := &bystanders{}
	for i := range movers {
		mover := &player{conns: []*conn{server.connect(ctx, server.newClient())}, scripts: r.scripts, first: i * len(r.scripts) / movers}
		b.movers = append(b.movers, &paced{client: mover, ctx: ctx, rest: playEvery})
	}
	for range botPlayers {
		opponent := &botPlayer{server: server, conn: server.connect(ctx, ""), newGame: r.createWithBots(1)}
		b.botPlayers = append(b.botPlayers, &paced{client: opponent, ctx: ctx, rest: playEvery})
	}
	asker := &repeater{conn: server.connect(ctx, server.newClient()), next: func(int) request { return request{path: "/api/v1/stats?source=all"} }}
	b.askers = []client{&paced{client: asker, ctx: ctx, rest: askEvery}}
	return b
}

func (b *bystanders) measure(into *waits, duration time.Duration) error {
	return together(
		func() error { return driving(b.movers)(&into.moves, duration) },
		func() error { return driving(b.botPlayers)(&into.replies, duration) },
		func() error { return driving(b.askers)(&into.statistics, duration) },
	)
}

// paced is a client that rests before each request, in a step that does not count.
type paced struct {
	client
	ctx    context.Context
	rest   time.Duration
	rested bool
}

func (p *paced) step() (bool, error) {
	if p.rested = !p.rested; p.rested {
		pause(p.ctx, p.rest)
		return false, nil
	}
	return p.client.step()
}

// botPlayer plays one game after another against strong bots. What counts is the
// time from its move until all of them have replied.
type botPlayer struct {
	server  *outside
	conn    *conn
	newGame request

	path, token string
	legal       []jsontext.Value // empty once the game is over
}

const untilMyTurn = "?until=my_turn&wait=60&include=legal_moves"

func (p *botPlayer) step() (counts bool, err error) {
	if len(p.legal) == 0 {
		return false, p.sitDown()
	}
	return true, p.awaitTurn(request{path: p.path + "/moves" + untilMyTurn, token: p.token, body: p.legal[0]})
}

// sitDown takes a new address, since games that nobody bids for end faster than one client may make them.
func (p *botPlayer) sitDown() error {
	p.conn.from = p.server.newClient()
	path, tokens, err := create(p.conn, p.newGame)
	if err != nil {
		return err
	}
	p.path, p.token = path, tokens[0]
	return p.awaitTurn(request{path: p.path + untilMyTurn, token: p.token})
}

func (p *botPlayer) awaitTurn(r request) error {
	body, err := p.conn.expect(http.StatusOK, r)
	if err != nil {
		return err
	}
	var view struct {
		LegalMoves []jsontext.Value `json:"legal_moves"`
	}
	err = json.Unmarshal(body, &view)
	p.legal = view.LegalMoves
	return err
}
