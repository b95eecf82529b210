package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// wildDeal is [setDeal] with tens wild. Seat 1 holds two of them, and 8888.
func wildDeal(options object) object {
	options["wild"] = true
	body := setDeal(object{"options": options})
	body["deal"].(object)["wild_rank"] = engine.Ten
	return body
}

// moveInTurn makes moves such as "pass", "show", "3334" and "4567T=45678" for the seats whose turn it is.
func moveInTurn(game *apitest.Game, moves ...string) (view wire.View) {
	view = game.View(apitest.Spectator, "")
	for _, move := range moves {
		body := object{"action": move}
		if move != "pass" && move != "show" && move != "double" {
			cards, as, named := strings.Cut(move, "=")
			if body = (object{"action": "play", "cards": cards}); named {
				body["as"] = as
			}
		}
		view = game.Move(*view.Turn, body)
	}
	return view
}

// goOutOnSingles ends a game of [wildDeal] whose landlord leads with 567JQKA222.
func goOutOnSingles(game *apitest.Game) {
	for _, cards := range []string{"5", "6", "7", "J", "Q", "K", "A"} {
		moveInTurn(game, cards, "pass", "pass")
	}
	moveInTurn(game, "222")
}

func (p *tab) texts(selector string) []string {
	return eval[[]string](p, `$$(%s).map((element) => element.textContent)`, selector)
}

func TestAWildGameOnAPhone(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		deal := wildDeal(object{"showing": true, "max_doublings": 4})
		delete(deal["deal"].(object), "landlord")
		delete(deal["deal"].(object), "bid")
		game := server.Create(deal)
		p.sit(game, 0)
		p.useTool("#tool-grouped")
		p.until(`$('#hand .tinted') && $('.wild-rank .back') && !$('.wild')`)
		p.useTool("#tool-grouped")
		p.click("#bid-3")
		p.sees(".wild-rank .wild", "10")
		assert.Equal(t, []string{say("wild 10", "癞子 10"), "20"}, eval[[]string](p, `((card) => [card.ariaLabel, card.getAttribute('aria-posinset')])($('#hand .wild'))`))
		assert.Equal(t, say("wild 10", "癞子 10"), eval[string](p, `$('#counter .wild').ariaLabel`))
		p.find("#show")
		assert.Empty(t, eval[[]string](p, collisions))
		p.click("#show")
		p.until(`$('.bottom .tag.shown') && !$('#show')`)

		p.press("4567t")
		p.click("#play")
		assert.Equal(t, []string{"34567", "45678"}, await[[]string](p, `$('#readings') && $$('.reading').map((one) => one.dataset.reading)`))
		p.click("dialog .close")
		assert.Len(t, p.selection(), 5)
		p.click("#play")
		p.click(`[data-reading="45678"]`)
		p.until(`$('.bottom .spot .fan')?.ariaLabel === %s`, say("4 5 6 7 (wild 10 as 8)", "4 5 6 7 (癞子 10 当 8)"))
		assert.Equal(t, []string{"4", "5", "6", "7", "8"}, p.texts(".bottom .spot .card b"))

		moveInTurn(game, "444T=4444", "pass", "pass", "8888")
		p.sees(".right .caption", say("hard bomb, 8", "硬炸 8"))
		moveInTurn(game, "pass", "BR", "pass", "pass", "333", "pass", "pass")
		goOutOnSingles(game)
		p.find("#review")
		assert.Equal(t, []string{"3", "×2", "×2", "×4", "×4", "÷4", "= 48"}, p.texts("ol.sum b"))
		p.sees("ol.sum", say("ceiling of 48", "48 分封顶"))
		p.sees("#result .own", "+96")
		assert.False(t, eval[bool](p, `Boolean($('#learn'))`), "there is no review to learn from")
	})
}

func TestReadingsByKeyboard(t *testing.T) {
	server := serve(t)
	game := server.Create(wildDeal(object{}))
	p := newTab(t, server.URL)
	p.sit(game, 1)
	moveInTurn(game, "55")
	p.sees("#status", "beat it")

	// The list of legal moves makes 88 of two eights.
	p.press("8t")
	p.sees("#status.legal", "Pair, 8")
	p.find("#play")
	p.press(kb.Enter)
	p.reaches(2)
	moveInTurn(game, "pass", "pass")
	p.sees("#status", "Your lead")

	p.press("444t")
	p.sees("#status", "2 ways")
	p.find("#play")
	p.press(kb.Enter)
	p.sees("#readings", "Soft bomb, 4")
	p.press(kb.Escape)
	p.until(`!$('dialog') && document.activeElement.id === 'hand'`)
	p.press(kb.Enter + kb.Enter + kb.ArrowRight + kb.ArrowRight)
	p.until(`document.activeElement.dataset.reading === '4444'`)
	p.press("2")
	p.sees(".bottom .caption", "soft bomb, 4")

	moveInTurn(game, "pass", "pass")
	p.sees("#status", "Your lead")
	p.click("#hint")
	hint := apitest.Read[wire.HintList](game.Get(1, "/hint"), http.StatusOK).Data[0]
	assert.Contains(t, p.text("#status span"), p.worded(hint.Reason))
	assert.Equal(t, hint.Cards, p.selection())
}

