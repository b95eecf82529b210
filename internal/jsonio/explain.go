package jsonio

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Explain says why JSON could not be read into a value, and at which byte. It names
// the field at fault, but neither its value nor a type of Go's.
func Explain(err error) (why *phrase.Refusal, offset int64) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		reason := phrase.Reason("json_broken")
		switch {
		case errors.Is(err, jsontext.ErrDuplicateName):
			return phrase.Refuse(nil, "field_twice", "field", fieldAt(syntax.JSONPointer)), syntax.ByteOffset
		case errors.Is(err, io.ErrUnexpectedEOF):
			reason = "json_cut_short"
		}
		return phrase.Refuse(nil, reason, "syntax", syntax.Err.Error(), "offset", syntax.ByteOffset), syntax.ByteOffset
	}
	misfit, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return phrase.Of(err), 0
	}
	field := fieldAt(misfit.JSONPointer)
	if own, ok := errors.AsType[*phrase.Refusal](err); ok {
		return own.InField(field), misfit.ByteOffset
	}
	if errors.Is(err, json.ErrUnknownName) {
		return phrase.Refuse(nil, "unknown_field", "field", field), misfit.ByteOffset
	}
	return phrase.Refuse(nil, "wrong_type", "field", field, "type", typeName(misfit.GoType)), misfit.ByteOffset
}

func fieldAt(pointer jsontext.Pointer) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(pointer), "/"), "/", ".")
}

func typeName(goType reflect.Type) string {
	switch kind := goType.Kind(); {
	case goType == reflect.TypeFor[time.Time]() || goType == reflect.TypeFor[*time.Time]():
		return "time"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.String:
		return "string"
	case kind == reflect.Slice:
		return "array"
	case kind == reflect.Float64:
		return "number"
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return "integer"
	}
	return "object"
}
