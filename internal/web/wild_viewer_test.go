package web_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/replay"
)

func finishedWildGame(server *apitest.Process) *apitest.Game {
	game := server.Create(wildDeal(object{"showing": true}))
	moveInTurn(game, "show", "4567T=34567", "444T=4444", "pass", "BR", "pass", "pass", "333", "pass", "pass")
	goOutOnSingles(game)
	return game
}

func TestTheViewerOfAWildGame(t *testing.T) {
	server := serve(t)
	game := finishedWildGame(server)
	var reviewsAsked atomic.Int32
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/review") {
			reviewsAsked.Add(1)
		}
		forward.ServeHTTP(w, r)
	}))
	p.expectFailedRequests()
	p.open("#/replays/" + game.ID + "/3")
	p.sees("#no-review", "needs a trained network")
	p.isAtStep(3)
	assert.Empty(t, p.texts(".problem, .toast, #learn, #next-mistake, #accuracy"))
	assert.EqualValues(t, 1, reviewsAsked.Load())
	assert.Equal(t, []string{"Show", "10→3 4 5 6 7", "4 4 4 10→4 · soft bomb"}, p.texts("#moves .made")[:3])
	p.sees(".wild-rank", "10")
	p.sees(".right .caption", "soft bomb, 4")
	p.choose("#eyes", "2")
	p.until(`String([0, 1, 2].map((seat) => cards('[data-seat="' + seat + '"] .open-hand').length)) === '15,0,17'`)

	p.click("#fork")
	p.sees("dialog", "No Strong or Expert bots")
	p.click("#start-fork")
	p.find("#hand .card")
	p.sees(".left .caption", "soft bomb, 4")
	assert.Len(t, eval[[]int](p, `cards('.right .open-hand')`), 15)

	p.visit("#/learn/" + game.ID + "/0")
	p.sees("#no-review", "needs a trained network")
}

func TestTheImportDialogPreviewsAWildGame(t *testing.T) {
	server := serve(t)
	record := finishedWildGame(server).PlayOut()
	p := newTab(t, server.URL)
	p.open("")
	p.click("#import")
	p.enter("#record", record.Text())
	p.sees("#read-wild-rank", "The wild rank is 10")
	p.sees(".as-read ol", "10→3 4 5 6 7")
	assert.Len(t, p.texts(".as-read .wild"), 4)

	eval[bool](p, `Object.assign($('#record'), {value: %s}).dispatchEvent(new Event('input'))`, "癞子：9\n"+typedRecord)
	p.sees("#read-wild-rank", "The wild rank is 9")
}

func TestThePageDealsTheVariantsAsTheVectorsDo(t *testing.T) {
	text, err := os.ReadFile("../../engine/testdata/variants.json")
	require.NoError(t, err)
	type deal struct {
		Hands       [][]int
		Kitty       []int
		FirstBidder int  `json:"first_bidder"`
		WildRank    *int `json:"wild_rank"`
	}
	var want struct{ Deals []deal }
	require.NoError(t, json.Unmarshal(text, &want))
	require.NotEmpty(t, want.Deals)
	var given struct{ Deals json.RawMessage }
	require.NoError(t, json.Unmarshal(text, &given))

	p := newTab(t, serve(t).URL)
	p.open("")
	assert.Equal(t, want.Deals, eval[[]deal](p, `(({shuffle}, {data}) => %s.map((vector) => shuffle(vector.seed, vector.entropy ?? [], vector.number,
		data.find((rules) => rules.name === vector.rules), {shuffle: vector.shuffle, wild: Number.isInteger(vector.wild_rank)})
	))(await import('/assets/js/viewer/shuffle.js'), await (await fetch('api/v1/rules')).json())`, given.Deals))
}

func TestTheShuffleCheckSaysWhatIsWrongInAClumpedWildDeal(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "seed": "42", "options": object{"wild": true, "shuffle": "clumped"}})
	game.Move(*game.View(0, "").Turn, object{"action": "bid", "bid": 3})
	var forged atomic.Bool
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if !forged.Load() || !strings.HasSuffix(r.URL.Path, "/replays/"+game.ID) {
			forward.ServeHTTP(w, r)
			return
		}
		honest := httptest.NewRecorder()
		r.Header.Del("Accept-Encoding")
		forward.ServeHTTP(honest, r)
		var record replay.Record
		assert.NoError(t, json.Unmarshal(honest.Body.Bytes(), &record))
		record.Deal.Hands[1][0], record.Deal.Kitty[0] = record.Deal.Kitty[0], record.Deal.Hands[1][0]
		record.Deal.WildRank = new((*record.Deal.WildRank + 1) % engine.Two)
		assert.NoError(t, json.NewEncoder(w).Encode(record))
	}))
	p.expectFailedRequests()
	p.sit(game, 0)
	game.PlayOut()
	p.click("#review")
	p.click("#check-shuffle")
	p.sees("#check-verdict", "checks out")
	assert.Subset(t, eval[[]string](p, `$$('.holds').map((check) => check.dataset.check)`), []string{"check.clumpedDeal", "check.wild", "check.wildSeen"})

	forged.Store(true)
	p.open("#/replays/" + game.ID)
	p.click("#check-shuffle")
	p.sees(".fails", "These differ: the hand of Player 2, the kitty.")
	assert.Regexp(t, `^The seed gives \w+, not \w+\.$`, p.text(`.fails[data-check="check.wild"] small`))
}
