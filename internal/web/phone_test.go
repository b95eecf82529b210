package web_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

// unreadable lists the cards of the hand whose rank is covered, or off the screen.
const unreadable = `$$('#hand .card').filter((card) => {
	const range = new Range();
	range.selectNodeContents(card.querySelector('b span') ?? card.querySelector('b'));
	const {left, right, top, bottom} = range.getBoundingClientRect();
	return [left + 1, right - 1].some((x) => document.elementFromPoint(x, (top + bottom) / 2) !== card);
}).map((card) => card.ariaLabel)`

// collisions lists the parts of the table that overlap, or stick out of the screen.
const collisions = `$$('.kitty, .wild-rank, .stake, #game-name, #counter, .badge, .spot > .fan, .open-hand > .fan, .said, .clock, .controls button, #status b, #clear, #hand, .tools > button').flatMap((part, i, all) => {
	const a = part.getBoundingClientRect();
	const out = a.left < 0 || a.right > innerWidth || a.bottom > innerHeight || part.scrollWidth > part.clientWidth + 1 && part.matches('button');
	const under = all.slice(0, i).filter((other) => {
		const b = other.getBoundingClientRect();
		return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
	});
	return [...(out ? [document.body] : []), ...under].map((other) => (part.id || part.className) + ' and ' + (other.id || other.className || 'the edge'));
})`

// unlabelled lists the controls that a screen reader could not name.
const unlabelled = `$$('button, a, input, select, textarea, [role=img], [role=option]')
	.filter((control) => !control.ariaLabel && !control.textContent.trim() && !control.labels?.length).map((control) => control.outerHTML)`

func TestAPhone(t *testing.T) {
	for _, size := range [][2]int64{{360, 640}, {640, 360}} {
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) {
			server := serve(t)
			game := server.Create(object{"rules": "two-deck", "seed": "7", "turn_seconds": 600, "public": true, "seats": slices.Repeat([]object{{"name": markup}}, 4)})
			landlord := *game.View(0, "").Turn
			p := newTab(t, server.URL)
			p.holdPhone(size[0], size[1])
			p.sit(game, landlord)
			p.find("#bid-3")
			assert.Empty(t, eval[[]string](p, collisions))
			p.click("#bid-3")
			p.until(`cards('#hand').length === 33`)
			assert.Empty(t, eval[[]string](p, unreadable))
			assert.Empty(t, eval[[]string](p, collisions))

			hand := p.hand()
			for _, run := range [][]int{hand[2:7], hand[28:]} {
				p.drag(p.find(card(run[0])), p.find(card(run[2])), p.find(card(run[4])))
				assert.Subset(t, p.selection(), run)
			}
			assert.Len(t, p.selection(), 10)
			p.press(kb.Escape)
			p.click(card(hand[0]))
			p.click("#play")
			p.reaches(2)
			game.Step()
			game.Step()
			p.reaches(game.Step().Seq)
			assert.Empty(t, eval[[]string](p, collisions))
			p.useTool("#tool-grouped")
			p.until(`$('#hand .tinted')`)
			assert.Empty(t, eval[[]string](p, unreadable))
			assert.Empty(t, eval[[]string](p, unlabelled))

			small := server.Create(object{"rules": "one-deck", "seed": "42", "public": true})
			small.PlayOut()
			for route, loaded := range map[string]string{
				"#/me": "#sign-up", "#/ranking": "#new-club", "#/online/one-deck": "#cancel",
				"#/": "#play-one-deck", "#/new": "#create", "#/replays": "#import", "#/stats": "#csv", "#/endgames?hand=3A&hand=4K": "#step-forward",
				"#/replays/" + small.ID + "/9": "#next-mistake",
			} {
				p.visit(route)
				p.find(loaded)
				assert.EqualValues(t, size[0], eval[int](p, `document.documentElement.scrollWidth`), "the width of %q", route)
				assert.Empty(t, eval[[]string](p, unlabelled), route)
			}
			p.visit("#/replays/" + small.ID + "/12")
			p.isAtStep(12)
			assert.True(t, eval[bool](p, `$('.felt').getBoundingClientRect().bottom + scrollY <= $('.transport').getBoundingClientRect().top`), "the whole table shows")
		})
	}
}

// inBothLanguages runs a test on a phone, with a server of its own. say picks the page's wording.
func inBothLanguages(t *testing.T, test func(t *testing.T, server *apitest.Process, p *tab, say func(english, chinese string) string)) {
	for index, language := range []string{"en-US", "zh-CN"} {
		t.Run(language, func(t *testing.T) {
			server := serve(t)
			p := newTab(t, server.URL)
			p.speak(language)
			p.holdPhone(360, 640)
			test(t, server, p, func(english, chinese string) string { return []string{english, chinese}[index] })
		})
	}
}

// useTool taps one of the table's buttons that a phone folds into a menu.
func (p *tab) useTool(selector string) {
	p.t.Helper()
	p.click("#more-tools")
	p.click(selector)
}
