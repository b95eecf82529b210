package replay

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

func (d *draft) readHeader(found header, line int) error {
	value, err := unquote(found.value)
	if err != nil {
		return blame(found.key+found.seat, err)
	}
	var field string
	if found.seat == "" {
		field, err = d.readGameHeader(found.key, value, line)
	} else {
		field, err = d.readSeatHeader(found, value, line)
	}
	switch {
	case field == "":
		return fault("", "unknown_header", "header", found.key+found.seat)
	case err != nil:
		return blame(field, err)
	case valueOr(d.Format, Format) != Format:
		return formatFault(*d.Format) // at once, before a newer format's headers are called unknown
	}
	d.lines[field] = cmp.Or(d.lines[field], line)
	return nil
}

// readGameHeader returns the JSON name of the field that it set, or "".
func (d *draft) readGameHeader(key, value string, line int) (field string, err error) {
	word := foldWord(value)
	switch key {
	case "format":
		return key, readNumber(&d.Format, word)
	case "id":
		d.ID = value
	case "rules":
		d.Rules = word
	case "options":
		return key, d.readOptions(word)
	case "source":
		d.Source = Source(word)
	case "created":
		d.CreatedAt, err = readTime(word)
		return "created_at", err
	case "finished":
		d.FinishedAt, err = readTime(word)
		return "finished_at", err
	case "seed":
		d.Seed = &value
	case "commitment":
		d.Commitment = &word
	case "forkedfrom":
		id, step, _ := strings.Cut(value, " ")
		d.ForkedFrom = &Fork{GameID: id}
		d.ForkedFrom.Step, err = parseNumber(step)
		return "forked_from", err
	case "public":
		d.Listing = cmp.Or(d.Listing, &Listing{})
		d.Listing.Public, err = parseBool(word)
		return "listing", err
	case "collectionhash":
		d.Listing = cmp.Or(d.Listing, &Listing{})
		d.Listing.CollectionHash = word
		return "listing", nil
	case "deal":
		return "deal", readNumber(&d.Deal.Number, word)
	case "firstbidder":
		return "deal", readNumber(&d.Deal.FirstBidder, word)
	case "landlord":
		return "deal", readNumber(&d.Deal.Landlord, word)
	case "bid":
		return "deal", readNumber(&d.Deal.Bid, word)
	case "kitty":
		return "deal", d.Deal.Kitty.read(value, line)
	case "hand", "name", "bot", "entropy":
		return key, refuse("header_without_seat", "header", key)
	case "result", "scores", "spring":
		return "result", d.Result.read(key, word)
	default:
		return "", nil
	}
	return key, nil
}

func (d *draft) readSeatHeader(found header, value string, line int) (field string, err error) {
	seat, err := parseNumber(found.seat)
	if err != nil {
		return "seats", err
	}
	switch found.key {
	case "hand":
		return "deal", growTo(&d.Deal.Hands, seat).read(value, line)
	case "name":
		growTo(&d.Seats, seat).Name = &value
	case "bot":
		growTo(&d.Seats, seat).Bot = &value
	case "entropy":
		growTo(&d.Seats, seat).Entropy = &value
	default:
		return "", nil
	}
	return "seats", nil
}

func growTo[T any](list *[]T, index int) *T {
	*list = append(*list, make([]T, max(0, index+1-len(*list)))...)
	return &(*list)[index]
}

func (c *draftCards) read(text string, line int) (err error) {
	c.line = line
	c.Selection, err = engine.ParseCards(text)
	return err
}

// readOptions reads name=value words by way of JSON, whose names they have.
func (d *draft) readOptions(text string) error {
	var members []string
	for _, word := range splitWords(text) {
		name, value, found := strings.Cut(word, "=")
		if !found {
			return refuse("not_name_and_value", "given", word)
		}
		if !jsontext.Value(value).IsValid() {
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

func (d *draftResult) read(key, word string) error {
	switch side := engine.Side(word); {
	case key == "scores":
		for _, part := range splitWords(word) {
			score, err := parseNumber(part)
			if err != nil {
				return err
			}
			d.Scores = append(d.Scores, score)
		}
	case key == "spring":
		spring, err := parseBool(word)
		d.Spring = &spring
		return err
	case side == engine.Landlord || side == engine.Farmers:
		d.Winner = &side
	case word == string(engine.AllPassed) || word == string(engine.Abandoned):
		d.Reason = engine.Reason(word)
	default:
		return refuse("unknown_result", "given", word)
	}
	return nil
}
