package replay

import (
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/doudizhu/doudizhu/engine"
)

// byUnknown stands in a note for a move that has a time but no By.
// It has no type, or swag would list it among the API's values of By.
const byUnknown = "unknown"

var actionWords = map[string]engine.Move{
	"pass": {Action: engine.ActionPass}, "p": {Action: engine.ActionPass},
	"过": {Action: engine.ActionPass}, "過": {Action: engine.ActionPass},
	"不出": {Action: engine.ActionPass}, "不要": {Action: engine.ActionPass}, "要不起": {Action: engine.ActionPass},
	"不叫": {Action: engine.ActionPass}, "不抢": {Action: engine.ActionPass}, "不加倍": {Action: engine.ActionPass},
	"double": {Action: engine.ActionDouble}, "加倍": {Action: engine.ActionDouble},
	"叫地主": {Action: engine.ActionBid, Bid: 1}, "抢地主": {Action: engine.ActionBid, Bid: 1},
}

var (
	movesLabel = regexp.MustCompile(`^(?i:bidding|moves|play|plays|叫牌|出牌)\s*:`)
	trickLabel = regexp.MustCompile(`^\d+[.)]`)
	bidWords   = regexp.MustCompile(`^(?:bid\s*(\d)|叫?(\d)分)$`)
	// A token is a note, a semicolon, a seat's label, a bid, or any other word.
	moveToken = regexp.MustCompile(`\{[^}]*\}?|;|\d\s*:|(?i:bid)\s*\d|[^\s,、;{]+`)
	seatLabel = regexp.MustCompile(`^\d\s*:$`)
)

// readMoves reads one line of moves. Cards may hold spaces, so a play runs on
// until a semicolon, a seat's label, a note or another action.
func (d *draft) readMoves(text string, line int) error {
	text = strings.Join(strings.Fields(movesLabel.ReplaceAllString(width.Fold.String(text), "")), " ")
	opensTrick := trickLabel.MatchString(text)
	tokens := moveToken.FindAllString(trickLabel.ReplaceAllString(text, ""), -1)
	for len(tokens) > 0 {
		if tokens[0] == ";" {
			tokens = tokens[1:]
			continue
		}
		if len(d.Moves) == maxMoves {
			return lengthFault()
		}
		move, first := draftMove{line: line, opensTrick: opensTrick}, 0
		if seatLabel.MatchString(tokens[0]) {
			move.Seat, first = new(int(tokens[0][0]-'0')), 1
		}
		end := first + actionLength(tokens[first:])
		move.written = strings.Join(tokens[:end], " ")
		err := move.readAction(strings.Join(tokens[first:end], " "))
		if end < len(tokens) && tokens[end][0] == '{' {
			if err == nil {
				err = move.readNote(tokens[end], d.clock())
			}
			end++
		}
		if err != nil {
			return blame("moves", inWords(move.written, err))
		}
		d.Moves, tokens, opensTrick = append(d.Moves, move), tokens[end:], false
		d.lastAt = valueOr(move.At, d.lastAt)
	}
	return nil
}

// clock is the time from which the next move's wait is counted.
func (d *draft) clock() time.Time {
	if d.lastAt.IsZero() {
		return d.CreatedAt
	}
	return d.lastAt
}

// actionLength counts the tokens that make up the first action.
func actionLength(tokens []string) int {
	for i, token := range tokens {
		if token == ";" || token[0] == '{' || seatLabel.MatchString(token) {
			return i
		}
		if _, isWord := spokenMove(token); isWord {
			return max(i, 1)
		}
	}
	return len(tokens)
}

// spokenMove reads any move but a play.
func spokenMove(text string) (engine.Move, bool) {
	text = strings.ToLower(text)
	if parts := bidWords.FindStringSubmatch(text); parts != nil {
		return engine.Move{Action: engine.ActionBid, Bid: int((parts[1] + parts[2])[0] - '0')}, true
	}
	move, found := actionWords[text]
	return move, found
}

func (m *draftMove) readAction(text string) error {
	if text == "" {
		return refuse("move_missing")
	}
	if spoken, found := spokenMove(text); found {
		m.Action, m.Bid = spoken.Action, spoken.Bid
		return nil
	}
	m.Action = engine.ActionPlay
	return m.Cards.read(text, m.line)
}

// readNote reads what [Move.note] writes.
func (m *draftMove) readNote(note string, clock time.Time) error {
	inner, closed := strings.CutSuffix(note[1:], "}")
	words, by := strings.Fields(strings.ToLower(inner)), ByPlayer
	if len(words) > 0 && words[0][0] >= 'a' {
		by, words = By(words[0]), words[1:]
	}
	if !closed || len(words) > 1 {
		return refuse("not_a_note", "given", note)
	}
	if by != byUnknown {
		m.By = &by
	}
	if len(words) == 0 {
		return nil
	}
	if words[0][0] != '+' {
		moment, err := readTime(words[0])
		m.At = &moment
		return err
	}
	wait, err := time.ParseDuration(words[0])
	switch {
	case err != nil:
		return refuse("not_a_wait", "given", words[0])
	case clock.IsZero():
		return refuse("wait_without_start")
	}
	m.At = new(clock.Add(wait))
	return nil
}
