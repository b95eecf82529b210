package replay

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

// bidAfterName parts 张三（2分） and 张三叫两分.
var bidAfterName = regexp.MustCompile(`^(.+?)(?:[\s,，、(（]+叫?|叫)\s*([1-3１-３一二两兩三]\s*分)[)）]?$`)

func (d *draft) readHeader(found header, line int, seats *seatHeaders) error {
	value, err := unquote(found.value)
	switch {
	case found.label == "":
		return fault("", "not_a_header", "given", found.value)
	case found.key == "" || found.key == "bidding" || found.key == "moves":
		return fault("", "unknown_header", "header", found.label)
	case err != nil:
		return blame(found.label, err)
	case found.key == "note" || found.key == "hand" && found.who.written == "" && value == "":
		return nil
	}
	// Quotes keep a value whole, and a seed or an entropy is used exactly as given.
	if value == found.value && found.key != "seed" && found.key != "entropy" {
		if label := secondLabel(value); label != "" {
			return fault("", "headers_share_line", "header", label)
		}
		if parts := bidAfterName.FindStringSubmatch(value); parts != nil && found.key == "landlord" {
			value = parts[1]
			if err := d.readHeader(header{key: "bid", label: "叫分", value: parts[2]}, line, seats); err != nil {
				return err
			}
		}
	}
	var field string
	switch {
	case takesSeat(found.key):
		field, err = seats.read(found, value, line)
	case d.lines[lineOf(found.key)] > 0:
		if found.key == "created" && d.addClock(foldWord(value), line) {
			return nil
		}
		return fault("", "header_twice", "header", found.label)
	default:
		d.lines[lineOf(found.key)] = line
		field, err = d.readGameHeader(found.key, value, line, seats)
	}
	switch {
	case err != nil:
		return blame(field, err)
	case valueOr(d.Format, Format) != Format:
		return formatFault(*d.Format) // at once, before a newer format's headers are called unknown
	}
	d.lines[field] = cmp.Or(d.lines[field], line)
	return nil
}

// lineOf is a header's key in [draft.lines].
func lineOf(key string) string { return "header " + key }

// readGameHeader returns the JSON name of the field that it set.
func (d *draft) readGameHeader(key, value string, line int, seats *seatHeaders) (field string, err error) {
	word := foldWord(beforeComment(value))
	switch key {
	case "format":
		return key, readNumber(&d.Format, word)
	case "id":
		d.ID = value
	case "rules":
		d.Rules = cmp.Or(rulesWords[squeeze(word)], word)
	case "preset":
		d.Preset = cmp.Or(presetNamed(word), word)
		return "rules", nil
	case "wild":
		header, err := readWildHeader(word)
		d.wildHeader = &header
		return "deal", err
	case "options":
		return key, d.readOptions(word)
	case "source":
		d.Source = Source(word)
	case "created":
		d.CreatedAt, err = d.readTypedTime(word, line)
		return "created_at", err
	case "finished":
		d.FinishedAt, err = d.readTypedTime(word, line)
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
		seats.firstBidder = seatHeader{who: readWho(value), line: line}
		return "deal", nil
	case "landlord":
		return "deal", seats.readLandlord(value, line)
	case "bid":
		bid, err := parseBid(word)
		d.Deal.Bid = &bid
		return "deal", err
	case "kitty":
		return "deal", d.Deal.Kitty.read(beforeComment(value), line)
	case "result", "scores", "spring":
		return "result", d.Result.read(key, word)
	}
	return key, nil
}

func (c *draftCards) read(text string, line int) (err error) {
	c.line = line
	c.Selection, err = engine.ParseCards(text)
	return err
}
