package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func (p *tab) isAtStep(n int) {
	p.t.Helper()
	p.until(`$('.felt')?.dataset.seq === %s && location.hash.endsWith(%s)`, fmt.Sprint(n), fmt.Sprint("/", n))
}

func faultsIn(review wire.Review, seats ...int) []wire.ReviewedMove {
	return slices.DeleteFunc(slices.Clone(review.Moves), func(move wire.ReviewedMove) bool {
		return !slices.Contains(seats, move.Seat) || !move.Grade.IsFault()
	})
}

func TestTheViewer(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "seed": "42", "seats": []object{{"name": markup}, {}, {}}})
	record := game.PlayOut()
	last := len(record.Moves)
	verdict := apitest.Read[wire.Review](server.Get("/replays/"+game.ID+"/review", ""), http.StatusOK)
	faults := faultsIn(verdict, 0, 1, 2)
	var stepsAsked atomic.Int32
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if strings.Contains(r.URL.Path, "/steps/") {
			stepsAsked.Add(1)
		}
		forward.ServeHTTP(w, r)
	}))

	p.open("#/replays/" + game.ID + "/7")
	p.isAtStep(7)
	step := apitest.Read[wire.Step](server.Get("/replays/"+game.ID+"/steps/7", ""), http.StatusOK)
	const openHands = `[0, 1, 2].map((seat) => cards('[data-seat="' + seat + '"] .open-hand'))`
	assert.Equal(t, step.Hands, eval[[][]int](p, openHands))
	p.choose("#eyes", "1")
	p.until(`$('.bottom').dataset.seat === '1'`)
	assert.Equal(t, [][]int{{}, step.Hands[1], {}}, eval[[][]int](p, openHands))
	p.choose("#eyes", "")

	p.click("#step-forward")
	p.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	p.isAtStep(9)
	p.click("#auto-step")
	p.reaches(11)
	p.click("#last-step")
	p.isAtStep(last)

	stepsAsked.Store(0)
	eval[bool](p, `[...Array(%s).keys()].reverse().every((step) => Object.assign($('#scrub'), {value: step}).dispatchEvent(new Event('input')))`, last)
	p.isAtStep(0)
	assert.LessOrEqual(t, stepsAsked.Load(), int32(2), "a scrub asks for where it began and where it ended")

	p.find("#next-mistake")
	assert.Equal(t, len(faults), eval[int](p, `$$('#graph .mark').length`))
	for seat, graded := range verdict.Seats {
		assert.InDelta(t, *graded.Accuracy, eval[float64](p, `parseFloat($$('#accuracy button > b')[%s].innerText)`, seat), 0.51)
	}
	explained := slices.IndexFunc(faults, func(move wire.ReviewedMove) bool { return move.Reason != nil && len(move.Best.Cards) > 0 })
	require.GreaterOrEqual(t, explained, 0, "the game needs a fault with a reason")
	fault := faults[explained]
	p.click(fmt.Sprintf("#moves li:nth-child(%d) .%s", fault.Seq+1, fault.Grade))
	p.sees("#verdict", p.worded(fault.Reason))
	assert.ElementsMatch(t, fault.Best.Cards, eval[[]int](p, `cards('#verdict .was-made + .instead')`))

	p.drag(eval[point](p, `((box) => ({x: box.left + box.width * 20 / %s, y: box.top + box.height * 0.3}))($('.plot').getBoundingClientRect())`, last))
	p.isAtStep(20)
	p.click("#share")
	assert.Equal(t, p.url+"/#/replays/"+game.ID+"/20", await[string](p, `$('#link')?.value`))
	assert.Equal(t, record.Text(), eval[string](p, `(await fetch($('#download-text').href)).text()`))
	assert.False(t, eval[bool](p, `Boolean($('main img'))`))
	p.click("dialog .close")

	p.click("#fork")
	p.choose("#fork-seat", fmt.Sprint(record.Moves[20].Seat))
	p.click("#start-fork")
	fork, seat := p.game(server.Client)
	view := fork.View(seat, "")
	assert.Equal(t, []any{record.Moves[20].Seat, 20}, []any{seat, view.Seq})
	assert.Equal(t, view.You.Hand, p.hand())
}

