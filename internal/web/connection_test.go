package web_test

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestAReloadAndARestartLoseNothing(t *testing.T) {
	db := testdb.New(t)
	server := serveOn(t, db)
	game := server.Create(setDeal(object{"seats": []object{{"name": "Ann"}, {"bot": "easy"}, {"bot": "easy"}}}))
	p := newTab(t, server.URL)
	p.sit(game, 0)
	p.move(game, 0)
	p.reaches(game.View(0, "until=my_turn&wait=60").Seq)
	const shown = `cards('.felt').join() + $$('.seat').map((seat) => seat.innerText)`
	before := eval[string](p, shown)

	p.do(chromedp.Reload())
	p.until(shown+` === %s`, before)
	p.click("nav a")
	p.click("#own-games a")
	p.until(shown+` === %s`, before)
	p.move(game, 0)

	p.expectFailedRequests()
	server.Kill()
	p.sees("#connection", "Reconnecting")
	game = game.Via(serveOn(t, db, "--addr", server.Addr()).Client)
	p.until(`$('#connection').innerText === ''`)
	for p.move(game, 0) {
		continue
	}
	p.find("#rematch")
}

func TestLostAnswersAndRateLimits(t *testing.T) {
	server := serve(t)
	var tries, creations atomic.Int32
	var down atomic.Bool
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		try := int32(0)
		if strings.HasSuffix(r.URL.Path, "/moves") {
			try = tries.Add(1)
		}
		switch creating := r.Method == http.MethodPost && r.URL.Path == "/api/v1/games"; {
		case down.Load():
			http.Error(w, "<h1>down for now</h1>", http.StatusInternalServerError)
		case try == 1:
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		case try == 2, creating && creations.Add(1) == 1:
			forward.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
		default:
			forward.ServeHTTP(w, r)
		}
	}))
	p.expectFailedRequests()

	p.open("#/new")
	p.click("#create")
	p.find("#fill")
	assert.EqualValues(t, 2, creations.Load())
	assert.Equal(t, 1, eval[int](p, `(await (await fetch('api/v1/games')).json()).data.length`), "the retry made no second table")

	game := server.Create(setDeal(nil))
	p.sit(game, 0)
	p.press("4")
	p.click("#play")
	p.reaches(1)
	game.Move(1, object{"action": "play", "cards": "5"})
	game.Move(2, object{"action": "pass"})
	p.find("#pass")
	assert.EqualValues(t, 3, tries.Load())
	assert.Len(t, movesOf(game), 3)
	assert.Empty(t, eval[string](p, `$('#toasts').innerText`))

	down.Store(true)
	p.click("#pass")
	p.sees("#toasts", "The server does not answer")
	down.Store(false)
	p.click("#pass")
	p.reaches(4)
}

func TestALateAnswerKeepsTheCardsSelectedSince(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(nil))
	game.Move(0, object{"action": "play", "cards": "4"})
	release := make(chan struct{})
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if r.Method != http.MethodPost || !strings.HasSuffix(r.URL.Path, "/moves") {
			forward.ServeHTTP(w, r)
			return
		}
		held := httptest.NewRecorder()
		forward.ServeHTTP(held, r)
		select {
		case <-release:
			maps.Copy(w.Header(), held.Header())
			_, _ = held.Body.WriteTo(w)
		case <-r.Context().Done():
		}
	}))
	p.sit(game, 1)
	p.click("#pass")
	p.reaches(2)
	game.Move(2, object{"action": "pass"})
	game.Move(0, object{"action": "play", "cards": "5"})
	p.reaches(4)
	p.press("9")
	p.sees("#status", "9")
	close(release)
	p.until(`$('#pass')?.disabled === false`)
	assert.Len(t, p.selection(), 1)
}
