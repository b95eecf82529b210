package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// cutOff lists the names that do not show whole.
const cutOff = `$$('.felt .name').filter((name) => name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 3).map((name) => name.textContent)`

func TestBotsAndAccountsAreMarked(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		ann, guest := server.Account("Annabella Montgomery"), server.Guest("欧阳家的小斗地主王 ✓")
		program := apitest.Read[wire.SignedIn](server.Post("/players", "", object{"name": "Deep Farmer", "password": "a long password", "bot": true}), http.StatusCreated)
		open := object{"open": true}
		game := server.Create(object{"rules": "two-deck", "bot_pause_ms": 60000, "seats": []object{open, open, open, {"bot": "easy", "name": "Bob"}}})
		for _, player := range []wire.SignedIn{ann, guest, program} {
			server.Post("/games/"+game.ID+"/join", player.Token, object{}).Expect(http.StatusOK)
		}
		p.open("#/games/" + game.ID)
		p.find(".seat .count")
		const bySeat = `[0, 1, 2, 3].map((seat) => $('[data-seat="' + seat + '"] .badge'))`
		bot := say("Bot", "电脑")
		assert.Equal(t, []string{"", "", bot, bot}, eval[[]string](p, bySeat+`.map((badge) => badge.querySelector('.tag.bot')?.innerText ?? '')`))
		assert.Equal(t, []string{"#/players/" + ann.Player.ID, "", "#/players/" + program.Player.ID, ""},
			eval[[]string](p, bySeat+`.map((badge) => badge.querySelector('.account-mark')?.closest('a').hash ?? '')`))
		assert.Empty(t, eval[[]string](p, cutOff))
		assert.Empty(t, eval[[]string](p, collisions))

		p.click(".bottom .name")
		p.until(`location.hash === %s && !$('dialog')`, "#/players/"+ann.Player.ID)
	})
}

func TestTheRunningScoreShowsAtEachSeat(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		game := server.Create(setDeal(nil))
		p.sit(game, 0)
		assert.False(t, eval[bool](p, `Boolean($('.series'))`), "a first game has none")
		winBySpring(game)
		for _, seat := range []int{1, 2} {
			game.Post(seat, "/rematch", object{}).Expect(http.StatusOK)
		}
		p.find("#decline") // the offer has arrived, and with it a new button
		p.click("#rematch")
		p.until(`!$('#result') && $('#hand .card')`)
		assert.Equal(t, []string{"+16", "−8", "−8"}, []string{p.text(".bottom .series"), p.text(".right .series"), p.text(".left .series")})
		assert.Equal(t, say("+16 in 1 game", "1 局累计 +16"), eval[string](p, `$('.bottom .series').title`))
		assert.Empty(t, eval[[]string](p, collisions))
	})
}

func TestEverybodyIsToldOfATimeOutAndOfAutoPlay(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, ann *tab, say func(string, string) string) {
		game := server.Create(setDeal(object{"turn_seconds": 1, "seats": []object{{"name": "Ann"}, {"name": markup}, {"open": true}}}))
		watcher := newTab(t, server.URL)
		ann.open("#/nowhere")
		eval[bool](ann, `localStorage.setItem(%s, JSON.stringify({token: %s})) ?? true`, "doudizhu.game."+game.ID, game.Tokens[0])
		for _, p := range []*tab{ann, watcher} {
			p.open("#/games/" + game.ID)
			p.find(".waiting")
			eval[bool](p, `new MutationObserver(() => (window.told += $('#toasts').innerText)).observe($('#toasts'), {childList: true}) ?? true`)
		}
		game.Join(object{})
		hears := func(p *tab, text string) { p.until(`window.told?.includes(%s)`, text) }
		hears(ann, say("Your time ran out", "你已超时"))
		hears(watcher, "Ann ran out of time.")
		hears(ann, markup+say(" ran out of time.", "超时了。"))
		game.Post(2, "/auto-play", object{"on": true}).Expect(http.StatusOK)
		hears(ann, say("A bot now moves for Player 3.", "玩家 3进入托管。"))
		hears(ann, say("Auto-play is on.", "你已进入托管"))
		hears(watcher, "A bot now moves for Ann.")
	})
}

func TestTheSumWithDoublesAddsUp(t *testing.T) {
	server := serve(t)
	deal := setDeal(object{"options": object{"doubling": true}})
	delete(deal["deal"].(object), "landlord")
	delete(deal["deal"].(object), "bid")
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	const stake = "3 bid, ×2 1 bomb, ×2 spring, "
	for landlordSays, want := range map[string]struct{ sums, scores []string }{
		"double": {
			[]string{"×5 farmers, with doubles, = 60 for you", "×2 your double, ×2 redouble, = 48 for you", "= 12 for you"},
			[]string{"+60 48 + 12", "−48 12 × 2 × 2", "−12"},
		},
		"pass": {
			[]string{"×3 farmers, with doubles, = 36 for you", "×2 your double, = 24 for you", "= 12 for you"},
			[]string{"+36 24 + 12", "−24 12 × 2", "−12"},
		},
	} {
		game := server.Create(deal)
		game.Move(0, object{"action": "bid", "bid": 3})
		game.Move(1, object{"action": "double"})
		game.Move(2, object{"action": "pass"})
		game.Move(0, object{"action": landlordSays})
		winBySpring(game)
		for seat, sum := range want.sums {
			p.sit(game, seat)
			assert.Equal(t, stake+sum, eval[string](p, `$$('ol.sum li').map((factor) => factor.innerText.replace('\n', ' ')).join(', ')`))
			assert.Equal(t, want.scores, eval[[]string](p, `$$('.score').map((score) => score.innerText.replace('\n', ' '))`))
		}
	}
}
