package replay

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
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

func parseBool(word string) (bool, error) {
	if word != "true" && word != "false" {
		return false, refuse("not_true_or_false", "given", word)
	}
	return word == "true", nil
}

// readTime takes a date alone as its first moment in UTC.
func readTime(word string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if moment, err := time.Parse(layout, strings.Replace(strings.ToUpper(word), " ", "T", 1)); err == nil {
			return moment, nil
		}
	}
	return time.Time{}, refuse("not_a_time", "given", word)
}
