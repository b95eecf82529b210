package replay

import (
	"fmt"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

// Text writes the record for people: header lines, the hands, and one trick to
// a line. [Parse] gives a canonical record back from it without loss.
func (r *Record) Text() string {
	rules, err := engine.NewRules(r.Rules, engine.Options{})
	if err != nil {
		rules = engine.TwoDeck() // the Rules header will be refused, whatever the cards say
	}
	var text textWriter
	text.headers(r, rules)
	text.WriteByte('\n')
	for seat, hand := range r.Deal.Hands {
		fmt.Fprintf(&text, "Hand %d: %s\n", seat, exactCards(rules, hand))
	}
	fmt.Fprintf(&text, "Kitty:  %s\n", exactCards(rules, r.Deal.Kitty))
	text.moves(r, rules)
	return text.String()
}

type textWriter struct{ strings.Builder }

func (w *textWriter) header(name string, value any) {
	fmt.Fprintf(w, "[%s %q]\n", name, fmt.Sprint(value))
}

func (w *textWriter) headerIf(present bool, name string, value any) {
	if present {
		w.header(name, value)
	}
}

func optionalHeader[T any](w *textWriter, name string, value *T) {
	if value != nil {
		w.header(name, *value)
	}
}

func (w *textWriter) headers(r *Record, rules engine.Rules) {
	w.header("Format", r.Format)
	w.headerIf(r.ID != "", "Id", r.ID)
	w.header("Rules", r.Rules)
	options := changedOptions(r.Options, rules.Options())
	w.headerIf(options != "", "Options", options)
	w.header("Source", r.Source)
	w.headerIf(!r.CreatedAt.IsZero(), "Created", writeTime(r.CreatedAt))
	w.headerIf(!r.FinishedAt.IsZero(), "Finished", writeTime(r.FinishedAt))
	optionalHeader(w, "Seed", r.Seed)
	optionalHeader(w, "Commitment", r.Commitment)
	for i, seat := range r.Seats {
		optionalHeader(w, fmt.Sprint("Name", i), seat.Name)
		optionalHeader(w, fmt.Sprint("Bot", i), seat.Bot)
		optionalHeader(w, fmt.Sprint("Entropy", i), seat.Entropy)
	}
	if fork := r.ForkedFrom; fork != nil {
		w.header("ForkedFrom", fmt.Sprintf("%s %d", fork.GameID, fork.Step))
	}
	if listing := r.Listing; listing != nil {
		w.header("Public", listing.Public)
		w.headerIf(listing.CollectionHash != "", "CollectionHash", listing.CollectionHash)
	}
	w.headerIf(r.Deal.Number != 0, "Deal", r.Deal.Number)
	w.headerIf(r.Deal.Landlord == nil || r.Deal.FirstBidder != 0, "FirstBidder", r.Deal.FirstBidder)
	optionalHeader(w, "Landlord", r.Deal.Landlord)
	optionalHeader(w, "Bid", r.Deal.Bid)
	optionalHeader(w, "Wild", r.Deal.WildRank)
	w.header("Result", valueOr(r.Result.Winner, engine.Side(r.Result.Reason)))
	w.header("Scores", strings.Trim(fmt.Sprint(r.Result.Scores), "[]"))
	w.headerIf(r.Result.Spring, "Spring", true)
}

func (w *textWriter) moves(r *Record, rules engine.Rules) {
	tricks, passes, clock := 0, 0, r.CreatedAt
	for seq, move := range r.Moves {
		isPlay := move.Action == engine.ActionPlay
		switch {
		case isPlay && (tricks == 0 || passes == rules.Seats()-1):
			tricks++
			fmt.Fprintf(w, "\n%d. ", tricks)
		case seq == 0:
			w.WriteString("\nBidding: ")
		default:
			w.WriteString("; ")
		}
		action := engine.Move{Action: move.Action, Bid: move.Bid}.String()
		if passes++; isPlay {
			action, passes = withReading(exactCards(rules, move.Cards), move, rules, r.Deal.WildRank), 0
		}
		fmt.Fprintf(w, "%d: %s%s", move.Seat, action, move.note(clock))
		clock = valueOr(move.At, clock)
	}
	if len(r.Moves) > 0 {
		w.WriteByte('\n')
	}
}

// note writes who made the move, unless a player did, and how long after clock.
func (m *Move) note(clock time.Time) string {
	by := valueOr(m.By, byUnknown)
	switch {
	case m.At == nil && m.By == nil:
		return ""
	case m.At == nil:
		return fmt.Sprintf(" {%s}", by)
	}
	when := writeTime(*m.At)
	if wait := m.At.Sub(clock); !clock.IsZero() && wait >= 0 && clock.Add(wait).Equal(*m.At) {
		when = "+" + strings.Replace(wait.String(), "µ", "u", 1)
	}
	if by == ByPlayer {
		return fmt.Sprintf(" {%s}", when)
	}
	return fmt.Sprintf(" {%s %s}", by, when)
}

func writeTime(moment time.Time) string { return moment.UTC().Format(time.RFC3339Nano) }

// exactCards names each card with its suit and copy, a space between ranks.
func exactCards(rules engine.Rules, indices []int) string {
	var text strings.Builder
	for i, index := range indices {
		if i > 0 && rules.RankOf(engine.Card(index)) != rules.RankOf(engine.Card(indices[i-1])) {
			text.WriteByte(' ')
		}
		text.WriteString(rules.CardText(engine.Card(index)))
	}
	return text.String()
}
