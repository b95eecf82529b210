// Package jsonio is how the project uses its JSON library: the form in which it
// writes, and what it says of JSON that it cannot read.
package jsonio

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// ReleasedForm must not change: clients rely on its nulls, and the hash by which
// an import is recognised is taken of these very bytes.
var ReleasedForm = json.JoinOptions(
	json.FormatNilSliceAsNull(true), json.Deterministic(true),
	jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true),
)

// Bytes encodes a value of a type that can always be encoded.
func Bytes(value any) []byte {
	text, err := json.Marshal(value, ReleasedForm)
	if err != nil {
		panic(err)
	}
	return text
}

// Line is [Bytes] with a newline at the end.
func Line(value any) []byte { return append(Bytes(value), '\n') }

// As returns a value as another type that has the same JSON, such as a struct as a map.
func As[T any](value any) (other T) {
	if err := json.Unmarshal(Bytes(value), &other); err != nil {
		panic(err)
	}
	return other
}
