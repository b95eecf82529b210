package replay

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
)

// jsonOptions refuse unknown fields, and read times as the text form does.
var jsonOptions = json.JoinOptions(
	json.RejectUnknownMembers(true),
	json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, moment *time.Time) error {
		token, err := decoder.ReadToken()
		if err == nil && token.Kind() != 'n' {
			*moment, err = readTime(token.String())
		}
		return err
	})),
)

func (d *draft) readJSON(text string, firstLine int) error {
	// A move has at most two objects; the rest is room for braces in names.
	if strings.Count(text, "{") > 4*maxMoves {
		return lengthFault()
	}
	err := json.Unmarshal([]byte(text), d, jsonOptions)
	if err == nil {
		for i := range d.Moves {
			d.Moves[i].Action = engine.Action(foldWord(string(d.Moves[i].Action)))
		}
		return nil
	}
	// A newer format will have fields that this one lacks; they are not the cause.
	var head struct {
		Format *int `json:"format"`
	}
	if json.Unmarshal([]byte(text), &head) == nil && valueOr(head.Format, Format) != Format {
		return formatFault(*head.Format)
	}
	offset, cause := explainJSON(err)
	text = strings.TrimRight(text, "\n")
	return onLine(firstLine+strings.Count(text[:min(offset, int64(len(text)))], "\n"), fault("", "%s", cause))
}

// explainJSON says where decoding failed, and why, without naming Go's types.
func explainJSON(err error) (offset int64, cause string) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return syntax.ByteOffset, "the JSON is cut short"
		case errors.Is(err, jsontext.ErrDuplicateName):
			return syntax.ByteOffset, fmt.Sprintf("the field %.80q is given twice", fieldPath(syntax.JSONPointer))
		}
		return syntax.ByteOffset, fmt.Sprintf("the JSON is broken: %.200v", syntax.Err)
	}
	meaning, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return 0, err.Error()
	}
	path := fieldPath(meaning.JSONPointer)
	switch {
	case errors.Is(err, json.ErrUnknownName):
		cause = fmt.Sprintf("unknown field %.80q", path)
	case path == "":
		cause = "a record is one JSON object; for several, put one on each line"
	case meaning.GoType == reflect.TypeFor[draftCards]():
		cause = fmt.Sprintf("%s: %v", path, meaning.Err)
	default:
		cause = path + " must be " + describeType(meaning.GoType)
	}
	return meaning.ByteOffset, cause
}

func fieldPath(pointer jsontext.Pointer) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(pointer), "/"), "/", ".")
}

func describeType(goType reflect.Type) string {
	if goType == reflect.TypeFor[time.Time]() || goType == reflect.TypeFor[*time.Time]() {
		return "a time such as " + exampleTime
	}
	switch goType.Kind() {
	case reflect.String:
		return "text"
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	default:
		return "an object"
	}
}

var errCardsShape = errors.New("cards must be a list of whole numbers, text, or a list of texts")

// UnmarshalJSON reads cards in the shapes that the API takes anywhere.
func (c *draftCards) UnmarshalJSON(data []byte) (err error) {
	var items []jsontext.Value
	if jsontext.Value(data).Kind() == '"' {
		items = append(items, data)
	} else if json.Unmarshal(data, &items) != nil {
		return errCardsShape
	}
	var indices []int
	var texts []string
	for _, item := range items {
		var text string
		if index, err := strconv.Atoi(string(item)); err == nil {
			indices = append(indices, index)
		} else if item.Kind() == '"' && json.Unmarshal(item, &text) == nil {
			texts = append(texts, text)
		} else {
			return errCardsShape
		}
	}
	switch {
	case texts == nil:
		c.Selection = engine.Indices(indices...)
	case indices == nil:
		c.Selection, err = engine.ParseCards(strings.Join(texts, " "))
	default:
		err = errCardsShape
	}
	return err
}
