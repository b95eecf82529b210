package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// serveOnFakeTime is for tests in which minutes must pass.
func serveOnFakeTime(t *testing.T) *apitest.Server {
	needChromium(t)
	return apitest.Start(t)
}

// amongFriends is [setDeal] as the page would make it for Ann, Bo and Cy.
func amongFriends() object {
	return setDeal(object{"away_seconds": 60, "seats": []object{{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}}})
}

func (p *tab) gameID() string { return eval[string](p, `location.hash.split('/')[2]`) }

func TestASeatThatIsAwayIsPlayedUntilItsPersonReturns(t *testing.T) {
	server := serveOnFakeTime(t)
	game := server.Create(amongFriends())
	ann, bo := newTab(t, server.URL), newTab(t, server.URL)
	bo.holdPhone(360, 640)
	bo.speak("zh-CN")
	bo.sit(game, 1)

	server.Clock.Advance(20 * time.Second)
	bo.sees(".seat.left", "离线")
	bo.sees("#absence", "Ann已离线")
	assert.Regexp(t, `(40|[1-3]?\d) 秒后`, bo.text("#absence"))
	assert.False(t, eval[bool](bo, `Boolean($('#stand-in'))`))
	server.Clock.Advance(40 * time.Second)
	game.Post(2, "/phrases", object{"phrase": "hurry"}).Expect(http.StatusOK) // a view, which tells the page the time
	bo.find("#stand-in")
	bo.click("#stand-in")
	bo.sees(".seat.left", "托管")
	server.Clock.Advance(time.Second)
	bo.find("#pass")

	ann.sit(game, 0)
	ann.sees("#toasts", "Welcome back")
	assert.False(t, game.View(apitest.Spectator, "").Seats[0].AutoPlay)
	bo.until(`!$('.seat.left').innerText.includes('离线')`)

	// Bo's page stays open, so it does not take his seat back unasked.
	server.Clock.Advance(5 * time.Minute)
	game.Post(2, "/phrases", object{"phrase": "hurry"}).Expect(http.StatusOK)
	ann.sees("#absence", "Bo is not moving.")
	ann.click("#stand-in")
	bo.find("#take-back")
	assert.True(t, game.View(apitest.Spectator, "").Seats[1].AutoPlay)
	bo.click("#take-back")
	ann.until(`!$('.seat.right').innerText.includes('Auto-play')`)

	bo.useTool("#leave-game")
	bo.sees("dialog", "输赢仍算你的")
	bo.click("#confirm-leave")
	ann.sees(".seat.right", "Away")
}

func TestATabThatIsShownAgainTakesItsSeatBack(t *testing.T) {
	server := serveOnFakeTime(t)
	game := server.Create(amongFriends())
	p := newTab(t, server.URL)
	p.toFront()
	p.sit(game, 1)
	other := p.beside()
	p.until(`document.hidden`)
	game.Post(1, "/leave", nil).Expect(http.StatusOK)
	p.until(`$('#take-back')`)
	assert.True(t, game.View(apitest.Spectator, "").Seats[1].AutoPlay, "a hidden tab reads the game, but nobody looks at it")
	p.toFront()
	p.until(`!$('#take-back')`)
	assert.False(t, game.View(apitest.Spectator, "").Seats[1].AutoPlay)

	p.click("#auto-play")
	p.until(`$('#auto-play').ariaPressed === 'true'`)
	other.toFront()
	p.until(`document.hidden`)
	p.toFront()
	game.Move(0, object{"action": "play", "cards": "4"})
	p.reaches(1)
	assert.True(t, game.View(apitest.Spectator, "").Seats[1].AutoPlay, "auto-play that was chosen stays on")
}

