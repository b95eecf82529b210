package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

type object = map[string]any

const markup = `<img src=x onerror=alert(1)>`

// setDeal is a one-deck game in which seat 0 is the landlord, and holds 333 4 556677 TJQKA 22 2 BR.
func setDeal(extra object) object {
	body := object{"rules": "one-deck", "deal": object{
		"hands": []string{"3334556677TJQKA22", "344455667788889TT", "999TJJJQQQKKKAAA2"}, "kitty": "2BR", "landlord": 0, "bid": 2,
	}}
	for name, value := range extra {
		body[name] = value
	}
	return body
}

// winBySpring has the landlord of [setDeal] play the whole hand, with one rocket, while the farmers pass.
func winBySpring(game *apitest.Game) {
	for _, cards := range []string{"556677", "TJQKA", "3334", "BR"} {
		game.Move(0, object{"action": "play", "cards": cards})
		game.Move(1, object{"action": "pass"})
		game.Move(2, object{"action": "pass"})
	}
	game.Move(0, object{"action": "play", "cards": "222"})
}

// sit opens a table with the token of a seat, as if this browser had joined it.
func (p *tab) sit(game *apitest.Game, seat int) {
	p.t.Helper()
	p.open("#/nowhere")
	p.changeSeat(game, seat)
}

// changeSeat is [tab.sit] on the page that is loaded, which is much quicker. It must be at another route.
func (p *tab) changeSeat(game *apitest.Game, seat int) {
	p.t.Helper()
	eval[bool](p, `localStorage.setItem(%s, JSON.stringify({token: %s})) ?? true`, "doudizhu.game."+game.ID, game.Tokens[seat])
	p.visit("#/games/" + game.ID)
	p.until(`$('#hand .card, #result, #leave')`)
}

// hurryBots opens the lobby, with bots set to move at once.
func (p *tab) hurryBots() {
	p.t.Helper()
	p.open("")
	p.click("#settings")
	p.choose("#pace", "0")
	p.click("dialog .close")
}

// game returns the game that the tab sits at, with its seat.
func (p *tab) game(client *apitest.Client) (*apitest.Game, int) {
	p.t.Helper()
	held := await[struct {
		ID, Token string
		Seat      int
	}](p, `$('#hand') && ((id) => ({id, ...JSON.parse(localStorage['doudizhu.game.' + id])}))(location.hash.split('/')[2])`)
	game := &apitest.Game{Client: client, ID: held.ID, Tokens: make([]string, 4)}
	game.Tokens[held.Seat] = held.Token
	return game, held.Seat
}

func card(index int) string { return fmt.Sprintf("#card-%d", index) }

func (p *tab) hand() []int { return eval[[]int](p, `cards('#hand')`) }

func (p *tab) selection() []int {
	return eval[[]int](p, `$$('#hand [aria-selected=true]').map((card) => Number(card.dataset.card))`)
}

// worded is the reason of a hint or a fault as the page words it.
func (p *tab) worded(reason any) string {
	return eval[string](p, `(await import('/assets/js/lib/i18n.js')).sentenceText((%s).text, (%s).params)`, reason, reason)
}

func (p *tab) reaches(seq int) {
	p.t.Helper()
	p.until(`Number($('.felt')?.dataset.seq) >= %s`, seq)
}

// move makes, by clicking its cards and its button, the move that the server suggests. It
// returns false once the game is over.
func (p *tab) move(game *apitest.Game, seat int) bool {
	p.t.Helper()
	view := game.View(seat, "until=my_turn&wait=60")
	if view.Result != nil {
		return false
	}
	p.reaches(view.Seq)
	require.Equal(p.t, view.You.Hand, p.hand())
	move := apitest.Read[apitest.List[wire.Hint]](game.Get(seat, "/hint"), http.StatusOK).Data[0]
	p.enterMove(move.Move)
	p.reaches(view.Seq + 1)
	made := movesOf(game)[view.Seq]
	require.Equal(p.t, []any{move.Action, move.Bid, move.Cards}, []any{made.Action, made.Bid, made.Cards})
	return true
}

// enterMove clicks a move's cards, and then its button.
func (p *tab) enterMove(move replay.Move) {
	p.t.Helper()
	for _, index := range move.Cards {
		p.click(card(index))
	}
	control := "#" + string(move.Action)
	if move.Bid > 0 {
		control += "-" + strconv.Itoa(move.Bid)
	}
	p.click(control)
}

func movesOf(game *apitest.Game) []replay.Move {
	return apitest.Read[apitest.List[replay.Move]](game.Get(apitest.Spectator, "/moves"), http.StatusOK).Data
}

// between returns the address of a proxy to the server, whose requests go through meddle.
func between(t *testing.T, server *apitest.Process, meddle func(http.ResponseWriter, *http.Request, http.Handler)) string {
	target, err := url.Parse(server.URL)
	require.NoError(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { meddle(w, r, forward) }))
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	return proxy.URL
}
