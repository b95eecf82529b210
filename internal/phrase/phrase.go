// Package phrase holds every sentence that a client reads, once in each language.
// Code names a sentence by its reason and gives its values; en.tmpl and zh.tmpl
// have the words.
package phrase

import (
	"fmt"
	"reflect"
)

// Reason names a sentence. Clients match on it, so none may change its meaning.
type Reason string

// Phrase is a sentence that is not yet in any language.
type Phrase struct {
	Reason Reason
	// Params are the values in the sentence, by name.
	Params map[string]any
}

// longestText keeps a caller's own text from coming back at any length.
const longestText = 200

// New returns a phrase whose params are given as to [ParamsOf].
func New(reason Reason, params ...any) Phrase { return Phrase{reason, ParamsOf(params...)} }

// ParamsOf takes pairs as log/slog does: a name, its value, the next name. Cards,
// and whatever else has a String method, become text.
func ParamsOf(pairs ...any) map[string]any {
	params := map[string]any{}
	for i := 0; i < len(pairs); i += 2 {
		value := pairs[i+1]
		if _, named := value.(fmt.Stringer); named || reflect.ValueOf(value).Kind() == reflect.String {
			value = fmt.Sprintf("%.*s", longestText, value)
		}
		params[pairs[i].(string)] = value
	}
	return params
}
