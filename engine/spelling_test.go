package engine_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

func ranksOf(rules engine.Rules, text string) (string, error) {
	selection, err := engine.ParseCards(text)
	if err != nil {
		return "", err
	}
	set, err := rules.FromPack(selection)
	return rules.Count(set).String(), err
}

func TestWhatPlayersWrite(t *testing.T) {
	for want, spellings := range map[string]string{
		"3BR":          "BJ RJ 3|bj,rj,3|x X 3|3xX|YZ3|小鬼 大怪 三|3 王炸|RJ-BJ-3",
		"9JJBR":        "RBJJ9|RJ BJ9",
		"9TJQK":        "KQJ09|KQJO9|kqj1o9|九十勾圈K|9到K|K到9|9~K|顺子9-K",
		"TT":           "OO|00|100|对10|对0|对十|两个T",
		"A2B":          "Y2A|尖二小王",
		"33R":          "Z33|D33|3D3",
		"3R":           "D3|3D|D 3",
		"JB":           "BJ",
		"K2R":          "K 2D",
		"333444JB":     "333 444 BJ",
		"BR":           "王炸|火箭|双王|大小王|对王|Rocket|王炸。|王炸！|俩王|大小鬼",
		"JJ":           "对J|一对J|1对J|对勾|对子J|对 J|对JJ|J对|J一对|两张J|2个J|俩J|對J",
		"5559":         "三个5带9|3个5带9|三个五带九|555带9|三张5 带 单9|三个555带一个9|仨5带9|5559（三带一）|三带一 5559|5三个带9|三个5 9|三带一:555+9",
		"55599":        "三个5带对9|三个5带一对9|555对9|三个5带两个9|三带二55599",
		"3332":         "三个三带二",
		"KKKK":         "四个K|KKKK炸|KKKK（炸弹）|K (炸)|炸弹KKKK|K K K K炸|K炸|炸K|四个K炸|4张老K|炸弹 K K K K",
		"56KKKK":       "四个K带56|四个K带两张56|四带二 KKKK56",
		"5566KKKK":     "四个K带两对56|四个K带两对5 6|KKKK带对5对6|四个K带两对5566",
		"34567":        "顺子34567|顺子3-7|3到7|3至7|３～７|顺子 3 - 7|3-7顺子|34567顺|顺子：3 4 5 6 7|顺子3-4-5-6-7|三到七|顺子3到7|三四五六七",
		"37":           "3-7",
		"334455":       "连对345|连对3-5|连对33-55|33到55|对3到对5|对3到5|对3对4对5|3对4对5对|三对345|连对 3 4 5|连对33 44 55|对三对四对五",
		"33344457":     "飞机34带57|飞机333444带5-7|飞机3-4带5 7|三个3三个4带57|飞机333-444-5-7|飞机带翅膀33344457",
		"3456788KKKK2": "顺子3-7 对8 K炸 2|3到7 KKKK炸 对8 二",
	} {
		for text := range strings.SplitSeq(spellings, "|") {
			got, err := ranksOf(oneDeck, text)
			if assert.NoError(t, err, text) {
				assert.Equal(t, want, got, text)
			}
		}
	}
}

func TestTheManualsSpellings(t *testing.T) {
	_, table, _ := strings.Cut(string(must(os.ReadFile("../docs/rules.md"))), "### Spellings")
	rows := regexp.MustCompile("(?m)^\\| `(.+?)` \\| `(\\w+)` \\|").FindAllStringSubmatch(table, -1)
	require.Greater(t, len(rows), 15)
	for _, row := range rows {
		for text := range strings.SplitSeq(row[1], "`, `") {
			assert.Equal(t, row[2], must(ranksOf(oneDeck, text)), text)
		}
	}
}

