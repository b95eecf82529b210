package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// asLaidOut lists the hand as the eye reads it.
const asLaidOut = `$$('#hand .card').map((card) => [card, card.getBoundingClientRect()])
	.sort(([, a], [, b]) => a.top - b.top || a.left - b.left).map(([card]) => Number(card.dataset.card))`

// narrowestStrip is the least width, in pixels, at which a touch reaches a card of the hand.
const narrowestStrip = `Math.min(...$$('#hand .card').map((card) => {
	const {left, top, width} = card.getBoundingClientRect();
	return Array.from({length: width}, (_, x) => document.elementFromPoint(left + x + 0.5, top + 20)).filter((hit) => hit === card).length;
}))`

func TestTheHandSortsEitherWay(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		game := server.Create(setDeal(nil))
		p.sit(game, 0)
		hand := game.View(0, "").You.Hand
		assert.Equal(t, hand, eval[[]int](p, asLaidOut))
		p.useTool("#tool-highFirst")
		assert.Equal(t, say("High first", "大牌在左"), p.text("#tool-highFirst"))
		slices.Reverse(hand)
		assert.Equal(t, hand, eval[[]int](p, asLaidOut))

		p.do(chromedp.Reload())
		p.drag(p.find(card(hand[5])), p.find(card(hand[9])))
		p.sees("#status", say("Straight, 10 to A", "顺子 10 到 A"))
		p.click("#clear")
		p.useTool("#tool-grouped")
		p.until(`$('#hand .tinted')`)
		highFirst := eval[[]int](p, asLaidOut)
		p.useTool("#tool-highFirst")
		slices.Reverse(highFirst)
		assert.Equal(t, highFirst, eval[[]int](p, asLaidOut))
	})
}

func TestHintThenEnterMakesTheMove(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "seed": "42"})
	p := newTab(t, server.URL)
	asks := []func(){
		func() { p.click("#hint") },
		func() { eval[bool](p, `$('#hint').focus() ?? true`); p.press(kb.Enter) },
		func() { p.click("#hint"); p.click("#tool-counter") },
	}
	p.sit(game, 0)
	var actions []string
	for view := game.View(0, ""); view.Result == nil && len(actions) < 7; view = game.View(0, "") {
		if *view.Turn != 0 {
			game.Step()
			continue
		}
		hint := apitest.Read[apitest.List[wire.Hint]](game.Get(0, "/hint"), http.StatusOK).Data[0]
		p.reaches(view.Seq)
		asks[len(actions)%len(asks)]()
		p.until(`$('.suggested:enabled')`)
		p.press(kb.Enter)
		p.reaches(view.Seq + 1)
		made := movesOf(game)[view.Seq]
		assert.Equal(t, []any{hint.Action, hint.Bid, hint.Cards}, []any{made.Action, made.Bid, made.Cards})
		actions = append(actions, string(made.Action))
	}
	assert.Subset(t, actions, []string{"play", "pass"})
}

func TestSelectingByThumb(t *testing.T) {
	server := serve(t)
	for _, screen := range []struct {
		width, height int64
		strip         int
		language      string
	}{{360, 640, 28, "en-US"}, {360, 640, 28, "zh-CN"}, {640, 360, 23, "en-US"}, {640, 360, 23, "zh-CN"}} {
		t.Run(fmt.Sprint(screen), func(t *testing.T) {
			names := []object{{"name": "Annabella Montgomery"}, {"name": "欧阳家的小斗地主王"}, {"name": "Maximilian the Great"}, {"name": "隔壁村的王大爷"}}
			game := server.Create(object{"rules": "two-deck", "seed": "7", "turn_seconds": 600, "seats": names})
			landlord := *game.View(0, "").Turn
			p := newTab(t, server.URL)
			p.speak(screen.language)
			p.holdPhone(screen.width, screen.height)
			p.sit(game, landlord)
			assert.GreaterOrEqual(t, eval[int](p, narrowestStrip), screen.strip)
			p.click("#bid-3")
			p.until(`cards('#hand').length === 33`)
			assert.GreaterOrEqual(t, eval[int](p, narrowestStrip), screen.strip)
			assert.Empty(t, eval[[]string](p, cutOff))

			assert.True(t, eval[bool](p, `$('#clear').hidden`))
			hand := p.hand()
			p.drag(p.find(card(hand[1])), p.find(card(hand[20])))
			assert.Equal(t, hand[1:21], p.selection())
			p.until(`$('#status.illegal')`)
			assert.Empty(t, eval[[]string](p, collisions))
			assert.GreaterOrEqual(t, eval[int](p, `Math.min(...$$('#clear, .controls button, .tools > button').filter((control) => control.offsetWidth)
				.flatMap((control) => [control.offsetWidth, control.offsetHeight]))`), 40)
			p.click("#clear")
			p.until(`$('#clear').hidden`)
			assert.Empty(t, p.selection())
		})
	}
}
