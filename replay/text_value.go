package replay

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/doudizhu/doudizhu/engine"
)

// foldWord drops the case, width and outer spaces of a keyword.
func foldWord(word string) string {
	return strings.ToLower(strings.TrimSpace(width.Fold.String(word)))
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(char rune) bool { return unicode.IsSpace(char) || char == ',' || char == '、' })
}

func parseNumber(word string) (int, error) {
	number, err := strconv.Atoi(word)
	if err != nil {
		return 0, refuse("not_a_number", "given", word)
	}
	return number, nil
}

func readNumber(into **int, word string) error {
	number, err := parseNumber(word)
	*into = &number
	return err
}

// parseSmallNumber also reads the Chinese numerals of seats and bids.
func parseSmallNumber(word string) (int, error) {
	if number, found := digitWords[word]; found {
		return number, nil
	}
	return parseNumber(word)
}

// parseBid reads a header's 2, 2分 or 叫两分.
func parseBid(word string) (int, error) {
	if move, found := spokenMove(word); found && move.Action == engine.ActionBid {
		return move.Bid, nil
	}
	return parseSmallNumber(word)
}

func parseBool(word string) (bool, error) {
	truth, found := truthWords[word]
	if !found {
		return false, refuse("not_true_or_false", "given", word)
	}
	return truth, nil
}
