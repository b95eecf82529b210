package web_test

import (
	"math/rand/v2"
	"os"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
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
	for _, factor := range []string{"抢地主 2 次", "炸弹 1 个", "春天", "= 16", "+80"} {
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

// refusals returns the engine's sentences, by code, for selections that look like plays.
func refusals(t *testing.T) map[string]string {
	found, random := map[string]string{}, rand.New(rand.NewPCG(1, 2))
	distinct, err := engine.OneDeck().With(engine.Options{Kickers: engine.KickersDistinct})
	require.NoError(t, err)
	consecutive, err := engine.TwoDeck().With(engine.Options{Kickers: engine.KickersConsecutive})
	require.NoError(t, err)
	for _, rules := range []engine.Rules{engine.OneDeck(), engine.TwoDeck(), distinct, consecutive} {
		pack := rules.Count(rules.Pack())
		plays := rules.AppendPlays(nil, pack, engine.Play{})
		pick := func() engine.Play { return plays[random.IntN(len(plays))] }
		for range 3000 {
			var cards engine.Counts
			rank := random.IntN(engine.NumRanks)
			for range 1 + random.IntN(6) {
				at := engine.Rank(rank % engine.NumRanks)
				cards += engine.CountsOf(at, min(1+random.IntN(4), pack.Of(at)-cards.Of(at)))
				rank += 1 + random.IntN(2)*random.IntN(5)
			}
			if play, err := rules.Classify(cards); err != nil {
				found[err.Error()] = "not_a_play"
			} else if err := pick().CheckBeats(play); err != nil {
				found[err.Error()] = "does_not_beat"
			}
		}
	}
	return found
}

func TestEveryRefusalAndReasonHasChinese(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.speak("zh-CN")
	p.open("")
	sentences := refusals(t)
	require.Greater(t, len(sentences), 1000)
	assert.Empty(t, eval[[]string](p, `(({refusalText}) => Object.entries(%s).map(([detail, code]) => refusalText(code, detail))
		.filter((text) => /[a-z]{2}|^压不过上一手$/.test(text)).slice(0, 10))(await import('/assets/js/lib/i18n.js'))`, sentences))

	assert.Equal(t, `牌谱有误：第 7 行 "999"：手里没有这些牌`,
		eval[string](p, `(await import('/assets/js/lib/i18n.js')).refusalText('bad_record', %s)`, `line 7: move 0: "999": you hold no 9`))

	for _, file := range []string{"../ai/bot/reason.go", "../study/review/review.go"} {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		codes := regexp.MustCompile(`Reason\w+ += "(\w+)"`).FindAllStringSubmatch(string(source), -1)
		require.Greater(t, len(codes), 10, file)
		for _, code := range codes {
			assert.NotEqual(t, "English", eval[string](p, `(await import('/assets/js/lib/i18n.js')).reasonText({code: %s, text: 'English'})`, code[1]), code[1])
		}
	}
}
