package engine

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxCardText is the most bytes of text that [ParseCards] reads.
const MaxCardText = 1024

// ParseCards reads cards as people type them: ranks from 3456789TJQKA2BR in any
// order, case and width; 10 for T; X or 小王 for B; D or 大王 for R; parted by
// nothing or by spaces, commas, 、, - or +. A suit sign stands before its rank
// in a word that starts with a sign, and after it otherwise. A ' after a card
// names the second deck's copy. It fails with [ErrBadCards].
func ParseCards(text string) (Selection, error) {
	if len(text) > MaxCardText {
		return Selection{}, refuse(ErrBadCards, "card text has at most %d bytes, this has %d", MaxCardText, len(text))
	}
	var selection Selection
	for word := range strings.FieldsSeq(strings.Map(plainForm, text)) {
		_, _, signFirst := cutSuit(word)
		for word != "" {
			card, rest, err := cutCard(word, signFirst)
			if err != nil {
				return Selection{}, err
			}
			selection.named, word = append(selection.named, card), rest
		}
	}
	return selection, nil
}

// plainForm maps the spellings of a character to one, and separators to a space.
func plainForm(char rune) rune {
	const fullWidthFirst, fullWidthLast = '！', '～'
	if char >= fullWidthFirst && char <= fullWidthLast {
		char -= fullWidthFirst - '!'
	}
	switch char {
	case ',', '、', '､', '-', '+':
		return ' '
	case '’', '‘', '′':
		return '\''
	case '\uFE0E', '\uFE0F', '\uFEFF': // text and emoji selectors, byte-order mark
		return -1
	}
	if char < utf8.RuneSelf {
		return unicode.ToUpper(char)
	}
	return char
}

func cutCard(word string, signFirst bool) (card namedCard, rest string, err error) {
	card.suit, rest = NoSuit, word
	if signFirst {
		card.suit, rest, _ = cutSuit(rest)
	}
	if card.rank, rest, err = cutRank(rest); err != nil {
		return namedCard{}, "", err
	}
	if !signFirst {
		card.suit, rest, _ = cutSuit(rest)
	}
	rest, card.second = strings.CutPrefix(rest, "'")

	switch isJoker := card.rank >= SmallJoker; {
	case isJoker && card.suit != NoSuit:
		return namedCard{}, "", refuse(ErrBadCards, "a joker has no suit, but this one has %s", card.suit)
	case !isJoker && card.second && card.suit == NoSuit:
		return namedCard{}, "", refuse(ErrBadCards, "%[1]s' needs a suit to name one card, as in ♥%[1]s'", card.rank)
	}
	return card, rest, nil
}

func cutSuit(word string) (suit Suit, rest string, found bool) {
	char, size := utf8.DecodeRuneInString(word)
	switch char {
	case '♥', '♡', '❤':
		return Hearts, word[size:], true
	case '♦', '♢':
		return Diamonds, word[size:], true
	case '♠', '♤':
		return Spades, word[size:], true
	case '♣', '♧':
		return Clubs, word[size:], true
	}
	return NoSuit, word, false
}

var otherSpellings = [...]struct {
	text string
	rank Rank
}{{"10", Ten}, {"X", SmallJoker}, {"小王", SmallJoker}, {"D", BigJoker}, {"大王", BigJoker}}

func cutRank(word string) (rank Rank, rest string, err error) {
	for _, spelling := range otherSpellings {
		if rest, found := strings.CutPrefix(word, spelling.text); found {
			return spelling.rank, rest, nil
		}
	}
	char, size := utf8.DecodeRuneInString(word)
	if index := strings.IndexRune(rankLetters, char); index >= 0 {
		return Rank(index), word[size:], nil
	}
	_, _, isSuit := cutSuit(word)
	switch {
	case word == "" || isSuit:
		err = refuse(ErrBadCards, "a suit sign has no rank beside it; write ♥3 or 3♥")
	case char == '1' || char == '0':
		err = refuse(ErrBadCards, `a lone "%c" is not a card; write 10 or T for a ten, and A for an ace`, char)
	case char == '王':
		err = refuse(ErrBadCards, `a lone "王" is not a card; write 小王 or B for the small joker, 大王 or R for the big one`)
	default:
		err = refuse(ErrBadCards, "%q is not a card; the ranks are 3 to 10, J, Q, K, A, 2, B and R", string(char))
	}
	return 0, "", err
}
