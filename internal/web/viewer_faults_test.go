package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// inSight is whether an element is whole on the screen, and under nothing.
const inSight = `((part) => ['top', 'bottom'].every((edge, i) => {
	const box = part.getBoundingClientRect();
	return part.contains(document.elementFromPoint(box.left + box.width / 2, box[edge] + (i ? -3 : 3)));
}))($(%s))`

// reviewed plays a game out, and returns it with its review. Ann, in seat 1, is its only person.
func reviewed(server *apitest.Process, rules string) (*apitest.Game, wire.Review) {
	seats := []object{{"bot": "random"}, {"name": "Ann"}, {"bot": "random"}, {"bot": "random"}}
	if rules == "one-deck" {
		seats = seats[:3]
	}
	game := server.Create(object{"rules": rules, "seed": "3", "seats": seats})
	game.PlayOut()
	return game, apitest.Read[wire.Review](server.Get("/replays/"+game.ID+"/review", ""), http.StatusOK)
}

func stepOf(game *apitest.Game, n int) wire.Step {
	return apitest.Read[wire.Step](game.Client.Get(fmt.Sprintf("/replays/%s/steps/%d", game.ID, n), ""), http.StatusOK)
}

func TestAFaultIsShownAndForkedBeforeItsMove(t *testing.T) {
	server := serve(t)
	game, review := reviewed(server, "one-deck")
	own, bots := faultsIn(review, 1), faultsIn(review, 2)
	require.Greater(t, min(len(own), len(bots)), 1, "the game needs faults in both seats")
	p := newTab(t, server.URL)
	p.open("#/replays/" + game.ID + fmt.Sprint("/", len(review.Moves)))
	for _, fault := range append(own, own[0]) {
		p.click("#next-mistake")
		p.isAtStep(fault.Seq)
		assert.Equal(t, stepOf(game, fault.Seq).Hands[1], eval[[]int](p, `cards('.bottom.to-move .open-hand')`))
		assert.Equal(t, movesOf(game)[fault.Seq].Cards, eval[[]int](p, `$$('.lifted').map((card) => Number(card.dataset.card))`))
		p.find("#verdict ." + string(fault.Grade))
	}

	p.click("#accuracy li:nth-child(3) button")
	p.click("#last-step")
	for _, fault := range bots[:2] {
		p.press("n")
		p.isAtStep(fault.Seq)
	}

	fault := own[len(own)-1]
	p.click(fmt.Sprintf("#moves li:nth-child(%d) button", fault.Seq+1))
	p.click("#fork")
	p.click("#start-fork")
	fork, seat := p.game(server.Client)
	view := fork.View(seat, "")
	assert.Equal(t, []int{1, 1, fault.Seq}, []int{seat, *view.Turn, view.Seq})
	p.click(".way-back")
	p.isAtStep(fault.Seq)
	assert.Contains(t, eval[string](p, `location.hash`), game.ID)
}

func TestAFarmersSightLacksAHiddenKittyEvenForTheLandlord(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(object{"options": object{"kitty": "hidden"}}))
	winBySpring(game)
	p := newTab(t, server.URL)
	p.sit(game, 0)
	p.open("#/replays/" + game.ID + "/3") // a visit makes the seat the guest's
	p.choose("#eyes", "0")
	p.until(`$$('.kitty [data-card]').length === 3`)
	p.choose("#eyes", "1")
	assert.Equal(t, 3, eval[int](p, `$$('.kitty .back').length`))
}

