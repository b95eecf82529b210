package web_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func (p *tab) values(list string) []string {
	return eval[[]string](p, `[...$(%s).options].map(({value}) => value)`, list)
}

func TestTheLobbyOffersThePresetsByName(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	p.open("")
	p.sees("#preset-wild", "No Strong or Expert bots")
	assert.Equal(t, []string{"Happy", "Wild cards", "No shuffle", "Shanghai"}, p.texts(".preset h2"))
	p.click("#language")
	p.sees("#preset-wild h2", "癞子")
	p.sees("#preset-no-shuffle h2", "不洗牌")

	p.choose("#level", "expert")
	p.click("#play-wild")
	game, seat := p.game(server.Client)
	view := game.View(seat, "")
	assert.True(t, *view.Options.Wild)
	assert.Equal(t, "easy", *view.Seats[1].Bot)
	p.sees("#game-name", "癞子")
	p.useTool("#table-rules")
	p.sees("dialog", "叫牌方式：抢地主")

	p.visit("#/")
	p.sees("#own-games", "癞子 · ")
	assert.Equal(t, "expert", eval[string](p, `$('#level').value`), "the other games keep the level")
	p.click("#online-no-shuffle")
	p.sees(".seeking", "不洗牌")
	p.visit("#/ranking")
	p.find("#pool")
	assert.Equal(t, []string{"two-deck", "one-deck", "wild", "no-shuffle"}, p.values("#pool"))
	p.visit("#/players/" + server.Account("Ann").Player.ID)
	p.sees("#profile h2", "不洗牌")
}

func TestSingleOptionsAreBehindMore(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	p.open("#/new?game=happy")
	p.choose("#seat-1", "strong")
	p.click("#game-wild")
	assert.Equal(t, []string{"", "random", "easy"}, p.values("#seat-1"))
	assert.False(t, eval[bool](p, `$('#more-options').open`))
	p.click("#more-options summary")
	p.choose("#option-max_doublings", "3")
	p.click("#banned-triple_pair")
	p.click("#banned-four_pairs")
	assert.Equal(t, 360, eval[int](p, `document.documentElement.scrollWidth`))
	p.click("#create")

	game, seat := p.game(server.Client)
	want, _ := engine.ChooseRules("wild", "", engine.Options{MaxDoublings: engine.CeilingOf(3), Banned: &[]engine.Kind{engine.KindTriplePair, engine.KindFourPairs}})
	view := game.View(seat, "")
	assert.Equal(t, want.Options(), view.Options)
	assert.Equal(t, "easy", *view.Seats[1].Bot)
	p.sees(".waiting", "Wild cards: Yes · Ceiling: 8 × the bid · Banned plays: triple with a pair, four with two pairs")
	assert.Equal(t, []string{"random", "easy"}, p.values("#fill-level"))

	p.visit("#/new?game=shanghai")
	p.click("#more-options summary")
	p.choose("#option-max_doublings", "null")
	p.click("#create")
	p.sees(".waiting", "Bomb limit: Yes")
	assert.NotContains(t, p.text(".waiting"), "Ceiling")
}

func TestAnOptionSwitchesOffThoseThatDoNotFitIt(t *testing.T) {
	p := newTab(t, serve(t).URL)
	switchedOff := func() []string {
		return eval[[]string](p, `$$('#more-options select:disabled').map(({id, value}) => id.replace('option-', '') + '=' + value)`)
	}
	p.open("#/new")
	p.click("#more-options summary")
	assert.Empty(t, switchedOff())
	p.choose("#option-bidding", "grab")
	assert.Equal(t, []string{"bomb_limit=false"}, switchedOff())
	p.sees(".fixed-by", "Fixed by “Bidding: Call and grab”.")
	p.choose("#option-bidding", "points")
	p.choose("#option-bomb_limit", "true")
	assert.Equal(t, []string{"bidding=points"}, switchedOff())

	p.click("#game-one-deck")
	p.choose("#option-bidding", "grab")
	p.choose("#option-shuttles", "one_wing")
	assert.Equal(t, []string{"wild=false"}, switchedOff())
	p.click("#game-two-deck")
	assert.Equal(t, []string{"bomb_limit=false"}, switchedOff(), "grabbing came along from the other game")

	p.click("#game-wild")
	assert.Equal(t, []string{"kickers=standard", "smallest_doubling_bomb=4", "joker_kickers=false", "shuttles=none"}, switchedOff())
	p.choose("#option-wild", "false")
	assert.Empty(t, switchedOff())
}

