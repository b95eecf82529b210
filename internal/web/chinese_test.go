package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

func TestChinese(t *testing.T) {
	server := serve(t)
	deal := setDeal(object{"options": object{"bidding": "grab", "doubling": true}})
	delete(deal["deal"].(object), "landlord")
	delete(deal["deal"].(object), "bid")
	game := server.Create(deal)
	p := newTab(t, server.URL)
	p.speak("zh-CN")
	p.sit(game, 0)
	assert.Equal(t, "zh-CN", eval[string](p, `document.documentElement.lang`))
	p.sees("#bid-1", "叫地主")
	p.click("#bid-1")
	p.reaches(1)
	game.Move(1, object{"action": "bid", "bid": 1})
	game.Move(2, object{"action": "pass"})
	p.sees(".seat.left", "不抢")
	p.sees("#bid-1", "抢地主")
	p.click("#bid-1")
	p.reaches(4)
	game.Move(1, object{"action": "double"})
	game.Move(2, object{"action": "pass"})
	p.sees(".seat.left", "不加倍")
	p.click("#double")
	p.sees("#pass", "不出")

	p.press("3456")
	p.sees("#status", "顺子至少要 5 张，现在只有 4 张")
	p.click("#hint")
	assert.NotRegexp(t, `[a-z]{2}`, p.text("#status span"))
	for _, play := range [][2]string{{"556677", "连对 5 到 7"}, {"TJQKA", "顺子 10 到 A"}, {"3334", "三带一 3"}, {"BR", "王炸"}} {
		game.Move(0, object{"action": "play", "cards": play[0]})
		p.until(`$('#announcer').textContent.includes(%s)`, play[1])
		game.Move(1, object{"action": "pass"})
		game.Move(2, object{"action": "pass"})
	}
	game.Move(0, object{"action": "play", "cards": "222"})
	for _, factor := range []string{"抢地主 2 次", "炸弹 1 个", "春天", "= 80", "+80", "64 + 16"} {
		p.sees("#result", factor)
	}
	p.click("#review")
	p.click("#next-mistake")
	assert.NotRegexp(t, `[a-z]{2}`, p.text("main"))

	p.click("#language")
	p.sees("nav", "Lobby")
	p.do(chromedp.Reload())
	p.sees("h1", "The landlord wins")
}

func TestTheServerIsAskedInThePagesLanguageAndNotTheBrowsers(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.expectFailedRequests()
	p.open("#/endgames?hand=3&hand=4+W")
	p.sees(".problem", `Hand 2: "W" is not a card`)
	p.click("#language")
	p.sees(".problem", `第 2 家："W" 不是一张牌`)
}

func TestOnlyCardsAreSpeltInAnEnglishSentence(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.open("")
	assert.Equal(t, `Line 22: "TT": 10 10 does not beat small joker big joker`, eval[string](p,
		`(await import('/assets/js/lib/i18n.js')).sentenceText('line 22: "TT": TT does not beat BR', {line: 22, cards: 'TT', against: 'BR'})`))
	assert.Equal(t, "An unseen big joker beats it 55 times", eval[string](p,
		`(await import('/assets/js/lib/i18n.js')).sentenceText('an unseen R beats it 55 times', {beater: 'R', best: '55', percent: 55})`))
}
