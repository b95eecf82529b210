package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/study/puzzle"
)

// holdBack is a shipped puzzle: the landlord leads from 7799QBR, against TJJKK22 and 52.
const holdBack = "io7rg5kzf7nyyqge3jez"

func (p *tab) puzzleIs(state string) {
	p.t.Helper()
	p.until(`$('#trainer')?.dataset.state === %s`, state)
}

// moveInPuzzle taps some cards and plays them, or passes.
func (p *tab) moveInPuzzle(cards ...int) {
	p.t.Helper()
	p.puzzleIs("playing")
	for _, index := range cards {
		p.click(card(index))
	}
	p.click(map[bool]string{true: "#pass", false: "#play"}[len(cards) == 0])
}

func TestAPuzzleIsFailedRetriedAndShownOnAPhone(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(english, chinese string) string) {
		hand := server.Puzzle(holdBack, "").Hands[0]
		p.hurryBots()
		p.click(`nav a[href="#/puzzles"]`)
		p.until(`/^#\/puzzles\/\w{20}$/.test(location.hash)`)
		p.visit("#/puzzles/" + holdBack)
		p.sees("#puzzle-status", say("You are the landlord", "你是地主"))
		p.sees("#puzzle-rating", "1500?")
		assert.Empty(t, eval[[]string](p, `$$('.theme').map((theme) => theme.innerText)`), "they would give it away")

		p.moveInPuzzle(hand[0], hand[1])
		p.sees(`.place[data-seat="2"] .last`, say("Pass", "不出"))
		p.moveInPuzzle(hand[2], hand[3])
		p.sees("#puzzle-status", say("does not beat", "压不过"))
		p.press(kb.Escape)
		p.moveInPuzzle(hand[5], hand[6])
		p.sees("#puzzle-status", say("lets the win go", "赢不了"))
		p.sees("#first-attempt", say("You missed it", "没做对"))
		p.sees("#puzzle-themes", say("Hold back", "忍让"))
		assert.EqualValues(t, 360, eval[int](p, `document.documentElement.scrollWidth`))
		assert.Empty(t, eval[[]string](p, unlabelled))
		rating := p.text("#puzzle-rating")
		assert.NotContains(t, rating, "1500")

		p.click("#retry")
		p.puzzleIs("playing")
		assert.Equal(t, hand[2:], p.hand(), "only the wrong move is taken back")
		p.click("#give-up")
		p.sees("#position", "4 / ")
		p.click("#trainer .line button:last-child")
		p.sees(`.place[data-seat="0"]`, say("Out!", "出完"))
		p.click("#restart")
		p.until(`cards('#hand').length === 7`)
		assert.Equal(t, rating, p.text("#puzzle-rating"))
		p.visit("#/me")
		p.sees("#puzzle-rating", rating[:4])
	})
}

func TestAPuzzleIsSolvedByKeyboardAndLeadsOn(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.hurryBots()
	p.visit("#/puzzles/" + holdBack)
	for _, keys := range []string{"99", "p", "p", "b", "q", "r", "77"} {
		p.puzzleIs("playing")
		if p.press(keys); keys != "p" {
			p.press(kb.Enter)
		}
	}
	p.puzzleIs("solved")
	p.sees("#first-attempt", "You solved it at the first attempt (+")
	assert.Equal(t, server.URL+"/#/puzzles/"+holdBack, eval[string](p, `$('#link').value`))

	p.click(".theme:nth-of-type(3)")
	id := await[string](p, `/^#\/puzzles\/(\w{20})\?rules=one-deck&theme=hold_back$/.exec(location.hash)?.[1]`)
	assert.NotEqual(t, holdBack, id)
	assert.Contains(t, server.Puzzle(id, "").Themes, "hold_back")
	p.do(chromedp.Reload())
	p.until(`$('#link')?.value.endsWith(%s) && $('#puzzle-theme').value === 'hold_back'`, id)
	assert.Len(t, eval[[]string](p, `$$('#puzzle-theme option').map((option) => option.value)`), 1+len(puzzle.Themes()))

	const forcedPasses = "nrbvakm7uiymix2p6tcl" // which the page makes itself
	p.visit("#/puzzles/" + forcedPasses)
	p.until(`$('#link')?.value.endsWith(%s)`, forcedPasses)
	for _, keys := range []string{"qq", "2", "4"} {
		p.puzzleIs("playing")
		p.press(keys + kb.Enter)
	}
	p.puzzleIs("solved")

	p.click("#daily-two-deck")
	p.until(`$('#link')?.value.endsWith(%s)`, server.Puzzle("daily", "").ID)
	p.puzzleIs("playing")
	p.click("#give-up")
	p.click("#in-solver")
	p.until(`$('#winning-moves')?.children.length > 0`)

	p.expectFailedRequests()
	p.visit("#/puzzles/nonsense")
	p.sees(".problem", "No puzzle has this id")
}

func TestAPuzzleGoesOnAfterTheServerWasKilled(t *testing.T) {
	db := testdb.New(t)
	server := serveOn(t, db)
	hand := server.Puzzle(holdBack, "").Hands[0]
	p := newTab(t, server.URL)
	p.expectFailedRequests()
	p.hurryBots()
	p.visit("#/puzzles/" + holdBack)
	p.puzzleIs("playing")
	server.Kill()
	p.moveInPuzzle(hand[0], hand[1])
	p.puzzleIs("interrupted")
	serveOn(t, db, "--addr", server.Addr())
	p.click("#retry")
	p.moveInPuzzle(hand[0], hand[1])
	p.sees("#puzzle-status", "Right")
}

func TestTheLargestPuzzlesFitAPhone(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.open("")
	for _, size := range [][2]int64{{360, 640}, {640, 360}} {
		p.holdPhone(size[0], size[1])
		// The player has 17 cards in the first, and another hand 24 in the second.
		for _, id := range []string{"kwsuunmpmrwykjhterde", "aztbh33wnot2gwpn4mho"} {
			p.visit("#/puzzles/" + id)
			p.until(`$('#link')?.value.endsWith(%s)`, id)
			p.puzzleIs("playing")
			at := fmt.Sprint(id, size)
			p.until(unreadable + ".length === 0") // the hand is laid out once its width is known
			assert.EqualValues(t, size[0], eval[int](p, `document.documentElement.scrollWidth`), at)
			assert.LessOrEqual(t, eval[float64](p, `$('#play').getBoundingClientRect().bottom`), float64(size[1]), at)
		}
	}
}
