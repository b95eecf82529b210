package engine

import (
	"slices"
	"strings"
)

// code is a word that names one card as programs do, such as S4, 10H or BJ.
type code struct {
	spelled string // the card with a suit's sign, or "" if the word is no code
	// certain codes have a letter that is no rank, so they cannot be cards run together.
	certain bool
	// endsInD is a word such as 2D, which is also how a sorted hand ends in the big joker.
	endsInD bool
}

func codeOf(word string) code {
	name, second := strings.CutSuffix(word, "'")
	copyMark := word[len(name):]
	if rank, isJoker := jokerCodes[name]; isJoker {
		return code{spelled: rank.String() + copyMark}
	}
	if len(name) < 2 || second && strings.HasSuffix(name, "D") {
		return code{}
	}
	for i, split := range [][2]string{{name[:1], name[1:]}, {name[len(name)-1:], name[:len(name)-1]}} {
		suit := Suit(strings.Index(suitLetters, split[0]))
		if found, _ := spellingAt(split[1], roleCards); suit < NoSuit && found.text == split[1] && found.rank < SmallJoker {
			return code{suit.String() + found.rank.String() + copyMark, suit != Diamonds, suit == Diamonds && i == 1}
		}
	}
	return code{}
}

// spellOutCodes rewrites the texts in which codes count: those whose words are each one card.
func spellOutCodes(texts []string, listed bool) {
	words, codes := make([][]string, len(texts)), make([][]code, len(texts))
	anyCertain, allCodes, endingInD := false, true, 0
	for i, text := range texts {
		words[i] = strings.FieldsFunc(text, isSeparator)
		for _, word := range words[i] {
			found := codeOf(word)
			codes[i] = append(codes[i], found)
			anyCertain, allCodes = anyCertain || found.certain, allCodes && found.spelled != ""
			if found.endsInD {
				endingInD++
			}
		}
	}
	isCode := func(found code) bool {
		return found.spelled != "" && (!found.endsInD || anyCertain || allCodes || endingInD > 1)
	}
	for i := range texts {
		if !slices.ContainsFunc(codes[i], isCode) || len(words[i]) == 1 && !listed && !anyCertain {
			continue
		}
		for j, found := range codes[i] {
			if isCode(found) {
				words[i][j] = found.spelled
			}
		}
		if !slices.ContainsFunc(words[i], isNotOneCard) {
			texts[i] = strings.Join(words[i], " ")
		}
	}
}

func isNotOneCard(word string) bool {
	cards, rest, _ := cutCards(word)
	return len(cards) != 1 || rest != ""
}
