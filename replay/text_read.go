package replay

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// header is a line such as [Name0 "Ann"] or "Hand 2: 3345".
type header struct {
	key   string // in lower case, without spaces or the seat; "" if unreadable
	seat  string // a digit, or ""
	value string // as written, with its quotes
}

var (
	bracketHeader = regexp.MustCompile(`^\[\s*(\pL[\pL_ ]*?)\s*(\d?)\s*(["“].*["”])\s*\]$`)
	colonHeader   = regexp.MustCompile(`^(\pL[\pL_ ]*?)\s*(\pN?)\s*[:：](.*)$`)
	keySpacing    = strings.NewReplacer(" ", "", "_", "")
	seatKeys      = []string{"hand", "name", "bot", "entropy"}
	otherKeys     = map[string]string{
		"手牌": "hand", "底牌": "kitty", "地主": "landlord", "叫分": "bid",
		"seat": "hand", "player": "name", "date": "created", "winner": "result",
	}
)

// cutHeader reads a trimmed line as a header, unless it holds moves.
func cutHeader(line string) (found header, isHeader bool) {
	parts := bracketHeader.FindStringSubmatch(line)
	if parts == nil && strings.ContainsAny(line, ":：") {
		parts = colonHeader.FindStringSubmatch(line)
	}
	if parts == nil {
		return header{}, strings.HasPrefix(line, "[")
	}
	key := keySpacing.Replace(foldWord(parts[1]))
	key = cmp.Or(otherKeys[key], key)
	// In "KK 2: pass" the digit labels a move.
	labelsMove := parts[2] != "" && !slices.Contains(seatKeys, key)
	if line[0] != '[' && (labelsMove || movesLabel.MatchString(key+":")) {
		return header{}, false
	}
	return header{key, width.Fold.String(parts[2]), strings.TrimSpace(parts[3])}, true
}

// readText reads the form of [Record.Text], and the same with less in it, as
// people type it.
func (d *draft) readText(lines []string, firstLine int) error {
	d.lines = map[string]int{}
	seen := map[header]bool{}
	for i, line := range lines {
		var err error
		found, isHeader := cutHeader(line)
		name := header{key: found.key, seat: found.seat}
		switch {
		case isBlank(line):
		case !isHeader:
			err = d.readMoves(line, firstLine+i)
		case found.key == "":
			err = fault("", "not_a_header", "given", line)
		case seen[name]:
			err = fault("", "header_twice", "header", found.key+found.seat)
		default:
			seen[name], err = true, d.readHeader(found, firstLine+i)
		}
		if err != nil {
			return onLine(firstLine+i, err)
		}
	}
	if seat := slices.IndexFunc(d.Deal.Hands, func(hand draftCards) bool { return hand.line == 0 }); seat >= 0 {
		return onLine(d.Deal.Hands[len(d.Deal.Hands)-1].line, fault("deal", "hand_skipped", "seat", seat))
	}
	d.mayOmitPasses = d.Format == nil
	return nil
}

// unquote reads a header's value. Quotes are needed only to keep outer spaces.
func unquote(value string) (string, error) {
	if inner, ok := strings.CutPrefix(value, "“"); ok {
		value = `"` + strings.TrimSuffix(inner, "”") + `"`
	}
	if !strings.HasPrefix(value, `"`) {
		return value, nil
	}
	text, err := strconv.Unquote(value)
	if err != nil {
		return "", refuse("broken_quotes")
	}
	return text, nil
}
