package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestPlayingOnlineChangesTheProfileAndTheLeaderboard(t *testing.T) {
	server := serve(t)
	ann, bo, cy := server.Account("Ann"), server.Account(markup), server.Account("张伟")
	p := signedIn(t, server.URL, "Ann")
	p.visit("#/")
	p.click("#online-one-deck")
	p.sees("#seekers", "1 player is waiting")
	server.Seek(bo, object{"pool": "one-deck"})
	server.Seek(cy, object{"pool": "one-deck"})
	p.until(`$('#hand .card')`)
	assert.False(t, eval[bool](p, `Boolean($('#hint')?.offsetParent)`), "a rated game has no hints")
	server.GameOf(strings.TrimPrefix(eval[string](p, `location.hash`), "#/games/"), ann, bo, cy).PlayOut()
	p.find("#result")

	rating := strconv.Itoa(p.player().Ratings["one-deck"].Rating)
	require.NotEqual(t, "1500", rating)
	p.sees("#result .own .rated", rating)
	p.click("#seek-again")
	p.sees(".seeking", rating)
	p.visit("#/me")
	p.sees(".rating", rating+"?")
	assert.Equal(t, "The rating went from 1500 to "+rating+" in 1 game", await[string](p, `$('.rating-graph svg')?.ariaLabel`))

	phone := newTab(t, server.URL)
	phone.holdPhone(360, 640)
	phone.speak("zh-CN")
	phone.open("#/ranking")
	phone.choose("#pool", "one-deck")
	phone.sees("#leaderboard", markup)
	assert.Equal(t, 360, eval[int](phone, `document.documentElement.scrollWidth`))
	phone.click(fmt.Sprintf("#leaderboard a[href$=%q]", ann.Player.ID))
	phone.sees("#profile", "1 局积分赛")
	assert.False(t, eval[bool](phone, `Boolean($('#delete-me'))`))
}

func TestWhoeverWaitsAloneIsOfferedBots(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	p.open("#/online/two-deck")
	p.sees("#seekers", "1 player")
	p.click("#cancel")
	p.until(`performance.getEntriesByType('resource').some(({name}) => /seeks\/\w+$/.test(name))`)
	other := server.Guest("")
	seek := server.Seek(other, object{"pool": "two-deck"})
	assert.Equal(t, 1, seek.Waiting, "leaving the screen gave the seek up")
	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/seeks/" + seek.ID, Token: other.Token}).Expect(http.StatusNoContent)

	p.click("#online-two-deck")
	p.sees(".seeking", "A guest’s games are not rated")
	eval[bool](p, `((now) => (Date.now = () => now() + 15000))(Date.now) && true`)
	p.click("#take-bots")
	p.until(`cards('#hand').length >= 25`)
}

func TestAClubIsMadeSharedAndRanked(t *testing.T) {
	server := serve(t)
	host := newTab(t, server.URL)
	host.open("#/ranking")
	host.click("#new-club")
	host.enter("#club-name", "周四 & "+markup)
	host.click("#make-club")
	host.sees("h1", "周四 & "+markup)
	link, err := url.Parse(await[string](host, `$('#link')?.value`))
	require.NoError(t, err)
	host.click("#new-table")
	host.click("#game-one-deck")
	host.enter("#name", "Host")
	host.click("#create")
	game, _ := host.game(server.Client)

	member := newTab(t, server.URL)
	member.holdPhone(360, 640)
	member.speak("zh-CN")
	route := "#" + link.EscapedFragment()
	member.open(route)
	member.click("#club-games a")
	member.enter("#name", "小李")
	member.click("#join")
	member.find("#leave")
	joined, _ := member.game(server.Client)
	third := server.Account("Cy")
	game.Tokens[1] = joined.Tokens[1]
	game.Tokens[2] = apitest.Read[wire.Joined](server.Post("/games/"+game.ID+"/join", third.Token, nil), http.StatusOK).Token
	game.PlayOut()

	member.visit(route)
	for _, name := range []string{"Host", "小李", "Cy"} {
		member.sees("#leaderboard", name)
	}
	assert.Equal(t, 360, eval[int](member, `document.documentElement.scrollWidth`))
	member.choose("#filter-variant", "wild")
	member.until(`$('#leaderboard .empty')`)
	member.choose("#filter-variant", "plain")
	member.sees("#leaderboard", "Host")
	eval[bool](member, `Object.assign($('#to'), {value: '2020-01-01'}).dispatchEvent(new Event('change', {bubbles: true}))`)
	member.until(`$('#leaderboard .empty')`)
	member.visit("#/ranking")
	member.sees("#club-list", "周四")
}
