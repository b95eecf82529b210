package replay

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/doudizhu/doudizhu/engine"
)

var (
	oneLineMove    = regexp.MustCompile(`^(\d)\s*,\s*(\S.*)$`)
	oneLineSetting = regexp.MustCompile(`^(\w+)\s*=\s*(.*)$`)
	// oneLineLead is the landlord's first move, which cards parted by commas are not.
	oneLineLead   = regexp.MustCompile(`^0\s*,[^,]*$`)
	oneLineLabels = regexp.MustCompile(`(?i)^cards\s*:|;?\s*game\s*process\s*:`)
)

// readOneLine reads hand;hand;hand;kitty;seat,cards;…, with any settings before the
// moves and scores after them. The moves count from the landlord.
func (d *draft) readOneLine(text string, line int) error {
	plain, scores, isScored := strings.Cut(beforeComment(width.Fold.String(text)), "[")
	fields := strings.Split(strings.Trim(oneLineLabels.ReplaceAllString(plain, ";"), "; \t。"), ";")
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
	if oneLineLead.MatchString(fields[hands]) || oneLineSetting.MatchString(fields[hands]) {
		fields = slices.Insert(fields, hands, "") // there is no kitty
	}
	d.mayOmitPasses, d.Deal.Landlord, d.seating.seats = true, new(0), hands

	piles := make([]draftCards, hands+1)
	for i := range piles {
		if err := piles[i].read(fields[i], line); err != nil {
			return onLine(line, blame("deal", err))
		}
	}
	d.Deal.Hands, d.Deal.Kitty = piles[:hands], piles[hands]

	moves, err := d.readSettings(fields[hands+1:])
	if err != nil {
		return onLine(line, blame("deal", err))
	}
	if err = d.readOneLineMoves(moves, line); err == nil && isScored {
		err = d.readScored(scores)
	}
	return onLine(line, err)
}

// readSettings reads fields such as lord=1, and returns those that follow.
func (d *draft) readSettings(fields []string) (rest []string, err error) {
	var landlord, learner *int // whose play a program learns from is nothing to the game
	settings := map[string]**int{"lord": &landlord, "point": &d.Deal.Bid, "first": &d.Deal.FirstBidder, "first_call": &d.Deal.FirstBidder, "learn": &learner}
	for ; len(fields) > 0 && oneLineSetting.MatchString(fields[0]); fields = fields[1:] {
		parts := oneLineSetting.FindStringSubmatch(fields[0])
		switch into := settings[strings.ToLower(parts[1])]; {
		case into == nil:
			err = refuse("unknown_setting", "given", parts[1])
		case *into != nil:
			err = refuse("header_twice", "header", parts[1])
		default:
			err = readNumber(into, parts[2])
		}
		if err != nil {
			return nil, err
		}
	}
	d.Deal.Landlord = cmp.Or(landlord, d.Deal.Landlord)
	if d.seating.movesFrom, err = d.seating.find(who{numbered: true, number: *d.Deal.Landlord}); err != nil {
		return nil, err
	}
	return fields, nil
}

func (d *draft) readOneLineMoves(fields []string, line int) error {
	if len(fields) > maxMoves {
		return lengthFault()
	}
	for _, field := range fields {
		parts := oneLineMove.FindStringSubmatch(field)
		if parts == nil {
			return fault("moves", "not_seat_and_cards", "given", field)
		}
		seat := int(parts[1][0] - '0')
		if seat < d.seating.seats {
			seat = (seat + d.seating.movesFrom) % d.seating.seats
		}
		move := draftMove{Seat: &seat, line: line, written: field}
		if err := move.readAction(parts[2], d.Options); err != nil {
			return blame("moves", inWords(field, err))
		}
		d.Moves = append(d.Moves, move)
	}
	return nil
}