func TestTheKeysWorkAfterAnyControlIsClicked(t *testing.T) {
	server := serve(t)
	game, _ := reviewed(server, "one-deck")
	p := newTab(t, server.URL)
	p.open("#/replays/" + game.ID)
	for _, control := range []string{"#eyes", "#scrub", "#next-mistake", "#step-forward", "#accuracy button", "#graph .mark", "#moves button"} {
		if control == "#eyes" { // a click would open its pop-up
			p.find(control)
			eval[bool](p, `$('#eyes').focus() ?? true`)
		} else {
			p.click(control)
		}
		p.press(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
		p.isAtStep(2)
		assert.Empty(t, eval[string](p, `$('#eyes').value`), control)
		if control != "#eyes" {
			p.press(" ")
			assert.Equal(t, "true", eval[string](p, `$('#auto-step').ariaPressed`), control)
		}
	}
}

func TestOnAPhoneTheVerdictIsOnTheScreen(t *testing.T) {
	server := serve(t)
	for _, rules := range []string{"one-deck", "two-deck"} {
		game, review := reviewed(server, rules)
		for _, size := range [][2]int64{{360, 640}, {640, 360}} {
			p := newTab(t, server.URL)
			p.holdPhone(size[0], size[1])
			p.open("#/replays/" + game.ID + fmt.Sprint("/", len(review.Moves)))
			p.click("#next-mistake")
			p.isAtStep(faultsIn(review, 1)[0].Seq)
			for _, part := range []string{"#verdict", "#next-mistake", ".bottom .open-hand"} {
				assert.True(t, eval[bool](p, inSight, part), "%s of %s at %v", part, rules, size)
			}
			p.click("#moves li:nth-child(9) button")
			p.isAtStep(8)
			assert.True(t, eval[bool](p, inSight, "#verdict"), "from the list of %s at %v", rules, size)
		}
	}
}

func TestWithTheServerAwayANoticeTakesTheTablesPlace(t *testing.T) {
	server := serve(t)
	game, _ := reviewed(server, "one-deck")
	var away atomic.Bool
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if away.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	p.expectFailedRequests()
	p.open("#/replays/" + game.ID + "/7")
	p.isAtStep(7)
	p.find("#next-mistake")
	const tableShows = `getComputedStyle($('.open-hand .card')).visibility === 'visible'`

	away.Store(true)
	p.press(kb.ArrowRight)
	p.sees("#stage-notice", "Waiting for the server")
	assert.False(t, eval[bool](p, tableShows))
	p.press(kb.ArrowLeft)
	assert.True(t, eval[bool](p, tableShows), "a step that has come needs no server")
	p.press(kb.ArrowRight)
	p.find("#stage-notice button")
	assert.False(t, eval[bool](p, tableShows))

	away.Store(false)
	p.click("#stage-notice button")
	p.isAtStep(8)
	assert.True(t, eval[bool](p, tableShows+` && $('#stage-notice').hidden`))
}

func TestTheCheckSaysWhatIsWrongWithAStoredSeed(t *testing.T) {
	db := testdb.New(t)
	server := serveOn(t, db)
	p := newTab(t, server.URL)
	p.expectFailedRequests()
	p.open("")
	for _, test := range []struct{ change, failed, detail string }{
		{"seed = 'other'", "check.record check.deal check.stored", "it is not the SHA-256 of the seed"},
		{"seed = 'other', commitment = '" + engine.Commitment("other") + "'", "check.deal check.stored", "which is not the hand given"},
		{"seed = NULL, commitment = NULL", "check.hasSeed check.stored", "it is missing"},
	} {
		game := server.Create(object{"rules": "one-deck"})
		game.Move(*game.View(0, "").Turn, object{"action": "bid", "bid": 3})
		game.PlayOut()
		_, err := testdb.Connect(t, db).Exec("UPDATE games SET "+test.change+" WHERE id = $1", game.ID)
		require.NoError(t, err)
		p.visit("#/replays/" + game.ID)
		if strings.Contains(test.change, "NULL") { // the game still replays, from its deal
			p.sees("#check-shuffle", "The check fails")
			p.click("#check-shuffle")
		}
		p.sees("#check-verdict", "does not check out")
		assert.Equal(t, test.failed, eval[string](p, `$$('.checks .fails').map((check) => check.dataset.check).join(' ')`))
		p.sees(".checks", test.detail)
	}
}
