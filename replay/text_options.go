package replay

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// usualOptions tell by their types which options are lists, and which may be null.
var usualOptions = jsonio.As[map[string]any](engine.OneDeck().Options())

// readOptions reads name=value words by way of JSON, whose names they have. A list runs on to the next name.
func (d *draft) readOptions(text string) error {
	var members []string
	for words := splitWords(text); len(words) > 0; {
		name, value, found := strings.Cut(words[0], "=")
		if !found {
			return refuse("not_name_and_value", "given", words[0])
		}
		words = words[1:]
		usual, known := usualOptions[name]
		switch _, isList := usual.([]any); {
		case isList:
			for ; len(words) > 0 && !strings.Contains(words[0], "="); words = words[1:] {
				value += " " + words[0]
			}
			value = listAsJSON(value)
		case known && usual == nil && noneWords[value]:
			value = "null"
		case !jsontext.Value(value).IsValid():
			value = strconv.Quote(value)
		}
		members = append(members, fmt.Sprintf("%q:%s", name, value))
	}
	if err := json.Unmarshal([]byte("{"+strings.Join(members, ",")+"}"), &d.Options, jsonOptions); err != nil {
		cause, _ := jsonio.Explain(err)
		return cause
	}
	return nil
}

func listAsJSON(text string) string {
	items := strings.FieldsFunc(text, func(char rune) bool { return strings.ContainsRune(` []"+`, char) })
	if len(items) == 0 || len(items) == 1 && noneWords[items[0]] {
		return "[]"
	}
	return string(jsonio.Bytes(items))
}

// changedOptions writes name=value for each option that is not the default.
func changedOptions(options, defaults engine.Options) string {
	given, usual := jsonio.As[map[string]any](options), jsonio.As[map[string]any](defaults)
	var words []string
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if value := optionText(given[name]); value != optionText(usual[name]) {
			words = append(words, name+"="+value)
		}
	}
	return strings.Join(words, " ")
}

// optionText parts a list by commas.
func optionText(value any) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ",")
}
