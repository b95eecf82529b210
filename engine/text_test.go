package engine_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func exactText(rules engine.Rules, set engine.CardSet) string {
	var words []string
	for card := range set.All() {
		words = append(words, rules.CardText(card))
	}
	return strings.Join(words, " ")
}

func TestEverySpelling(t *testing.T) {
	for want, spellings := range map[string][]string{
		"":             {"", " ,\t\r\n", "\uFEFF"},
		"♥3 ♥3' ♥4":    {"334", "433", "3 3 4", "3,3, 4", "3、3、4", "3-3-4", "33+4", "３３４", "３，３　４", "３＋３－４", " 334\r\n", "\uFEFF334", "3\u00a034"},
		"♥T ♥J ♥Q ♥A":  {"TJQA", "tjqa", "10JQA", "j10aq", "１０ｊＱａ"},
		"♥T ♥T'":       {"1010", "10 T"},
		"B R":          {"BR", "br", "XD", "xd", "小王大王", "大王、小王", "ＸＤ"},
		"♦3 ♠4 ♣T":     {"♦3♠4♣10", "3♦4♠10♣", "♦3 4♠ ♣t", "♦\uFE0F3♠\uFE0F4♣\uFE0FT", "3♦\uFE0F,4♠\uFE0E,T♣", "♢3♤4♧T"},
		"♥3' ♠3":       {"♥3' ♠3", "3♥'3♠", "♥3’♠3", "♥3＇ ♠3", "❤\uFE0F3' ♠3"},
		"♥3 ♥3' ♦3":    {"3 ♥3 ♥3", "3 3 ♥3'"},
		"B' R'":        {"B'R'", "小王' 大王'"},
		"♥2 B B' R R'": {"2BBRR", "B B' R' R 2"},
	} {
		for _, text := range spellings {
			selection, err := engine.ParseCards(text)
			if assert.NoError(t, err, "%q", text) {
				assert.Equal(t, want, exactText(twoDeck, must(twoDeck.FromPack(selection))), "%q", text)
			}
		}
	}
}

func TestUnreadableText(t *testing.T) {
	for text, sentence := range map[string]string{
		"1":                       `a lone "1" is not a card; write 10 or T for a ten, and A for an ace`,
		"11":                      `a lone "1" is not a card; write 10 or T for a ten, and A for an ace`,
		"3王":                      `a lone "王" is not a card; write 小王 or B for the small joker, 大王 or R for the big one`,
		"3w":                      `"W" is not a card; the ranks are 3 to 10, J, Q, K, A, 2, B and R`,
		"♥":                       "a suit sign has no rank beside it; write ♥3 or 3♥",
		"♥3♠":                     "a suit sign has no rank beside it; write ♥3 or 3♥",
		"♥B":                      "a joker has no suit, but this one has ♥",
		"3'":                      "3' needs a suit to name one card, as in ♥3'",
		strings.Repeat("3", 1025): "card text has at most 1024 bytes, this has 1025",
	} {
		_, err := engine.ParseCards(text)
		requireRefusal(t, err, engine.ErrBadCards, sentence)
	}
}

func TestCardIndices(t *testing.T) {
	for _, rules := range engine.Games() {
		decks := rules.Decks()
		for card := range rules.Pack().All() {
			rank, suit := int(card)/(4*decks), int(card)%(4*decks)/decks
			if int(card) >= 52*decks {
				rank, suit = 13+(int(card)-52*decks)/decks, int(engine.NoSuit)
			}
			assert.EqualValues(t, rank, rules.RankOf(card))
			assert.EqualValues(t, suit, rules.SuitOf(card))
			assert.Equal(t, engine.SetOf(card), cards(rules, rules.CardText(card)))
		}
	}
}

func TestCardsFromAHand(t *testing.T) {
	hand := cards(twoDeck, "♦7' ♣7 ♠9 ♠9' B'")
	for text, want := range map[string]string{"7": "♦7'", "♣7": "♣7", "7 ♦7": "♦7' ♣7", "♠9": "♠9", "♠9'": "♠9'", "B": "B'"} {
		assert.Equal(t, want, exactText(twoDeck, must(twoDeck.FromHand(hand, named(text)))))
	}
	for _, test := range []struct {
		selection engine.Selection
		kind      error
		sentence  string
	}{
		{named("777"), engine.ErrNotInHand, "you hold two 7s, not three"},
		{named("BB"), engine.ErrNotInHand, "you hold one small joker, not two"},
		{named("T"), engine.ErrNotInHand, "you hold no 10"},
		{named("♥7"), engine.ErrNotInHand, "you hold no ♥7"},
		{named("♣7'"), engine.ErrNotInHand, "you hold no second ♣7"},
		{engine.Indices(0), engine.ErrNotInHand, "you do not hold card 0 (♥3)"},
		{named("RRR"), engine.ErrBadCards, "two-deck has two big jokers, not three"},
		{engine.Indices(35, 35), engine.ErrBadCards, "card 35 (♦7') is named twice"},
		{engine.Indices(108), engine.ErrBadCards, "there is no card 108: two-deck has cards 0 to 107"},
		{engine.Indices(-1), engine.ErrBadCards, "there is no card -1: two-deck has cards 0 to 107"},
		{engine.Indices(1 << 30), engine.ErrBadCards, "there is no card 1073741824: two-deck has cards 0 to 107"},
	} {
		_, err := twoDeck.FromHand(hand, test.selection)
		requireRefusal(t, err, test.kind, test.sentence)
	}
	_, err := oneDeck.FromPack(named("♥3'"))
	requireRefusal(t, err, engine.ErrBadCards, "one-deck has no second ♥3, since it has no second copies")
}

func TestSplitPackGivesNoCardTwice(t *testing.T) {
	sets := must(oneDeck.SplitPack(named("33"), named("♥3"), engine.Indices(1)))
	assert.Equal(t, []engine.CardSet{engine.SetOf(2, 3), engine.SetOf(0), engine.SetOf(1)}, sets)
	_, err := oneDeck.SplitPack(named("333"), named("33"))
	requireRefusal(t, err, engine.ErrBadCards, "one-deck has four 3s, not five")
}

func FuzzParseCards(f *testing.F) {
	for _, text := range []string{"34567", "♥3' 10♠\uFE0F", "小王、大王", "３３＋ａ", "1", "♥♥", "\xff", "B'B'", "S4 D4 BJ", "三个5带9", "顺子3-7 K炸", "33到55 J对", "王炸 xX"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		selection, err := engine.ParseCards(text)
		for _, rules := range engine.Games() {
			set, err := engine.CardSet{}, err
			if err == nil {
				set, err = rules.FromPack(selection)
			}
			if err != nil {
				require.ErrorIs(t, err, engine.ErrBadCards)
				require.True(t, utf8.ValidString(err.Error()))
				continue
			}
			require.Equal(t, rules.Settle(selection).Len(), set.Len())
			require.Equal(t, set, cards(rules, exactText(rules, set)))
			require.Equal(t, rules.Count(set), counts(rules.Count(set).String()))
			if _, err := rules.Classify(rules.Count(set)); err != nil {
				require.ErrorIs(t, err, engine.ErrNotAPlay)
				require.NotEmpty(t, err.Error())
			}
		}
	})
}
