package engine

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// The tables of this file are the one in docs/rules.md. An entry lists spellings in upper case, with spaces between.

var rankSpellings = [NumRanks]string{
	"3 三", "4 四", "5 五", "6 六", "7 七", "8 八", "9 九", "T 10 1O 0 O 十", "J 勾 钩 鉤 丁", "Q 圈 皮蛋", "K 老K 凯 凱", "A 尖", "2 二",
	"B X x Y 小王 小鬼 小怪 小猫 小貓", "R D Z 大王 大鬼 大怪 大猫 大貓",
}

var suitSpellings = [NoSuit]string{"♥ ♡ ❤ 红桃 紅桃 红心 紅心", "♦ ♢ 方块 方塊 方片", "♠ ♤ 黑桃", "♣ ♧ 梅花 草花"}

// suitLetters and jokerCodes count only in a word that is one card, since D, B, R and J are ranks too.
const suitLetters = "HDSC"

var jokerCodes = map[string]Rank{"BJ": SmallJoker, "RJ": BigJoker}

var plainSpellings = map[role]string{
	roleRocket:      "王炸 火箭 双王 雙王 大小王 小大王 两王 兩王 俩王 双王炸 双鬼 雙鬼 大小鬼 天王炸 四大天王 ROCKET",
	roleJokerPair:   "对王 對王 一对王 一對王 对鬼 對鬼",
	roleEitherJoker: "王 鬼 JOKER",
	roleRange:       "到 至 ~ 〜",
	roleKickers:     "带 帶",
}

// A count is a numeral and a measure, as in 三个 and 两对.
var (
	numerals     = [...]string{1: "一 1", "两 兩 二 2", "三 3", "四 4", "五 5", "六 6", "七 7", "八 8"}
	cardMeasures = "个 個 张 張 条 條"
	pairMeasures = "对 對 对子 對子 对儿"
	// wholeCounts need no measure.
	wholeCounts = [...]string{1: "单 單 单张 單張 单牌", 2: "俩 倆", 3: "仨"}
)

var kindSpellings = map[shape]string{
	{width: 1, ranks: 2}:                "顺子 順子 顺 順 单顺 單順",
	{width: 2, ranks: 2}:                "连对 連對 双顺 雙順 姐妹对",
	{width: 3, ranks: 2}:                "飞机 飛機 三顺 三順 飞机带翅膀 飛機帶翅膀",
	{width: 4, ranks: 1}:                "炸 炸弹 炸彈",
	{width: 3, ranks: 1, kickers: true}: "三带一 三带二 三带一对 三带对 三帶一 三帶二 三帶一對",
	{width: 4, ranks: 1, kickers: true}: "四带二 四带两对 四带二对 四帶二 四帶兩對",
}

// role is what a spelling does in card text.
type role uint8

const (
	roleCards role = iota
	roleSuit
	roleRocket
	roleJokerPair
	roleEitherJoker
	roleRange
	roleKickers
	roleCount
	roleKind
)

// shape is a number of ranks, with width cards of each.
type shape struct {
	width, ranks int
	kickers      bool
}

type spelling struct {
	text  string
	role  role
	rank  Rank
	suit  Suit
	shape shape // of a count, or the least that a kind has
	pairs bool  // whether a count is of pairs
}

// spellings holds the tables by first character, the longest spelling first.
var spellings = sync.OnceValue(func() map[rune][]spelling {
	index := map[rune][]spelling{}
	add := func(before, texts string, meaning spelling) {
		for text := range strings.FieldsSeq(texts) {
			meaning.text = before + text
			first, _ := utf8.DecodeRuneInString(meaning.text)
			index[first] = append(index[first], meaning)
		}
	}
	for rank, texts := range rankSpellings {
		add("", texts, spelling{rank: Rank(rank)})
	}
	for suit, texts := range suitSpellings {
		add("", texts, spelling{role: roleSuit, suit: Suit(suit)})
	}
	for role, texts := range plainSpellings {
		add("", texts, spelling{role: role})
	}
	for least, texts := range kindSpellings {
		for text := range strings.FieldsSeq(texts) {
			add("", text+" ("+text+")", spelling{role: roleKind, shape: least})
		}
	}
	cards := func(n int) spelling { return spelling{role: roleCount, shape: shape{width: n, ranks: 1}} }
	pairs := func(n int) spelling { return spelling{role: roleCount, shape: shape{width: 2, ranks: n}, pairs: true} }
	for n, texts := range wholeCounts {
		add("", texts, cards(n))
	}
	add("", pairMeasures, pairs(1))
	for n, texts := range numerals {
		for numeral := range strings.FieldsSeq(texts) {
			add(numeral, cardMeasures, cards(n))
			if n == 1 || numeral[0] >= utf8.RuneSelf { // 3对 is a pair of threes
				add(numeral, pairMeasures, pairs(n))
			}
		}
	}
	for _, alike := range index {
		slices.SortFunc(alike, func(a, b spelling) int { return cmp.Compare(len(b.text), len(a.text)) })
	}
	return index
})

// spellingAt returns the longest spelling that text starts with, of one of the roles if any are given.
func spellingAt(text string, roles ...role) (spelling, bool) {
	first, _ := utf8.DecodeRuneInString(text)
	for _, found := range spellings()[first] {
		if strings.HasPrefix(text, found.text) && (roles == nil || slices.Contains(roles, found.role)) {
			return found, true
		}
	}
	return spelling{}, false
}
