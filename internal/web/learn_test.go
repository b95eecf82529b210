package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestLearningFromOnesMistakes(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(english, chinese string) string) {
		game, review := reviewed(server, "one-deck")
		faults, made := faultsIn(review, 1), movesOf(game)
		require.Greater(t, len(faults), 2, "the game needs a fault for each way to end one")
		p.sit(game, 1)
		p.click("#learn")
		for i, fault := range faults {
			p.sees("#verdict h1", fmt.Sprintf(say("Mistake %d of %d", "失误 %d / %d"), i+1, len(faults)))
			p.until(`$('.felt').dataset.seq === %s && $('.controls button')`, fmt.Sprint(fault.Seq))
			hand := stepOf(game, fault.Seq).Hands[1]
			assert.Equal(t, hand, p.hand())
			assert.False(t, eval[bool](p, `Boolean($('.open-hand .card, .instead, #line, .reason'))`), "no other hand, and no answer")
			switch i {
			case 0:
				assert.Empty(t, eval[[]string](p, collisions))
				assert.Empty(t, eval[[]string](p, unlabelled))
				p.enterMove(made[fault.Seq])
				p.find("#try.missed ." + string(fault.Grade))
				assert.False(t, eval[bool](p, `Boolean($('#line'))`), "a try that fails leaves the answer hidden")
				fallthrough
			case 1:
				p.enterMove(*fault.Best)
				p.find("#try.found .best")
			default:
				p.click("#show-answer")
			}
			p.sees("#verdict .reason", say(p.worded(fault.Reason), "。"))
			p.until(`$('.in-line') && cards('#hand').length === %s`, len(hand)-len(fault.Best.Cards))
			assert.Equal(t, len(fault.Line), eval[int](p, `$$('.chips button').length`))
			assert.True(t, eval[bool](p, inSight, "#line"))
			p.click("#line-back")
			assert.Equal(t, hand, p.hand())
			p.click("#next-mistake")
		}
		p.sees("#lesson-end h1", fmt.Sprintf(say("You put 1 of %d right", "%d 处失误，你一次就改对了 1 处"), len(faults)))
		assert.Equal(t, say("At a later try", "再试改对"), p.text("#lesson-end .game > b"))
		p.click("#learn-again")
		p.click("#verdict #to-review")
		p.isAtStep(faults[0].Seq)
	})
}

func TestABidIsTriedAgainByKeyboard(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "deal": object{
		"hands": []string{"3344566789TJJQQK2", "345577889TTJQKKAA", "345699TJQKAA222BR"}, "kitty": "678", "first_bidder": 0,
	}})
	game.Move(0, object{"action": "bid", "bid": 3})
	game.PlayOut()
	fault := apitest.Read[wire.Review](server.Get("/replays/"+game.ID+"/review", ""), http.StatusOK).Moves[0]
	require.True(t, fault.Grade.IsFault() && fault.Best.Action == engine.ActionPass, "the hand is too weak to bid")
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	p.open("#/replays/" + game.ID)
	p.find("#line") // the verdict has its full height
	p.click("#learn")
	p.find("#bid-3")
	assert.Empty(t, eval[[]string](p, collisions))
	assert.Empty(t, eval[[]int](p, `cards('.kitty').filter(Boolean)`), "the kitty is face down")
	p.press("3")
	p.sees("#try.missed", "Bid 3")
	p.find("#pass")
	p.press("p")
	p.find("#try.found")
	p.press(kb.ArrowRight)
	p.until(`$('.in-line .seat.right .said')`)
	assert.Equal(t, eval[string](p, `$('.chips [aria-current]').innerText`), p.text(".seat.right .said"))
}

func TestALessonTakesARashShowBack(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "options": object{"showing": true}, "deal": object{
		"hands": []string{"33445778899JJQKA6", "AAA2222BR3456TTTT", "5566778899JJQQQKK"}, "kitty": "34K", "landlord": 0, "bid": 3,
	}})
	moveInTurn(game, "show")
	game.PlayOut()
	fault := apitest.Read[wire.Review](server.Get("/replays/"+game.ID+"/review", ""), http.StatusOK).Moves[0]
	require.True(t, fault.Grade.IsFault(), "the hand is too weak to show")
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	p.open("#/learn/" + game.ID + "/0")
	p.sees(".was-made", "Show")
	p.find("#show")
	assert.Empty(t, eval[[]string](p, collisions))
	p.click("#show")
	p.sees("#try.missed", "Show")
	p.enterMove(*fault.Best)
	p.find("#try.found")
	p.sees("#verdict .reason", p.worded(fault.Reason))
	p.until(`$('.in-line') && !$('#show, .tag.shown') && $('.stake b').innerText === '3'`)
}

func TestWhatAutoPlayDidIsNoMistakeOfThePlayers(t *testing.T) {
	db := testdb.New(t)
	server := serveOn(t, db)
	game, review := reviewed(server, "one-deck")
	require.NotEmpty(t, faultsIn(review, 1))
	_, err := testdb.Connect(t, db).Exec("UPDATE moves SET made_by = 'bot' WHERE game_id = $1", game.ID)
	require.NoError(t, err)
	p := newTab(t, server.URL)
	p.open("#/learn/" + game.ID + "/1")
	p.sees("#lesson-end", "The review found no mistake")
}
