package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestAWholeGameByClicking(t *testing.T) {
	for _, rules := range []string{"one-deck", "two-deck"} {
		t.Run(rules, func(t *testing.T) {
			server := serve(t)
			p := newTab(t, server.URL)
			p.hurryBots()
			p.click("#play-" + rules)
			game, seat := p.game(server.Client)
			for p.move(game, seat) {
				continue
			}

			end := game.View(seat, "")
			assert.Equal(t, rules, end.Rules)
			step := apitest.Read[wire.Step](server.Get(fmt.Sprintf("/replays/%s/steps/%d", game.ID, end.Seq), ""), http.StatusOK)
			p.until(`$('.left-over .card')`)
			for i, score := range end.Result.Scores {
				row := fmt.Sprintf(".scores li:nth-child(%d)", i+1)
				assert.Equal(t, strings.NewReplacer("-", "−", "+0", "0").Replace(fmt.Sprintf("%+d", score)), p.text(row+" .score b"))
				if len(step.Hands[i]) > 0 {
					assert.Equal(t, step.Hands[i], eval[[]int](p, `cards(%s)`, row))
				}
			}

			p.click("#review")
			p.click("#check-shuffle")
			p.sees("#check-verdict", "The shuffle checks out")
			assert.Subset(t, eval[[]string](p, `$$('.checks .holds').map((check) => check.dataset.check)`),
				[]string{"check.seen", "check.record", "check.deal", "check.entropy"})

			p.visit("#/games/" + game.ID)
			p.click("#rematch")
			p.until(`!location.hash.includes(%s) && $('#hand .card')`, game.ID)
			next, _ := p.game(server.Client)
			assert.Equal(t, game.ID, *next.View(seat, "").PreviousGameID)
		})
	}
}

func TestSelectingNamesThePlay(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(nil))
	p := newTab(t, server.URL)
	p.sit(game, 0)
	hand := p.hand()
	assert.True(t, eval[bool](p, `$('#play').disabled && $('#pass').disabled`), "a lead needs cards")

	p.drag(p.find(card(hand[4])), p.find(card(hand[10])), p.find(card(hand[9])))
	p.sees("#status", "Pair chain, 5 to 7")
	assert.Equal(t, hand[4:10], p.selection())
	assert.Positive(t, eval[float64](p, `$(%s).getBoundingClientRect().top - $(%s).getBoundingClientRect().top`, card(hand[3]), card(hand[4])), "selected cards rise")
	p.find("#play")

	p.drag(p.find(card(hand[9])), p.find(card(hand[8])))
	p.sees("#status", "A pair chain needs 3 pairs, this has 2")
	assert.True(t, eval[bool](p, `$('#play').disabled`))

	hints := apitest.Read[apitest.List[wire.Hint]](game.Get(0, "/hint"), http.StatusOK).Data
	for i := range len(hints) + 1 {
		p.click("#hint")
		p.sees("#status", fmt.Sprintf("%d/%d · %s", i%len(hints)+1, len(hints), p.worded(hints[i%len(hints)].Reason)))
		assert.Equal(t, hints[i%len(hints)].Cards, p.selection())
	}

	p.click("#tool-grouped")
	p.until(`$('#hand .tinted')`)
	groups := eval[[][]int](p, `$$('#hand .card').sort((a, b) => a.ariaPosInSet - b.ariaPosInSet).reduce((groups, card, i, all) => {
		if (card.matches('.tinted') !== all[i - 1]?.matches('.tinted')) groups.push([]);
		groups[groups.length - 1].push(Number(card.dataset.card));
		return groups;
	}, [])`)
	var want [][]int
	arranged := server.Post("/hands/arrange", "", object{"rules": "one-deck", "hand": hand})
	for _, play := range apitest.Read[struct{ Plays []struct{ Cards []int } }](arranged, http.StatusOK).Plays {
		want = append(want, play.Cards)
	}
	assert.ElementsMatch(t, want, groups)
}

func TestSentencesWriteCardsAsThePageDrawsThem(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.open("")
	for _, sentence := range []struct {
		text   string
		params object
		want   string
	}{
		{"Nothing that you may play beats TTTJJJ.", object{"against": "TTTJJJ"}, "Nothing that you may play beats 10 10 10 J J J."},
		{"It lets a farmer go out with B, which R does not", object{"cards": "B", "best": "R"}, "It lets a farmer go out with small joker, which big joker does not"},
		{`The bid is more: "bid 2" scores about 23.5 more.`, object{"best": "bid 2"}, `The bid is more: "bid 2" scores about 23.5 more.`},
		{"99 does not beat TT", object{"cards": "99", "against": "TT"}, "9 9 does not beat 10 10"},
		{"a play has at most 33 cards, this has 34", object{"most": 33, "has": 34}, "A play has at most 33 cards, this has 34"},
	} {
		assert.Equal(t, sentence.want, p.worded(object{"text": sentence.text, "params": sentence.params}))
	}
}

