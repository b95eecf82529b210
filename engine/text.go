package engine

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxCardText is the most bytes of text that [ParseCards] reads.
const MaxCardText = 1024

// ParseCards reads cards as people type them: ranks from 3456789TJQKA2BR in any
// order, case and width, parted by nothing or by spaces, commas, 、, - or +, and
// the other spellings that docs/rules.md lists, such as 10, ♥3', 大王 and 三个5带9.
// Where there are several words and each is one card, a suit may be a letter, as
// in S4 D4, and BJ and RJ are the jokers. It fails with [ErrBadCards].
func ParseCards(text string) (Selection, error) { return parseTexts([]string{text}, false) }

// ParseCardList is [ParseCards] for a list, where a text such as D3 or BJ is one
// card even if it stands alone.
func ParseCardList(texts ...string) (Selection, error) { return parseTexts(texts, true) }

func parseTexts(texts []string, listed bool) (Selection, error) {
	size := len(texts) - 1
	for _, text := range texts {
		size += len(text)
	}
	if size > MaxCardText {
		return Selection{}, refuse(ErrBadCards, "card_text_too_long", "most", MaxCardText, "has", size)
	}
	plain := make([]string, len(texts))
	for i, text := range texts {
		plain[i] = strings.Map(plainForm, text)
	}
	spellOutCodes(plain, listed)
	parts, err := cutParts(strings.Join(plain, " "))
	if err != nil {
		return Selection{}, err
	}
	return selectionOf(parts)
}

// plainForm maps the forms of a character to one, and separators but the dash to a space.
func plainForm(char rune) rune {
	const fullWidthFirst, fullWidthLast = '！', '～'
	if char >= fullWidthFirst && char <= fullWidthLast {
		char -= fullWidthFirst - '!'
	}
	switch {
	case unicode.IsSpace(char) || strings.ContainsRune(",、､+。｡!", char):
		return ' '
	case strings.ContainsRune("–—−", char):
		return '-'
	case strings.ContainsRune("’‘′", char):
		return '\''
	case strings.ContainsRune("\uFE0E\uFE0F\uFEFF\u200B", char): // text and emoji selectors, spaces of no width
		return -1
	case char < utf8.RuneSelf && char != 'x':
		return unicode.ToUpper(char)
	}
	return char
}

func isSeparator(char rune) bool { return char == ' ' || char == '-' }

// part is cards that are written together, or a word that says something of the cards beside it.
type part struct {
	spelling
	cards []namedCard
	// startsWord is false after a dash, which may turn out to be a range's.
	startsWord, afterDash bool
}

func cutParts(text string) (parts []part, err error) {
	for {
		rest := strings.TrimLeftFunc(text, isSeparator)
		if rest == "" {
			return parts, nil
		}
		gap, last := text[:len(text)-len(rest)], part{spelling: spelling{role: roleKickers}}
		if len(parts) > 0 {
			last = parts[len(parts)-1]
		}
		next := part{afterDash: strings.Contains(gap, "-")}
		next.spelling, _ = spellingAt(rest)
		next.startsWord = gap != "" && !next.afterDash || last.role == roleKickers || next.role == roleKickers
		// In 对二对三, 二 is what is counted, and does not count.
		_, isRank := spellingAt(rest, roleCards)
		switch isCounted := isRank && gap == "" && last.role == roleCount; {
		case isCounted || next.role == roleCards || next.role == roleSuit:
			next.role = roleCards
			if next.cards, text, err = cutCards(rest); err != nil {
				return nil, err
			}
			next.text = rest[:len(rest)-len(text)]
		case next.role == roleEitherJoker:
			return nil, refuse(ErrBadCards, "lone_joker_word", "given", next.text)
		case next.role == roleKind:
			text = strings.TrimPrefix(rest[len(next.text):], ":")
		default:
			text = rest[len(next.text):]
		}
		parts = append(parts, next)
	}
}

// cutCards reads cards up to a separator or another kind of word. A suit stands before
// its rank if the first does, and otherwise after it.
func cutCards(text string) (cards []namedCard, rest string, err error) {
	_, _, signFirst := cutSuit(text)
	for rest = text; ; {
		var card namedCard
		if card, rest, err = cutCard(rest, signFirst); err != nil {
			return nil, "", err
		}
		cards = append(cards, card)
		if next, _ := spellingAt(rest); rest == "" || isSeparator(rune(rest[0])) || next.role > roleSuit {
			return cards, rest, nil
		}
	}
}

func cutCard(text string, signFirst bool) (card namedCard, rest string, err error) {
	card.suit, rest = NoSuit, text
	if signFirst {
		card.suit, rest, _ = cutSuit(rest)
	}
	found, isRank := spellingAt(rest, roleCards)
	if !isRank {
		return namedCard{}, "", notARank(rest)
	}
	card.rank, rest = found.rank, rest[len(found.text):]
	if slices.Contains([]string{"x", "X"}, found.text) {
		card.letterX = found.text[0]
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

func cutSuit(text string) (suit Suit, rest string, found bool) {
	if sign, found := spellingAt(text, roleSuit); found {
		return sign.suit, text[len(sign.text):], true
	}
	return NoSuit, text, false
}

func notARank(text string) error {
	char, _ := utf8.DecodeRuneInString(text)
	switch _, _, isSuit := cutSuit(text); {
	case text == "" || isSeparator(char) || isSuit:
		return refuse(ErrBadCards, "suit_without_rank")
	case char == '1':
		return refuse(ErrBadCards, "lone_digit", "given", string(char))
	case strings.ContainsRune(suitLetters, char):
		return refuse(ErrBadCards, "suit_letter_in_run", "given", string(char))
	}
	return refuse(ErrBadCards, "not_a_card", "given", string(char))
}