func TestASecondDeviceDoesEverythingWithoutASeatsToken(t *testing.T) {
	server := serveOnFakeTime(t)
	bo := server.Account("Bo")
	game := server.Create(setDeal(object{"away_seconds": 60, "seats": []object{{"name": "Ann"}, {"open": true}, {"name": "Cy"}}}))
	server.Post("/games/"+game.ID+"/join", bo.Token, nil).Expect(http.StatusOK)
	game.Tokens[1] = bo.Token
	own := func() wire.SeatView { return game.View(apitest.Spectator, "").Seats[1] }
	p := signedIn(t, server.URL, "Bo")
	p.visit("#/games/" + game.ID)

	game.Move(0, object{"action": "play", "cards": "4"})
	p.click("#hint")
	p.sees("#status", "1/")
	p.press("\x1b")
	p.move(game, 1)
	for _, on := range []bool{true, false} {
		p.click("#auto-play")
		p.until(`$('#auto-play').ariaPressed === %s`, fmt.Sprint(on))
		assert.Equal(t, on, own().AutoPlay)
	}
	p.click("#say")
	p.click("#say-oops")
	p.sees(".bubble", "Oops!")
	p.click("#leave-game")
	p.click("#confirm-leave")
	p.find("#new-table")
	assert.True(t, own().AutoPlay)
	p.visit("#/games/" + game.ID)
	p.sees("#toasts", "Welcome back")

	game.PlayOut()
	p.click("#review")
	p.sees(".seat.bottom", "Bo")
	p.visit("#/games/" + game.ID)
	p.click("#rematch")
	p.sees(".waiting", "Waiting for the others to accept")
	next := &apitest.Game{Client: server.Client, ID: p.gameID(), Tokens: game.Tokens}
	p.click("#free-0")
	p.sees(".waiting", "Waiting for 1 more player")
	p.click("#leave")
	p.find("#new-table")
	assert.True(t, next.View(apitest.Spectator, "").Seats[1].Open)
	p.visit("#/games/" + game.ID)
	p.sees("#result", "You have no seat in the next game.")
	assert.False(t, eval[bool](p, `Boolean($('#rematch'))`))
	assert.NotContains(t, eval[string](p, `JSON.stringify(localStorage)`), `token\"`)
}

func TestAcceptingOnTwoDevicesLeavesTheShuffleSound(t *testing.T) {
	server := serveOnFakeTime(t)
	bo := server.Account("Bo")
	game := server.Created(server.Post("/games", bo.Token, object{"rules": "one-deck", "seats": []object{{"me": true}, {}, {}}}))
	game.PlayOut()
	next := apitest.Read[wire.View](game.Post(0, "/rematch", object{"entropy": "from the first device"}), http.StatusOK)
	p := signedIn(t, server.URL, "Bo")
	p.visit("#/games/" + game.ID)
	p.sees("#next-game", "Go to the next game")
	// As a notice would that was shown before the first device accepted.
	eval[bool](p, `await (await import('/assets/js/lobby/start.js')).acceptRematch(%s) ?? true`, game.ID)
	p.find("#leave")
	for seat := 1; seat < 3; seat++ {
		game.Post(seat, "/rematch", nil).Expect(http.StatusOK)
	}
	(&apitest.Game{Client: server.Client, ID: next.ID, Tokens: game.Tokens}).PlayOut()
	p.click("#review")
	p.click("#check-shuffle")
	assert.Equal(t, "sound", await[string](p, `$('#check-verdict')?.className`))
}

func TestARematchGoesOnWithoutThoseWhoLeave(t *testing.T) {
	server := serveOnFakeTime(t)
	game := server.Create(amongFriends())
	game.PlayOut()
	ann, bo, stranger := newTab(t, server.URL), newTab(t, server.URL), newTab(t, server.URL)
	ann.holdPhone(360, 640)
	ann.speak("zh-CN")
	bo.holdPhone(360, 640)
	bo.expectFailedRequests()
	ann.sit(game, 0)
	bo.sit(game, 1)
	stranger.open("#/games/" + game.ID)

	bo.click("#say-after")
	bo.click("#say-one_more")
	ann.sees("#toasts", "Bo：再来一局？")
	ann.click("#rematch")
	bo.sees("#rematch-news", "Ann asks for a rematch.")
	ann.sees(".waiting", "Cy还没同意")
	ann.click("#say")
	ann.click("#say-hello")
	bo.sees("#toasts", "Ann: Hello!")
	bo.click("#decline")
	bo.sees("#rematch-news", "You have no seat in the next game.")
	assert.Empty(t, eval[string](bo, `$('#connection').innerText`))
	bo.sit(game, 1)
	bo.sees("#next-game", "Watch the next game")
	assert.False(t, eval[bool](bo, `Boolean($('#rematch'))`))

	ann.find("#fill")
	stranger.click("#next-game")
	stranger.click("#join")
	stranger.find("#leave")
	ann.click("#bot-2")
	for _, p := range []*tab{ann, stranger} {
		p.until(`cards('#hand').length === 17`)
	}
	dealt := (&apitest.Game{Client: server.Client, ID: ann.gameID()}).View(apitest.Spectator, "")
	assert.Equal(t, "easy", *dealt.Seats[2].Bot)
	assert.Equal(t, wire.Series{Scores: []int{0, 0, 0}}, dealt.Series)
}

