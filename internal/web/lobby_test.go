package web_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func TestTwoBrowsersAtOneTable(t *testing.T) {
	server := serve(t)
	ann, bo := newTab(t, server.URL), newTab(t, server.URL)
	ann.hurryBots()
	ann.click("#new-table")
	ann.click("#game-one-deck")
	ann.click("#more-options summary")
	ann.choose("#option-bidding", "grab")
	ann.choose("#option-doubling", "true")
	ann.choose("#clock", "120")
	ann.enter("#name", markup)
	ann.click("#create")
	game, _ := ann.game(server.Client)
	assert.Equal(t, server.URL+"/#/games/"+game.ID, await[string](ann, `$('#link')?.value`))

	bo.open("")
	bo.sees("#open-tables", markup)
	bo.click("#open-tables a")
	bo.sees(".waiting", "120 seconds a move · Bidding: Call and grab · Doubling: Yes")
	bo.enter("#name", "Bo")
	bo.click("#join")
	joined, seat := bo.game(server.Client)
	require.Equal(t, 1, seat)
	game.Tokens[1] = joined.Tokens[1]
	ann.sees(".seat.right", "Bo")
	ann.click("#fill")

	// Ann calls at her first chance, so that there is a game; then both play a few moves themselves.
	tabs := []*tab{ann, bo}
	ann.until(`$('#hand .card')`)
	for view := game.View(apitest.Spectator, ""); view.Result == nil && view.Seq < 12; view = game.View(apitest.Spectator, "") {
		switch turn := *view.Turn; {
		case turn == 2:
			game.Await(view.Version)
		case turn == 0 && view.Bid == nil:
			ann.reaches(view.Seq)
			assert.Equal(t, "Call", ann.text("#bid-1"))
			ann.click("#bid-1")
			ann.reaches(view.Seq + 1)
		default:
			tabs[turn].move(game, turn)
		}
	}
	for seat := range tabs {
		game.Post(seat, "/auto-play", object{"on": true})
	}

	ann.click("#rematch")
	ann.sees(".waiting", "Waiting for the others to accept")
	bo.sees("#rematch", "Accept the rematch")
	bo.click("#rematch")
	for _, p := range tabs {
		p.until(`$('.felt')?.dataset.phase === 'bidding' && cards('#hand').length === 17`)
	}
	assert.Equal(t, eval[string](ann, `location.hash`), eval[string](bo, `location.hash`))
}

func TestWatchingAndLeaving(t *testing.T) {
	server := serve(t)
	live := server.Create(setDeal(object{"public": true}))
	waiting := server.Create(object{"rules": "one-deck", "seats": []object{{"name": "Ann"}, {"open": true}, {"open": true}}})
	p := newTab(t, server.URL)
	p.open("")
	p.click("#live-games a")
	p.sees(".strip", "Watching")
	view := live.Move(0, object{"action": "play", "cards": "556677"})
	p.reaches(1)
	assert.Equal(t, view.ToBeat.Cards, eval[[]int](p, `cards('.seat')`), "a spectator sees the play, and no hand")

	p.visit("#/games/" + waiting.ID)
	p.click("#join")
	p.click("#leave")
	p.sees("#own-games", "The games that you play will be here.")
	assert.True(t, waiting.View(apitest.Spectator, "").Seats[1].Open)
}

const typedRecord = `Name 0: 老王
Landlord: 0
Hand 0: 3334556677TJQKA22
Hand 1: 344455667788889TT
Hand 2: 999TJJJQQQKKKAAA2
Kitty: 2BR

1. 556677
2. TJQKA
3. 3334
4. 222
5. 小王大王
`

func TestImporting(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.expectFailedRequests()
	p.open("")
	p.click("#import")
	p.enter("#record", "Landlord: 9")
	p.click("#import-text")
	assert.NotEmpty(t, p.text("dialog .problem"))
	p.enter("#record", typedRecord)
	p.click("#import-text")
	p.sees(".viewer", "老王")
	p.click("#check-shuffle")
	p.sees("dialog", "nothing to check")

	gbk, err := simplifiedchinese.GBK.NewEncoder().String("Name 1: 小李\n" + typedRecord)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "game.txt")
	require.NoError(t, os.WriteFile(file, []byte(gbk), 0o600))
	p.visit("#/")
	p.click("#import")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#record-file"), []string{file}))
	p.sees(".viewer", "小李")

	drop := func(text string, copies int) {
		eval[bool](p, `((dataTransfer) => {
			dataTransfer.items.add(new File([%s.repeat(%s)], 'game.txt'));
			return document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
		})(new DataTransfer())`, text, copies)
	}
	p.visit("#/replays")
	p.until(`$$('#replays .game').length === 2`)
	drop("x", 3072*1024+1)
	p.sees("#toasts", "A file has at most 3072 KiB.")
	drop("Name 2: Dropped\n"+typedRecord, 1)
	p.sees(".viewer", "Dropped")
}

func TestAServerThatWantsAKey(t *testing.T) {
	const key = "the-key-of-this-test"
	p := newTab(t, serve(t, "--require-key", "--api-key", key).URL)
	p.expectFailedRequests()
	p.open("")
	p.click("#play-one-deck")
	p.sees("#toasts", "needs the operator's key")
	p.click("#settings")
	p.enter("#api-key", key)
	p.click("dialog .close")
	p.click("#play-one-deck")
	p.until(`$('#hand .card')`)
}

func TestAddressesThatLeadNowhere(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.expectFailedRequests()
	p.open("")
	for route, message := range map[string]string{
		"#/nowhere":       "There is no such page.",
		"#/games/missing": "There is no game with this id",
		"#/replays/" + server.Create(object{}).ID: "This game is not over yet",
	} {
		p.visit(route)
		p.sees(".problem", message)
	}
}

func TestADialogHoldsTheKeyboardUntilEscape(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.sit(server.Create(setDeal(nil)), 0)
	p.click("#settings")
	p.find("#pace")
	p.press("3")
	assert.Empty(t, p.selection())
	assert.True(t, eval[bool](p, `$('dialog').contains(document.activeElement) && $('main').inert`))
	p.press(kb.Escape)
	p.until(`!$('dialog, .backdrop, [inert]') && document.activeElement.id === 'settings'`)
}