func TestAWildTournament(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.open("#/tournaments/new")
	p.click("#enter-strong")
	p.click("#game-wild")
	p.click("#enter-easy")
	p.click("#create")
	p.sees("#tournament", "Wild cards · ")
	assert.Equal(t, []string{"Easy bot"}, p.texts("#standings .name"))
}

func TestListsNameTheVariantAndFilterByIt(t *testing.T) {
	server := serve(t)
	for _, game := range []object{{"rules": "one-deck"}, {"preset": "wild"}, {"rules": "one-deck", "options": object{"shuffle": "clumped"}}} {
		game["public"] = true
		server.Create(game)
		game["seed"], game["seats"] = "42", []object{{"bot": "random"}, {"bot": "random"}, {"bot": "random"}}
		server.Create(game).PlayOut()
	}
	p := newTab(t, server.URL)
	p.open("#/replays")
	p.choose("#scope", "public")
	for _, screen := range [][2]string{{"#/", "#live-games"}, {"#/replays", "#replays"}} {
		p.visit(screen[0])
		p.until(`$$(%s).length === 3`, screen[1]+" .game")
		for variant, name := range map[string]string{"plain": "One deck", "wild": "Wild cards", "clumped": "One deck + No shuffle"} {
			p.choose("#filter-variant", variant)
			p.until(`String($$(%s).map((about) => about.innerText.split(' · ')[0])) === %s`, screen[1]+" small", name)
		}
	}
	p.visit("#/stats")
	p.choose("#source", "all")
	p.until(`$('.figure dd')?.innerText === '3'`)
	p.choose("#filter-variant", "wild")
	p.until(`$('.figure dd')?.innerText === '1' && $('#csv').href.includes('wild=true')`)
}

func TestEndgamesWithWildCardsAndBans(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.open("#/endgames?hand=33344&hand=5")
	p.sees("#winning-moves", "3")
	const goesOutAtOnce = `Boolean($('#winning-moves [aria-label="3 3 3 4 4"]'))`
	assert.True(t, eval[bool](p, goesOutAtOnce))
	p.click("#more-options summary")
	p.click("#banned-triple_pair")
	p.click("#solve")
	p.find("#solution")
	p.do(chromedp.Reload())
	p.find("#solution")
	assert.False(t, eval[bool](p, goesOutAtOnce))

	p.expectFailedRequests()
	p.visit("#/endgames?hand=4567T&hand=A&against=4567T")
	p.click("#more-options summary")
	p.choose("#wild-rank", "10")
	p.click("#solve")
	p.click(`[data-reading="34567"]`)
	p.sees("#solution", "The landlord wins")
	p.do(chromedp.Reload())
	p.until(`$('#winning-moves .fan')?.ariaLabel === '4 5 6 7 (wild 10 as 8)'`)
	p.enter("#against-as", "45678")
	p.click("#solve")
	p.sees("#solution", "The farmers win")
}

func TestTheGuideToTheVariantsFitsOneScreenAndShowsRealReadings(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		p.sit(server.Create(wildDeal(object{})), 0)
		p.useTool("#guide")
		p.sees("dialog", say("A soft bomb has a wild card", "带癞子的是软炸"))
		for _, size := range [][2]int64{{640, 360}, {360, 640}} {
			p.resizePhone(size[0], size[1])
			assert.Zero(t, eval[int](p, `$('dialog').scrollHeight - $('dialog').clientHeight + $('dialog').scrollWidth - $('dialog').clientWidth`), size)
		}
		examples := eval[map[string][]int](p, `Object.fromEntries($$('[data-reading]').map(({dataset: {reading}}) => [reading, cards('[data-reading="' + reading + '"]')]))`)
		assert.Len(t, examples, 4)
		for as, cards := range examples {
			body := object{"rules": "one-deck", "wild_rank": engine.Ten, "cards": cards, "as": as}
			assert.True(t, apitest.Read[struct{ Valid bool }](server.Post("/hands/validate", "", body), http.StatusOK).Valid, as)
		}
	})
}
