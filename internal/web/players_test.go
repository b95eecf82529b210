package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// player returns whom the tab's cookie stands for.
func (p *tab) player() wire.Account {
	p.t.Helper()
	p.until(`$('#account')`)
	return eval[wire.Account](p, `await (await fetch('api/v1/me')).json()`)
}

func (p *tab) signIn(name, password string) {
	p.t.Helper()
	p.open("#/me")
	p.enter("#account-name", name)
	p.enter("#password", password)
	p.click("#sign-in")
}

// signedIn is a new browser in which an account has signed in.
func signedIn(t *testing.T, url, name string) *tab {
	p := newTab(t, url)
	p.signIn(name, apitest.Password)
	p.find("#sign-out")
	return p
}

func TestAGuestBecomesAnAccountAndPlaysOnAtAnotherDevice(t *testing.T) {
	server := serve(t)
	desk := newTab(t, server.URL)
	desk.hurryBots()
	guest := desk.player()
	assert.True(t, guest.Guest)
	assert.NotContains(t, eval[string](desk, `document.cookie + JSON.stringify(localStorage)`), "ddz_")
	desk.click("#play-one-deck")
	game, seat := desk.game(server.Client)
	desk.visit("#/me")
	desk.enter("#new-name", markup)
	desk.enter("#new-password", apitest.Password)
	desk.click("#sign-up")
	desk.sees("#account", markup)
	assert.Equal(t, guest.ID, desk.player().ID)

	phone := newTab(t, server.URL)
	phone.holdPhone(360, 640)
	phone.speak("zh-CN")
	phone.expectFailedRequests()
	phone.signIn(markup, "not the password")
	phone.sees(".problem", "密码")
	phone.enter("#password", apitest.Password)
	phone.click("#sign-in")
	phone.sees("#devices", "本机")
	assert.Equal(t, 360, eval[int](phone, `document.documentElement.scrollWidth`))
	phone.click("#inbox a")
	require.True(t, phone.move(game, seat))
}

func TestSeatsFromBeforeThereWerePlayersBecomeTheGuests(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "seats": []object{{}, {"name": "Invited"}, {}}})
	game.PlayOut()
	p := newTab(t, server.URL)
	p.do(chromedp.Navigate(server.URL + "/assets/icon.svg"))
	eval[bool](p, `localStorage.setItem(%s, JSON.stringify({token: %s, seat: 1, touched: 1})) ?? true`, "doudizhu.game."+game.ID, game.Tokens[1])
	p.open("")
	guest := p.player()
	assert.Equal(t, &guest.ID, game.View(apitest.Spectator, "").Seats[1].PlayerID)

	eval[bool](p, `localStorage.clear() ?? true`)
	p.open("")
	p.sees("#own-games", "Invited")
	p.visit("#/replays")
	p.sees("#replays", "Invited")
	p.visit("#/stats")
	p.until(`$$('#players tr').length > 1`)
	p.visit("#/me")
	assert.Contains(t, await[string](p, `$('#download') && await (await fetch($('#download').href)).text()`), game.ID)
}

func TestAnInvitationInTwoTabsTakesOneSeat(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "seats": []object{{"name": "Ann"}, {"open": true}, {"open": true}}})
	first := newTab(t, server.URL)
	first.toFront()
	first.open("#/games/" + game.ID)
	first.find("#join")
	second := first.beside()
	second.open("#/games/" + game.ID)
	second.click("#join")
	second.find("#leave")
	eval[bool](first, `await (await import('/assets/js/lobby/start.js')).join(%s) ?? true`, game.ID)
	first.toFront()
	first.find("#leave")
	assert.True(t, game.View(apitest.Spectator, "").Seats[2].Open)
}

func TestAnAccountIsLookedAfterOnItsProfile(t *testing.T) {
	server := serve(t)
	ann := server.Account("Ann")
	p := signedIn(t, server.URL, "Ann")
	p.click("#new-token")
	p.enter("#token-label", markup)
	p.click("#make-token")
	token := await[string](p, `$('#link')?.value`)
	server.Get("/me", token).Expect(http.StatusOK)
	p.click("dialog .close")
	p.sees("#devices", markup)
	eval[bool](p, `$$('#devices li').find((row) => row.innerText.includes(%s)).querySelector('button').click() ?? true`, markup)
	p.until(`$$('#devices li').length === 2`)
	server.Get("/me", token).Refused(problem.Unauthorized)

	p.click("#rename")
	p.enter("#new-name", "Anna")
	p.click("#save")
	p.sees("#profile h1", "Anna")
	password := strings.ToUpper(apitest.Password)
	p.click("#change-password")
	p.enter("#password", apitest.Password)
	p.enter("#new-password", password)
	p.click("#save")
	p.until(`!$('dialog') && $$('#devices li').length === 1`)
	server.Get("/me", ann.Token).Refused(problem.Unauthorized)

	p.click("#sign-out")
	p.find("#sign-up")
	assert.True(t, p.player().Guest)
	p.signIn("anna", password)
	p.find("#sign-out")
	p.click("#delete-me")
	p.click("#really-delete")
	p.find("#sign-up")
	server.Get("/players/"+ann.Player.ID, "").Refused(problem.NotFound)
}

func TestANoticeGoesWhenItsTurnOrItsGameIsPlayedElsewhere(t *testing.T) {
	server := serve(t)
	bo := server.Account("Bo")
	p := signedIn(t, server.URL, "Bo")
	p.visit("#/endgames")
	game := server.Created(server.Post("/games", bo.Token, setDeal(object{"seats": []object{{"me": true}, {}, {}}})))
	p.sees("#inbox", "Your turn")
	game.Step()
	p.until(`$('#inbox a')?.textContent.includes('Your turn') === false`)
	game.PlayOut()
	p.until(`!$('#inbox a')`)
}

func TestAPlayerIsToldOfTheirTurnAndOfARematchWhereverTheyAre(t *testing.T) {
	server := serve(t)
	bo := server.Account("Bo")
	p := signedIn(t, server.URL, "Bo")
	p.visit("#/endgames")
	game := server.Created(server.Post("/games", bo.Token, setDeal(object{"seats": []object{{"name": markup}, {"me": true}, {}}})))
	p.until(`$('#inbox a')?.hash === %s`, "#/games/"+game.ID)
	game.Step()
	p.sees("#inbox", "Your turn")
	p.click("#inbox button")
	p.until(`!$('#inbox a')`)

	game.PlayOut()
	game.Post(0, "/rematch", nil).Expect(http.StatusOK)
	p.sees("#inbox", markup+" asks for a rematch")
	p.click("#inbox a")
	p.sees(".waiting", "Accept")
	assert.False(t, eval[bool](p, `Boolean($('#inbox a'))`), "the table on the screen needs no notice")
}