func TestAGameByKeyboard(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(nil))
	p := newTab(t, server.URL)
	p.sit(game, 0)
	hand := p.hand()

	p.press(kb.ArrowRight + " " + kb.End + " ")
	assert.Equal(t, []int{hand[0], hand[19]}, p.selection())
	assert.Equal(t, "big joker", eval[string](p, `$('#' + document.activeElement.getAttribute('aria-activedescendant')).ariaLabel`))
	p.press(kb.Escape)
	assert.Empty(t, p.selection())

	for _, keys := range []string{"556677", "0jqka", "br", "3334", "222"} {
		seq := game.View(0, "").Seq
		p.reaches(seq)
		if keys == "3334" {
			p.sees(".bottom .count", "7")
			assert.Equal(t, "4", p.text(".stake b"), "the rocket doubles a bid of 2")
		}
		p.press(keys)
		p.find("#play")
		p.press(kb.Enter)
		if game.View(0, fmt.Sprint("wait=60&after=", seq)).Result == nil {
			game.Move(1, object{"action": "pass"})
			game.Move(2, object{"action": "pass"})
		}
	}
	p.sees("#result", "You win!")
	assert.Equal(t, []string{"2 bid", "×2 1 bomb", "×2 spring", "= 8 for each farmer"},
		eval[[]string](p, `$$('ol.sum li').map((factor) => factor.innerText.replace('\n', ' '))`))
	assert.Contains(t, eval[string](p, `$('#announcer').textContent`), "Player 1: triple, 2 (2 2 2), 0 cards left.")
	p.press(kb.Tab)
	assert.Equal(t, "rematch", eval[string](p, `document.activeElement.id`))
}

func TestWhatTheTableShowsOfOthers(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(object{"turn_seconds": 90, "seats": []object{{"name": markup}, {}, {}}, "options": object{"kitty": "hidden"}}))
	p := newTab(t, server.URL)
	p.preferMotion("no-preference")
	p.sit(game, 2)
	assert.Equal(t, markup, p.text(".seat.right .name"))
	assert.Equal(t, 3, eval[int](p, `$$('.kitty .back').length`))
	assert.InDelta(t, 50, await[int](p, `Number($('.seat.right .clock')?.innerText)`), 40)

	for _, cards := range []string{"556677", "TJQKA", "3334"} {
		game.Move(0, object{"action": "play", "cards": cards})
		game.Move(1, object{"action": "pass"})
		game.Move(2, object{"action": "pass"})
	}
	game.Move(0, object{"action": "play", "cards": "222"})
	view := game.Move(1, object{"action": "pass"})
	p.reaches(view.Seq)
	assert.Equal(t, "2 left!", p.text(".seat.right .alarm"))
	assert.Equal(t, view.ToBeat.Cards, eval[[]int](p, `cards('.seat.right .spot')`))
	assert.Equal(t, "Pass", p.text(".seat.left .spot"))
	assert.Equal(t, game.View(2, "").You.Unseen, eval[[]int](p, `$$('#counter td').map((cell) => Number(cell.innerText))`))
	animation := `getComputedStyle($('.seat.right .fan')).animationName`
	assert.Equal(t, "deliver", eval[string](p, animation))
	p.preferMotion("reduce")
	assert.Equal(t, "none", eval[string](p, animation))

	p.click(".seat.right .badge")
	assert.ElementsMatch(t, view.Seats[0].Played, await[[]int](p, `$('dialog') && cards('dialog')`))
	assert.False(t, eval[bool](p, `Boolean($('main img, dialog img'))`))
	p.click("dialog .close")

	p.sees("#status", "Nothing in your hand beats it.")
	p.click("#tool-autoPass")
	p.reaches(view.Seq + 1)
	assert.EqualValues(t, "pass", movesOf(game)[view.Seq].Action)

	p.click("#auto-play")
	p.until(`$('#auto-play').ariaPressed === 'true'`)
	assert.True(t, game.View(2, "").Seats[2].AutoPlay)
}

func TestADoubleClickMakesOneMove(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(nil))
	game.Move(0, object{"action": "play", "cards": "3"})
	p := newTab(t, server.URL)
	p.sit(game, 1)

	// The hardest case: the same button is back under the pointer before the second click.
	at := p.find("#pass")
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.reaches(2)
	game.Move(2, object{"action": "pass"})
	game.Move(0, object{"action": "play", "cards": "4"})
	require.Equal(t, at, p.find("#pass"))
	p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))

	p.press("5")
	p.click("#play")
	p.reaches(5)
	assert.EqualValues(t, "play", movesOf(game)[4].Action)
}

func TestNobodyBids(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "seed": "42"})
	p := newTab(t, server.URL)
	p.sit(game, 0)
	passAll := func() {
		for range 3 {
			game.Move(*game.View(0, "").Turn, object{"action": "pass"})
		}
	}
	passAll()
	p.reaches(3)
	assert.Equal(t, game.View(0, "").You.Hand, p.hand())
	assert.Zero(t, eval[int](p, `$$('.said').length`), "the last deal's passes are gone")
	passAll()
	passAll()
	p.sees("#result", "Everybody passed")
	p.click("#review")
	p.find("#next-mistake")
	p.click("#check-shuffle")
	p.sees("#check-verdict", "checks out")
}