func TestTheChoiceOfAReadingEndsWithTheTurn(t *testing.T) {
	server := serve(t)
	game := server.Create(wildDeal(object{}))
	p := newTab(t, server.URL)
	p.sit(game, 0)
	p.press("333t")
	p.click("#play")
	p.find(".reading")
	moveInTurn(game, "4", "8888", "pass")
	p.until(`!$('dialog')`)
	p.sees("#status.illegal", "soft bomb does not beat a hard one")
}

func TestEverybodySeesAShownHand(t *testing.T) {
	server := serve(t)
	for rules, seats := range map[string]int{"one-deck": 3, "two-deck": 4} {
		game := server.Create(object{"rules": rules, "seed": "7", "options": object{"showing": true, "doubling": true}, "turn_seconds": 600})
		landlord := *game.View(0, "").Turn
		game.Move(landlord, object{"action": "bid", "bid": 3})
		moveInTurn(game, append(slices.Repeat([]string{"double"}, seats), "show")...)
		led := game.Step().Seq
		hand := game.View(landlord, "").You.Hand
		p := newTab(t, server.URL)
		for seat := apitest.Spectator; seat < seats; seat++ {
			if seat == apitest.Spectator {
				p.open("#/games/" + game.ID)
			} else {
				p.visit("#/nowhere")
				p.changeSeat(game, seat)
			}
			p.reaches(led)
			if seat == landlord {
				assert.Empty(t, eval[[]int](p, `cards('.open-hand')`), "the landlord has it in hand")
			} else {
				assert.Equal(t, hand, eval[[]int](p, `cards('.open-hand')`))
			}
			for _, size := range [][2]int64{{360, 640}, {640, 360}, {1280, 720}} {
				p.resizePhone(size[0], size[1])
				where := fmt.Sprint(rules, " seat ", seat, size)
				assert.Empty(t, eval[[]string](p, collisions), where)
				assert.Equal(t, "1", eval[string](p, `getComputedStyle($('.tag.shown')).opacity`), where)
			}
		}
	}
}

func TestAutoPassWaitsWhileAWildCardCanAnswer(t *testing.T) {
	server := serve(t)
	game := server.Create(wildDeal(object{}))
	moveInTurn(game, "55", "8888", "pass", "pass", "3", "9", "2")
	p := newTab(t, server.URL)
	p.sit(game, 1)
	p.click("#tool-autoPass")
	p.until(`performance.getEntriesByType('resource').some(({name}) => name.includes('/legal-moves'))`)
	p.press("444t")
	p.sees("#status.legal", "Soft bomb, 4")
	assert.False(t, eval[bool](p, `$('#pass').matches('.suggested')`))
	p.click("#play")
	p.sees(".bottom .caption", "soft bomb, 4")

	view := moveInTurn(game, "pass", "BR")
	p.reaches(view.Seq + 1)
	assert.Equal(t, engine.ActionPass, movesOf(game)[view.Seq].Action)
}

func TestTheCeilingOnDoublesAddsUp(t *testing.T) {
	server := serve(t)
	deal := setDeal(object{"options": object{"doubling": true, "max_doublings": 3}})
	game := server.Create(deal)
	moveInTurn(game, "double", "pass", "double")
	winBySpring(game)
	p := newTab(t, server.URL)
	for seat, want := range [][]string{{"2", "×2", "×2", "×3", "= 24"}, {"2", "×2", "×2", "×2", "×2", "÷2", "= 16"}, {"2", "×2", "×2", "= 8"}} {
		p.sit(game, seat)
		p.find("#review")
		assert.Equal(t, want, p.texts("ol.sum b"))
	}
	assert.Equal(t, []string{"16 + 8", "8 × 2 · ceiling"}, p.texts(".terms"))
}

func TestWhereNothingDoublesNoBombIsCalledTooSmall(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(object{"options": object{"smallest_doubling_bomb": 6, "max_doublings": 0}}))
	moveInTurn(game, "4", "8888")
	game.PlayOut()
	p := newTab(t, server.URL)
	p.sit(game, 0)
	p.find("#review")
	assert.NotContains(t, p.text("#result"), "fewer than 6")
}

func TestGroupingPutsAWildCardWhereItStandsIn(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "options": object{"wild": true}, "deal": object{
		"hands": []string{"3467TJJQQKKAA2222", "33344455556667778", "888999TTTJJQQKKAA"}, "kitty": "9BR", "landlord": 0, "bid": 1, "wild_rank": engine.Ten,
	}})
	p := newTab(t, server.URL)
	p.sit(game, 0)
	const laidOut = `$$('#hand .card').sort((a, b) => a.getAttribute('aria-posinset') - b.getAttribute('aria-posinset')).map((card) => card.firstChild.textContent).join(' ')`
	p.click("#tool-highFirst")
	p.until(laidOut + `.startsWith('10 JOKER JOKER 2')`)
	p.click("#tool-highFirst")
	p.click("#tool-grouped")
	p.until(laidOut + `.includes('3 4 10 6 7')`)
}