func TestAPlayerWhoseSeatIsFreedWatches(t *testing.T) {
	server := serveOnFakeTime(t)
	game := server.Create(amongFriends())
	game.PlayOut()
	next := &apitest.Game{Client: server.Client, ID: apitest.Read[wire.View](game.Post(0, "/rematch", nil), http.StatusOK).ID, Tokens: game.Tokens}
	p := newTab(t, server.URL)
	p.expectFailedRequests()
	p.sit(next, 1)
	p.sees(".waiting", "Ann asks for a rematch.")
	next.Post(0, "/free-seat", object{"seat": 1}).Expect(http.StatusOK)
	p.sees("#toasts", "You no longer have a seat at this table.")
	p.find("#join")
}

func TestATableGoesFromTheLobbyWithItsHost(t *testing.T) {
	server := serveOnFakeTime(t)
	host, visitor := newTab(t, server.URL), newTab(t, server.URL)
	host.expectFailedRequests()
	listed := func() bool {
		return len(apitest.Read[apitest.List[wire.Summary]](server.Get("/games?open=true", ""), http.StatusOK).Data) > 0
	}
	host.open("#/new")
	host.click("#create")
	host.find("#leave")
	id := host.gameID()
	visitor.open("")
	visitor.find("#open-tables a")

	host.open("#/nowhere")
	require.Eventually(t, func() bool {
		server.Clock.Advance(5 * time.Second)
		return !listed()
	}, waitLimit, 50*time.Millisecond)
	host.visit("#/games/" + id)
	host.find("#leave")
	assert.True(t, listed())
	host.click("#leave")
	host.find("#new-table")
	visitor.open("")
	visitor.until(`$('#open-tables .empty') && !$('#open-tables').innerText.includes('Loading')`)
}

// crowding is [collisions] with what several people add to a table.
var crowding = strings.Replace(collisions, ".kitty,", "#absence:not(:empty), .kitty,", 1)

func TestPhrasesAndAbsencesFitEveryScreen(t *testing.T) {
	server := serveOnFakeTime(t)
	for _, size := range [][2]int64{{360, 640}, {640, 360}, {1280, 760}} {
		game := server.Create(object{"rules": "two-deck", "seed": "7", "turn_seconds": 600, "away_seconds": 60, "seats": slices.Repeat([]object{{"name": markup}}, 4)})
		own := *game.View(0, "").Turn
		game.Post((own+2)%4, "/phrases", object{"phrase": "oops"}).Expect(http.StatusOK)
		p := newTab(t, server.URL)
		p.holdPhone(size[0], size[1])
		p.sit(game, own)
		p.find("#bid-3")
		assert.False(t, eval[bool](p, `Boolean($('.bubble'))`), "what was said before the page opened")
		assert.Empty(t, eval[[]string](p, crowding), size)
		p.click("#bid-3")
		p.reaches(1)
		game.Step()

		server.Clock.Advance(20 * time.Second)
		p.until(`$$('.tag.away').length === 3`)
		p.sees("#absence", markup)
		assert.Empty(t, eval[[]string](p, crowding), size)
		p.click(card(p.hand()[0]))
		p.find("#clear")
		assert.NotContains(t, eval[[]string](p, crowding), "absence and clear", size)
		p.click("#say")
		p.click("#say-hurry")
		p.sees(".bubble", "Hurry up, please!")
		for offset := 1; offset < 4; offset++ {
			game.Post((own+offset)%4, "/phrases", object{"phrase": "well_played"}).Expect(http.StatusOK)
			assert.True(t, await[struct{ Fits bool }](p, `$$('.bubble[data-seat="' + %s + '"]').map((bubble) => bubble.getBoundingClientRect())
				.map((box) => ({fits: box.left >= 0 && box.top >= 0 && box.right <= innerWidth}))[0]`, (own+offset)%4).Fits, size)
		}
		assert.Empty(t, eval[[]string](p, unlabelled))
	}
}

func TestThePageHasWordsForEveryPhrase(t *testing.T) {
	server := serveOnFakeTime(t)
	p := newTab(t, server.URL)
	p.sit(server.Create(amongFriends()), 1)
	p.click("#say")
	assert.Equal(t, wire.Phrases, eval[[]string](p, `$$('.phrases button').map(({id}) => id.slice('say-'.length))`))
}
