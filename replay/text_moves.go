package replay

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

var (
	trickLabel = regexp.MustCompile(`^(?:\d+[.)]|\(\d+\)|[①-⑳]|(?:第 ?[\d一二三四五六七八九十]+ ?(?:轮|輪|墩|回合)|(?i:trick|round) ?\d+)[ :.、]*)`)
	bidWords   = regexp.MustCompile(`^(?:bid[\s,、]*(\d)|叫?\s*(\d|\p{Han})\s*(?:分|points?))$`)
)

// moveReader reads a record's lines of moves, in order.
type moveReader struct {
	*draft
	// opensTrick says that a trick's number stands before the next move.
	opensTrick bool
	// listed is the number of the last trick that was numbered as 1、 is.
	listed int
	// lineIsLabelled says that the last line had a trick's number or a seat's label.
	lineIsLabelled bool
}

// readLine reads one line of moves. Cards may hold spaces, so a play runs on
// until a semicolon, a seat's label, a note or another action.
func (r *moveReader) readLine(text string, line int) error {
	if found, isHeader := cutHeader(text); isHeader && (found.key == "moves" || found.key == "bidding" || found.key == "bid") {
		text = found.value
	}
	text = strings.Join(strings.Fields(width.Fold.String(text)), " ")
	text, r.lineIsLabelled = r.cutTrickNumber(text)
	r.opensTrick = r.opensTrick || r.lineIsLabelled
	for tokens := r.seating.tokensOf(text, valueOr(r.Options.Wild, false)); len(tokens) > 0; {
		if tokens[0].kind == tokenEnd {
			tokens = tokens[1:]
			continue
		}
		if len(r.Moves) == maxMoves {
			return lengthFault()
		}
		move, first := draftMove{line: line, opensTrick: r.opensTrick}, 0
		var err error
		if tokens[0].kind == tokenSeat {
			first, r.lineIsLabelled, err = 1, true, r.label(&move, tokens[0].who)
		}
		end := first + actionLength(tokens[first:])
		move.written = spanOf(text, tokens[:end])
		if err == nil {
			err = move.readAction(spanOf(text, tokens[first:end]), r.Options)
		}
		if end < len(tokens) && tokens[end].kind == tokenNote {
			if err == nil {
				err = move.readNote(spanOf(text, tokens[end:end+1]), r.clock())
			}
			end++
		}
		if err != nil {
			return blame("moves", inWords(move.written, err))
		}
		r.Moves, tokens, r.opensTrick = append(r.Moves, move), tokens[end:], false
		r.lastAt = valueOr(move.At, r.lastAt)
	}
	return nil
}

// cutTrickNumber reads 3、 as a trick's number only after 2、, since it parts cards too.
func (r *moveReader) cutTrickNumber(text string) (rest string, found bool) {
	if label := trickLabel.FindString(text); label != "" {
		return text[len(label):], true
	}
	before, after, found := strings.Cut(text, "、")
	number, err := strconv.Atoi(strings.TrimSpace(before))
	skips := r.listed > 0 && number > r.listed && !strings.Contains(after, "、") && !strings.HasPrefix(after, before)
	if !found || err != nil || number != r.listed+1 && !skips {
		return text, false
	}
	r.listed = number
	return after, true
}

// label gives a move its seat. A role has to wait for the landlord, whom the bidding may choose.
func (r *moveReader) label(move *draftMove, player who) error {
	move.who = player
	switch _, hasPlace := player.role.after(r.seating.seats); {
	case player.numbered && !r.seating.unclear && player.number >= r.seating.first:
		move.Seat = new(player.number - r.seating.first) // the game says whose turn it is instead
	case player.numbered || player.name != "":
		seat, err := r.seating.find(player)
		move.Seat = &seat
		return err
	case !hasPlace:
		return refuse("which_farmer", "given", player.written)
	case r.landlord != nil:
		move.takeSeat(*r.landlord, r.seating.seats)
	}
	return nil
}

// actionLength counts the tokens that make up the first action.
func actionLength(tokens []token) int {
	for i, token := range tokens {
		switch token.kind {
		case tokenSpoken:
			return max(i, 1)
		case tokenEnd, tokenNote, tokenSeat:
			return i
		}
	}
	return len(tokens)
}

// spokenMove reads any move but a play.
func spokenMove(text string) (engine.Move, bool) {
	text = strings.ToLower(text)
	if parts := bidWords.FindStringSubmatch(text); parts != nil {
		bid, err := parseSmallNumber(parts[1] + parts[2])
		return engine.Move{Action: engine.ActionBid, Bid: bid}, err == nil
	}
	move, found := actionWords[text]
	return move, found
}

// readAction refuses a show or a reading that the options do not allow, since such a line may be the next game's title.
func (m *draftMove) readAction(text string, options engine.Options) (err error) {
	spoken, found := spokenMove(text)
	switch {
	case text == "":
		return refuse("move_missing")
	case spoken.Action == engine.ActionShow && !valueOr(options.Showing, false):
		return refuse("show_needs_option")
	case found:
		m.Action, m.Bid = spoken.Action, spoken.Bid
		return nil
	}
	m.Action, m.cardText = engine.ActionPlay, text
	// As two cards, D3 and BJ are no play, so each is the one card that it is in a list.
	m.Cards.Selection, err = engine.ParseCardList(text)
	isWild, isCards := valueOr(options.Wild, false), err == nil
	if isCards && !isWild {
		return nil
	}
	if cards, grade, isBomb := cutBomb(text); isBomb && isWild && !isCards {
		m.Cards.Selection, m.bomb = cards, &grade
		return nil
	}
	read, found := cutReading(text)
	switch label, _, isLabelled := strings.Cut(text, ":"); {
	case found && !isWild:
		return refuse("reading_needs_wild")
	case found && (!isCards || read.as.ByRank()): // before a card with a suit, as is the ace of spades
		m.Cards.Selection, m.wilds, m.As.Selection = read.cards, read.wilds, read.as
		return nil
	case !isCards && isLabelled:
		return refuse("unknown_label", "given", label)
	case !isCards && isWild:
		return phrase.Of(err).Within("with_wild_cards")
	}
	return err
}

func isShow(word string) bool { return actionWords[strings.ToLower(word)].Action == engine.ActionShow }
