package replay

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
)

const exampleTime = "2026-01-31T19:30:00Z"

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
		return 0, fmt.Errorf("%.40q is not a whole number", word)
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
		return false, fmt.Errorf("%.40q is not true or false", word)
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
	return time.Time{}, fmt.Errorf("%.40q is not a time such as %s", word, exampleTime)
}
