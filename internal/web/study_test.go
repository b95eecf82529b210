package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestEndgames(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.open("#/endgames")
	p.enter("#hand-0", "3,k")
	p.enter("#hand-1", "5")
	p.press(kb.Enter)
	p.sees("#solution", "The landlord wins")
	assert.Equal(t, []string{"K"}, eval[[]string](p, `$$('#winning-moves .fan').map((fan) => fan.ariaLabel)`), "the 5 goes out on the 3")

	p.do(chromedp.Reload())
	const held = `$$('.held').map((hand) => hand.firstChild.ariaLabel ?? hand.innerText)`
	p.click("#step-forward")
	assert.Equal(t, []string{"3", "5"}, eval[[]string](p, held))
	p.click("#last-step")
	assert.Equal(t, []string{"Out!", "5"}, eval[[]string](p, held))

	p.enter("#against", "2")
	p.until(`!$('#solution')`)
	p.click("#solve")
	p.sees("#solution", "The farmers win")

	for example := range 3 {
		p.visit("#/endgames")
		p.click(fmt.Sprintf(".example:nth-of-type(%d)", example+1))
		p.until(`$('#winning-moves')?.children.length === 1`)
	}

	p.expectFailedRequests()
	p.enter("#hand-0", "3 w")
	p.click("#solve")
	p.sees(".problem", `Hand 1: "W" is not a card`)
	p.enter("#hand-0", "x")
	p.enter("#hand-1", "X")
	p.enter("#hand-2", ",")
	p.click("#solve")
	p.sees(".problem", "Hand 3 needs 1 to 20 cards, and has 0.")
	p.enter("#hand-2", "3")
	p.choose("#endgame-landlord", "3")
	p.click("#solve")
	p.sees(".problem", "Hand 4 is chosen")
	p.choose("#endgame-landlord", "0")
	p.until(`!$('.problem')`)
	p.click("#solve")
	p.until(`$('#solution')`)
	assert.Equal(t, []string{"small joker", "big joker", "3"}, eval[[]string](p, held))
}

func TestStatisticsAndTheListOfReplays(t *testing.T) {
	server := serve(t)
	for range 3 {
		server.Create(object{"rules": "one-deck", "public": true, "seats": []object{{"name": markup}, {"bot": "easy"}, {"bot": "easy"}}}).PlayOut()
	}
	want := apitest.Read[wire.Stats](server.Get("/stats", ""), http.StatusOK)
	p := newTab(t, server.URL)
	p.open("#/stats")
	p.sees("#stats", "No game")
	p.choose("#scope", "public")
	p.sees("#players", markup)
	assert.Equal(t, fmt.Sprint(want.PlayedOut), p.text(".figure dd"))
	var plays []int64
	for _, kind := range want.Kinds {
		if kind.Plays > 0 {
			plays = append(plays, kind.Plays)
		}
	}
	assert.ElementsMatch(t, plays, eval[[]int64](p, `[...$$('.bars')[1].rows].map((row) => Number(row.lastChild.innerText))`))
	assert.Contains(t, eval[string](p, `(await fetch($('#csv').href)).text()`), markup)
	p.choose("#filter-rules", "two-deck")
	p.sees("#stats", "No game")

	bots := []object{{"bot": "random"}, {"bot": "random"}, {"bot": "random"}}
	for range 18 {
		server.Create(object{"rules": "one-deck", "public": true, "seats": bots}).PlayOut()
	}
	p.visit("#/replays")
	p.until(`$('#scope')?.value === 'public'`)
	p.click("#more")
	p.until(`new Set($$('#replays .game').map((game) => game.href)).size === 21 && $('#more').hidden`)
	p.enter("#filter-player", markup)
	p.press(kb.Enter)
	p.until(`$$('#replays .game').length === 3`)
	assert.False(t, eval[bool](p, `Boolean($('main img'))`))
}

func TestFiltersAreKeptForOneWhoGoesBack(t *testing.T) {
	server := serve(t)
	for _, name := range []string{"Ann", "Bob"} {
		server.Create(object{"rules": "one-deck", "public": true, "seats": []object{{"name": name}, {}, {}}}).PlayOut()
	}
	p := newTab(t, server.URL)
	p.open("")
	for _, screen := range []struct {
		route  string
		chosen [][2]string
	}{
		{"#/ranking", [][2]string{{"#pool", "one-deck"}, {"#who", "true"}}},
		{"#/club?label=the+label+of+a+club", [][2]string{{"#sort", "wins"}, {"#to", "2020-02-03"}}},
		{"#/stats", [][2]string{{"#filter-bot", "easy"}, {"#source", "all"}}},
		{"#/replays", [][2]string{{"#scope", "public"}, {"#filter-rules", "one-deck"}, {"#filter-player", "Bob"}, {"#from", "2020-01-02"}}},
	} {
		p.visit(screen.route)
		for _, choice := range screen.chosen {
			p.choose(choice[0], choice[1])
		}
		p.visit("#/nowhere")
		eval[bool](p, `history.back() ?? true`)
		for _, choice := range screen.chosen {
			p.find(choice[0])
			assert.Equal(t, choice[1], eval[string](p, `$(%s).value`, choice[0]), choice[0])
		}
	}
	p.until(`$$('#replays .game').length === 1 && $('#replays .game').innerText.includes('Bob')`)
}

func TestStatisticsKeepUnnamedGuestsApart(t *testing.T) {
	server := serve(t)
	for range 2 {
		guest := server.Guest("")
		game := server.Created(server.Post("/games", guest.Token, object{"rules": "one-deck", "public": true, "seats": []object{{"me": true}, {}, {}}}))
		game.Tokens[0] = guest.Token
		game.PlayOut()
	}
	p := newTab(t, server.URL)
	p.open("#/stats")
	p.choose("#scope", "public")
	names := await[[]string](p, `$('#players') && $$('#players [scope=row]').map((name) => name.innerText)`)
	require.Len(t, names, 2, "the seats of nobody are left out")
	assert.NotEqual(t, names[0], names[1])
}
