package replay

import (
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"github.com/doudizhu/doudizhu/engine"
)

var oneLineMove = regexp.MustCompile(`^(\d)\s*,\s*(\S.*)$`)

// readOneLine reads hand;hand;hand;kitty;seat,cards;…, the landlord first.
func (d *draft) readOneLine(text string, line int) error {
	fields := strings.Split(strings.TrimRight(width.Fold.String(text), "; \t"), ";")
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	hands := engine.OneDeck().Seats()
	if len(fields) < hands+2 {
		return onLine(line, fault("", "unknown_form", "given", text))
	}
	if !oneLineMove.MatchString(fields[hands+1]) && len(fields[hands]) > engine.OneDeck().HandSize() {
		hands++
	}
	d.mayOmitPasses, d.Deal.Landlord = true, new(0)

	piles := make([]draftCards, hands+1)
	for i := range piles {
		if err := piles[i].read(fields[i], line); err != nil {
			return onLine(line, blame("deal", err))
		}
	}
	d.Deal.Hands, d.Deal.Kitty = piles[:hands], piles[hands]

	if len(fields[hands+1:]) > maxMoves {
		return onLine(line, lengthFault())
	}
	for _, field := range fields[hands+1:] {
		parts := oneLineMove.FindStringSubmatch(field)
		if parts == nil {
			return onLine(line, fault("moves", "not_seat_and_cards", "given", field))
		}
		move := draftMove{Seat: new(int(parts[1][0] - '0')), line: line, written: field}
		if err := move.readAction(parts[2]); err != nil {
			return onLine(line, blame("moves", inWords(field, err)))
		}
		d.Moves = append(d.Moves, move)
	}
	return nil
}
