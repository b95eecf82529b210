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
		return Selection{}, refuse(ErrBadCards, "card_text_too_long", "most", MaxCardText, "has", len(text))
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
		return namedCard{}, "", refuse(ErrBadCards, "joker_with_suit", "suit", card.suit)
	case !isJoker && card.second && card.suit == NoSuit:
		return namedCard{}, "", refuse(ErrBadCards, "copy_without_suit", "rank", card.rank)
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
		err = refuse(ErrBadCards, "suit_without_rank")
	case char == '1' || char == '0':
		err = refuse(ErrBadCards, "lone_digit", "given", string(char))
	case char == '王':
		err = refuse(ErrBadCards, "lone_joker_word")
	default:
		err = refuse(ErrBadCards, "not_a_card", "given", string(char))
	}
	return 0, "", err
}
