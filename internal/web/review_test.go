package web_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func without(hand, cards []int) []int {
	return slices.DeleteFunc(slices.Clone(hand), func(card int) bool { return slices.Contains(cards, card) })
}

func TestAFaultsCostAndLine(t *testing.T) {
	server := serve(t)
	game, review := reviewed(server, "one-deck")
	faults := faultsIn(review, 0, 1, 2)
	at := slices.IndexFunc(faults, func(fault wire.ReviewedMove) bool {
		return fault.Loss != nil && *fault.Loss > 0.01 && len(fault.Line) > 3
	})
	require.GreaterOrEqual(t, at, 0, "the game needs a fault in the play")
	fault := faults[at]
	p := newTab(t, server.URL)
	p.open(fmt.Sprint("#/replays/", game.ID, "/", fault.Seq))
	p.sees("#verdict", p.worded(fault.Reason))
	p.sees(".cost", fmt.Sprintf("win chance −%.0f%% ± %.0f", math.Round(100**fault.Loss), math.Round(100**fault.LossMargin)))
	score := eval[[]float64](p, `$('.cost').innerText.match(/score −(.*) ± (.*)/).slice(1).map(Number)`)
	assert.InDeltaSlice(t, []float64{*fault.ScoreLoss, *fault.ScoreLossMargin}, score, 0.051)

	const openHands = `[0, 1, 2].map((seat) => cards('[data-seat="' + seat + '"] .open-hand'))`
	before := stepOf(game, fault.Seq).Hands
	hands := slices.Clone(before)
	for made, move := range fault.Line {
		p.find(fmt.Sprintf(`.seat.to-move[data-seat="%d"] .badge`, move.Seat))
		p.press(kb.ArrowDown)
		hands[move.Seat] = without(hands[move.Seat], move.Cards)
		assert.Equal(t, hands, eval[[][]int](p, openHands), "after %d moves of the line", made+1)
		assert.ElementsMatch(t, move.Cards, eval[[]int](p, `cards('.in-line [data-seat="' + %s + '"] .spot')`, move.Seat))
	}
	p.click(".chips button")
	p.click("#line-back")
	assert.Equal(t, before, eval[[][]int](p, openHands))
	p.click("#line-forward")
	p.sees(".line-tag", "The better line")

	p.press(kb.ArrowRight)
	p.isAtStep(fault.Seq + 1)
	p.until(`!$('.in-line')`)
	assert.Equal(t, stepOf(game, fault.Seq+1).Hands, eval[[][]int](p, openHands), "the game's own step")
}

func TestAReviewShowsItsProgressAndWaitsOutAPause(t *testing.T) {
	server := serve(t)
	game, review := reviewed(server, "one-deck")
	var asked atomic.Int32
	release := make(chan struct{})
	p := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		switch {
		case !strings.HasSuffix(r.URL.Path, "/review"):
		case asked.Add(1) <= 5: // as often as the page asks before it gives up
			w.Header().Set("Retry-After", []string{"0", "2"}[asked.Load()/5])
			w.WriteHeader(http.StatusTooManyRequests)
			return
		default:
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		forward.ServeHTTP(w, r)
	}))
	p.expectFailedRequests()
	p.open("#/replays/" + game.ID)
	p.sees(".progress", "The review goes on in 2 s")
	p.sees(".progress", fmt.Sprintf("%d of %[1]d moves", len(review.Moves)))
	assert.Equal(t, "100", eval[string](p, `$('[role=progressbar]').ariaValueNow`))
	close(release)
	p.find("#graph")
}

func TestAProfileShowsAccuracyAndReviewsTheRest(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(english, chinese string) string) {
		ann := server.Account("Ann")
		for seat := range 2 {
			seats := []object{{}, {}, {}}
			seats[seat] = object{"me": true}
			game := server.Created(server.Post("/games", ann.Token, setDeal(object{"public": true, "seats": seats})))
			game.Tokens[seat] = ann.Token
			game.PlayOut()
		}
		p.open("#/players/" + ann.Player.ID)
		p.sees("#own-accuracy", say("No game has been reviewed yet", "还没有复盘过的牌局"))
		p.sees("#review-the-rest", say("Review 2 games", "2 局"))
		p.click("#review-the-rest")
		p.until(`$$('.dot').length === 2 && !$('#own-accuracy button')`)

		want := apitest.Read[wire.PlayerAccuracy](server.Get("/players/"+ann.Player.ID+"/accuracy", ""), http.StatusOK)
		assert.InDeltaSlice(t, []float64{*want.Landlord, *want.Farmer}, eval[[]float64](p, `$$('.means dd').map((mean) => parseFloat(mean.innerText))`), 0.51)
		require.NotEmpty(t, want.Reasons)
		assert.Equal(t, fmt.Sprint(want.Reasons[0].Count), p.text("#own-accuracy .bars b"))
		assert.EqualValues(t, 360, eval[int](p, `document.documentElement.scrollWidth`))
		p.click(".dot.farmer")
		p.until(`location.hash.includes(%s)`, want.Games[1].GameID)
	})
}

func TestEveryKindOfFaultHasAName(t *testing.T) {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	codes, err := json.Marshal(description.Components.Schemas["FaultCode"].Value.Enum)
	require.NoError(t, err)
	p := newTab(t, serve(t).URL)
	p.open("")
	named := eval[[]string](p, `Object.keys((await import('/assets/js/words/learning.js')).learningWords).flatMap((key) => key.match(/(?<=^fault\.).*/) ?? [])`)
	assert.Subset(t, named, eval[[]string](p, `%s`, json.RawMessage(codes)))
}