func TestAGameWithAnOpeningBidOf3AndSmallBombs(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "two-deck", "seed": "7"})
	landlord := *game.View(0, "").Turn
	game.Move(landlord, object{"action": "bid", "bid": 3})
	game.PlayOut()
	p := newTab(t, server.URL)
	p.open("#/replays/" + game.ID)
	p.find("#next-mistake")
	assert.Equal(t, "–", p.text("#graph figcaption b"), "there is no landlord yet")

	p.visit("#/games/" + game.ID)
	p.sees("#result", "A bomb of fewer than 6 cards does not double.")
}

func TestTheShuffleCheckCatchesAServerThatCheats(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck"})
	other := server.Create(object{"rules": "one-deck", "seed": "another"}).PlayOut()
	var forge atomic.Pointer[func([]byte) []byte]
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/replays/"+game.ID) {
			forward.ServeHTTP(w, r)
			return
		}
		honest := httptest.NewRecorder()
		r.Header.Del("Accept-Encoding")
		forward.ServeHTTP(honest, r)
		_, _ = w.Write((*forge.Load())(honest.Body.Bytes()))
	}))
	p.sit(game, 0)
	record := game.PlayOut()
	p.find("#review")

	failures := func(forgery func([]byte) []byte) []string {
		forge.Store(&forgery)
		p.visit("#/nowhere")
		p.visit("#/replays/" + game.ID)
		p.click("#check-shuffle")
		failed := await[[]string](p, `$('.checks') && $$('.checks .fails').map((check) => check.dataset.check)`)
		assert.Equal(t, len(failed) == 0, strings.Contains(p.text("#check-verdict"), "checks out"))
		return failed
	}
	written := func(value any) []byte {
		text, err := json.Marshal(value)
		assert.NoError(t, err)
		return text
	}
	assert.Empty(t, failures(bytes.Clone))
	assert.Equal(t, []string{"check.deal"}, failures(func(honest []byte) []byte {
		return bytes.Replace(honest, written(record.Deal.Hands[1]), written(record.Deal.Hands[2]), 1)
	}), "other cards than the seed's")
	assert.Equal(t, []string{"check.seen", "check.hand"}, failures(func([]byte) []byte {
		forged := record
		forged.Seed, forged.Commitment, forged.Deal = other.Seed, other.Commitment, other.Deal
		return written(forged)
	}), "another seed, with a commitment and a deal to match")
}

func TestThePageShufflesAsTheEngineDoes(t *testing.T) {
	text, err := os.ReadFile("../../engine/testdata/deals.json")
	require.NoError(t, err)
	type deal struct {
		Commitment  string
		Hands       [][]int
		Kitty       []int
		FirstBidder int `json:"first_bidder"`
	}
	var want []deal
	require.NoError(t, json.Unmarshal(text, &want))
	require.NotEmpty(t, want)

	p := newTab(t, serve(t).URL)
	p.open("")
	assert.Equal(t, want, eval[[]deal](p, `(async ({shuffle, commitmentOf}, {data}) => %s.map((vector) => ({
		commitment: commitmentOf(vector.seed),
		...shuffle(vector.seed, vector.entropy, vector.deal, data.find((rules) => rules.name === vector.rules)),
	})))(await import('/assets/js/viewer/shuffle.js'), await (await fetch('api/v1/rules')).json())`, json.RawMessage(text)))

	// Every length round the ends of SHA-256's blocks.
	var seeds, hashes []string
	for length := range 200 {
		seeds = append(seeds, strings.Repeat("a", length)+"王")
		hashes = append(hashes, engine.Commitment(seeds[length]))
	}
	assert.Equal(t, hashes, eval[[]string](p, `%s.map((await import('/assets/js/viewer/shuffle.js')).commitmentOf)`, seeds))
}
