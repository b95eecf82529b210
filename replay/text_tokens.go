package replay

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doudizhu/doudizhu/engine"
)

// moveEnds are the characters that end a move.
const moveEnds = ";。!/|→"

type tokenKind int

const (
	tokenCards tokenKind = iota
	tokenSpoken
	tokenSeat
	tokenNote
	tokenEnd
)

// token is a stretch of a line of moves.
type token struct {
	kind       tokenKind
	start, end int
	who        who // of a seat's label
}

var (
	// A token is a note, a move's end, a seat's number, a bid, or any other word.
	moveToken      = regexp.MustCompile(`^(?:\{[^}]*\}?|[` + moveEnds + `]|\d ?:|(?i:bid) ?\d|叫? ?[123] ?分|[^ ,、{#` + moveEnds + `]+)`)
	labelEnd       = regexp.MustCompile(`^ ?(?:` + afterMover + `)?(?: ?:)?`)
	verbAfterColon = regexp.MustCompile(`^ ?(?:` + afterMover + `)`)
)

// tokensOf cuts a line whose spaces are single, up to a comment or a final full stop.
func (s *seating) tokensOf(text string, isWild bool) (tokens []token) {
	text = strings.TrimSuffix(text, ".")
	labels := s.labels()
	for at := 0; ; at = tokens[len(tokens)-1].end {
		rest := strings.TrimLeft(text[at:], " ,、")
		if rest == "" || rest[0] == '#' {
			return tokens
		}
		word := moveToken.FindString(rest)
		next := token{start: len(text) - len(rest)}
		switch {
		case word[0] == '{':
			next.kind = tokenNote
		case strings.Contains(moveEnds, word):
			next.kind = tokenEnd
		default:
			// A player may be called Show, but no label follows another.
			isMove := isSpoken(word) && (!isShow(word) || len(tokens) > 0 && tokens[len(tokens)-1].kind == tokenSeat) || isWild && hasReading(word)
			if player, size := s.labelAt(rest, word, isMove, labels); size > 0 {
				next.kind, next.who, word = tokenSeat, player, rest[:size]
			} else if isSpoken(word) {
				next.kind = tokenSpoken
			}
		}
		next.end = next.start + len(word)
		tokens = append(tokens, next)
	}
}

// labels returns the words that may stand before a move without a colon, the longest first.
func (s *seating) labels() []string {
	labels := slices.Clone(keywordLabels)
	for _, name := range s.names {
		if name = strings.Join(strings.Fields(foldWord(name)), " "); name != "" {
			labels = append(labels, name)
		}
	}
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return labels
}

var keywordLabels = func() (labels []string) {
	for _, spellings := range roleSpellings {
		// In 农民2, the 2 may be the card.
		labels = append(labels, slices.DeleteFunc(strings.Fields(spellings), endsInDigit)...)
	}
	for number := range engine.MaxSeats + 1 {
		labels = append(labels, fmt.Sprint("玩家", number), fmt.Sprint(number, "号"), fmt.Sprint(number, "号位"))
	}
	return labels
}()

// labelAt returns the seat's label that text starts with, and its size, or 0. word is its first
// token, which only a colon makes a label if it reads as cards, or isMove.
func (s *seating) labelAt(text, word string, isMove bool, labels []string) (who, int) {
	if at := strings.IndexAny(text[:min(len(text), longestLabel)], ":;{"); at > 0 && text[at] == ':' {
		// In "3 1: 44" the seat is 1, and the 3 a card.
		if label := text[:at]; !isDigits(label) || len(strings.TrimSpace(label)) == 1 {
			if player := readWho(label); player.name == "" && (player.role == noRole || !player.numbered || strings.Contains(label, "(")) || s.hasName(player.name) {
				return player, at + 1 + len(verbAfterColon.FindString(text[at+1:]))
			}
		}
	}
	for _, label := range labels {
		if len(text) < len(label) || !strings.EqualFold(text[:len(label)], label) {
			continue
		}
		size := len(label) + len(strings.TrimRight(labelEnd.FindString(text[len(label):]), " "))
		_, err := engine.ParseCards(word)
		// A player called 小王 needs a colon, and one called Al is not in the word Ali.
		if err != nil && !isMove && (size >= len(word) || label[len(label)-1] >= utf8.RuneSelf || text[size] >= utf8.RuneSelf) {
			return readWho(text[:len(label)]), size
		}
	}
	return who{}, 0
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789 ") == "" }

// spanOf returns the text from the first token to the last.
func spanOf(text string, tokens []token) string {
	if len(tokens) == 0 {
		return ""
	}
	return text[tokens[0].start:tokens[len(tokens)-1].end]
}