func TestSomeWordsDependOnTheDecks(t *testing.T) {
	for text, want := range map[string]string{"王炸": "BBRR", "3 火箭": "3BBRR", "x X": "BB", "xxXX": "BBRR", "XX": "BB", "六个K炸": "KKKKKK", "对大王": "RR"} {
		assert.Equal(t, want, must(ranksOf(twoDeck, text)), text)
	}
	assert.Equal(t, 4, twoDeck.Settle(named("王炸")).Len())

	deal := []engine.Selection{named("3 X"), named("4 x")}
	sets := must(oneDeck.SplitPack(deal...))
	assert.Equal(t, []string{"♥3 R", "♥4 B"}, []string{exactText(oneDeck, sets[0]), exactText(oneDeck, sets[1])})
	assert.Equal(t, "R", exactText(oneDeck, must(oneDeck.FromHand(sets[0], oneDeck.Settle(named("X"), deal...)))))
	assert.Equal(t, "B", exactText(oneDeck, must(oneDeck.FromPack(oneDeck.Settle(named("X"), named("x D"))))))
}

func TestSuitsAsLettersAndWords(t *testing.T) {
	for want, spellings := range map[string][][]string{
		"♦4 ♠4 ♥T": {{"S4 D4 H10"}, {"s4,d4,ht"}, {"4S 4D 10H"}, {"S4", "D4", "H0"}, {"黑桃4 方块4 红桃10"}, {"黑桃4方片4红心十"}, {"♠4 D4", "TH"}},
		"♦3":       {{"D3"}, {"3D"}},
		"B":        {{"BJ"}},
		"♦3 ♦4 B":  {{"3D", "4D", "X"}, {"3D 4D 小王"}},
		"♦3 ♥4 ♦4": {{"D3", "44"}},
		"♥K ♥2 R":  {{"K", "2D"}},
	} {
		for _, texts := range spellings {
			selection := must(engine.ParseCardList(texts...))
			assert.Equal(t, want, exactText(oneDeck, must(oneDeck.FromPack(selection))), texts)
		}
	}
	assert.Equal(t, "♦4 ♠4'", exactText(twoDeck, cards(twoDeck, "S4' D4")))
	assert.Equal(t, []bool{true, false, false}, []bool{named("BJ 3").ByRank(), named("D3 4").ByRank(), engine.Indices(1).ByRank()})
}

func TestUnclearWordsAreRefusedByTheirCause(t *testing.T) {
	for reason, spellings := range map[phrase.Reason]string{
		"lone_joker_word":    "王|joker|3 鬼",
		"suit_letter_in_run": "S4H4|S4 D4 33",
		"word_without_cards": "对|顺子|炸弹|三带一|三个5带|带9|三个5带一对",
		"count_unclear":      "对34|三个59|两对3|三个55",
		"count_or_rank":      "三K|四2",
		"range_unclear":      "A到5|2到6|3到|到7|3到3|34到7|3到小王|33到555",
		"not_that_kind":      "炸弹34567|连对357|飞机3|KKK炸|顺子3|顺子3 7|连对3355|飞机333555",
		"bomb_size_unclear":  "K炸",
		"which_joker_pair":   "对王",
	} {
		for text := range strings.SplitSeq(spellings, "|") {
			_, err := ranksOf(twoDeck, text)
			require.ErrorIs(t, err, engine.ErrBadCards, text)
			assert.Equal(t, reason, phrase.Of(err).Reason, text)
		}
	}
}

func TestAHandThatIncludesTheKittyGivesItBack(t *testing.T) {
	hands := []engine.Selection{named("33344455566677788"), named("3456789TJQKAAA2222 王炸"), named("8999TTTJJJQQQKKKA")}
	require.Equal(t, 1, oneDeck.HandWithKitty(hands))
	for kitty, want := range map[string]string{"AA2": "AA2", "": "345"} {
		deal := must(oneDeck.SplitDeal(hands, named(kitty)))
		assert.Equal(t, want, oneDeck.Count(deal.Kitty).String())
		assert.NoError(t, engine.Setup{Rules: oneDeck, Deal: &deal}.Check())
	}
	_, err := oneDeck.SplitDeal(hands, named("333"))
	requireRefusal(t, err, engine.ErrBadSetup, "the landlord's 20 cards do not hold the kitty")
	_, err = oneDeck.SplitDeal(hands, named("AA"))
	requireRefusal(t, err, engine.ErrBadSetup, "the kitty needs 3 cards, and has 2")
}
