package replay

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// jsonOptions refuse unknown fields, and read times as the text form does.
var jsonOptions = json.JoinOptions(
	json.RejectUnknownMembers(true),
	json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, moment *time.Time) error {
		token, err := decoder.ReadToken()
		if err == nil && token.Kind() != 'n' {
			if *moment, err = readTime(token.String()); err != nil {
				return errors.New("not a time") // which is then named as the wrong type
			}
		}
		return err
	})),
)

func (d *draft) readJSON(text string, firstLine int) error {
	if botzoneLog.MatchString(text) {
		return d.readBotzone(text, firstLine)
	}
	// A move has at most two objects, and ten commas besides its cards'; the rest is room for names.
	if strings.Count(text, "{") > 4*maxMoves || strings.Count(text, ",") > 15*maxMoves {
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
	return jsonFault(err, text, firstLine)
}

// jsonFault says why text could not be read, and on which line.
func jsonFault(err error, text string, firstLine int) error {
	cause, offset := jsonio.Explain(err)
	if cause.Reason == "wrong_type" && cause.Field == "" {
		cause = refuse("record_not_an_object")
	}
	text = strings.TrimRight(text, "\n")
	return onLine(firstLine+strings.Count(text[:min(offset, int64(len(text)))], "\n"), blame("", cause))
}

var errCardsShape = refuse("record_cards_form")

// UnmarshalJSON reads cards in the shapes that the API takes anywhere.
func (c *draftCards) UnmarshalJSON(data []byte) (err error) {
	var items []jsontext.Value
	if text := ""; jsontext.Value(data).Kind() == '"' && json.Unmarshal(data, &text) == nil {
		return c.read(text, 0)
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
		c.Selection, err = engine.ParseCardList(texts...)
	default:
		err = errCardsShape
	}
	return err
}
