package replay

import (
	"regexp"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

// seatHeaders are the headers that speak of a seat. Which seat is known only once all are read.
type seatHeaders struct {
	hands, labels         []seatHeader
	landlord, firstBidder seatHeader
	// listed has the names of a header such as "Players: Ann, Bob, Cy", in seat order.
	listed seatHeader
}

type seatHeader struct {
	who   who
	line  int
	key   string
	value string
	cards draftCards
}

// oneLatinName tells Mary Ann, who is one farmer, from a list such as 李四 王五 or Bob, Cy.
var oneLatinName = regexp.MustCompile(`^[\p{Latin}\d .'-]*$`)

// read returns the JSON name of the field that the header is about.
func (s *seatHeaders) read(found header, value string, line int) (field string, err error) {
	this := seatHeader{who: found.who, line: line, key: found.key, value: value}
	if this.key == "player" {
		this.key = "name"
	}
	isRepeat := func(other seatHeader) bool {
		return other.key == this.key && this.who.role != roleFarmer && other.who.numbered == this.who.numbered &&
			other.who.number == this.who.number && other.who.role == this.who.role && sameName(other.who.name, this.who.name)
	}
	switch {
	case slices.ContainsFunc(s.hands, isRepeat) || slices.ContainsFunc(s.labels, isRepeat) || isRepeat(s.listed):
		return "", refuse("header_twice", "header", found.label)
	case len(s.hands)+len(s.labels) > 10*engine.MaxSeats:
		return "seats", refuse("no_seat_left", "given", found.who.written)
	case this.who.written == "" && this.key == "name" && len(listedNames(value)) > 1:
		s.listed = this
	case this.who.written == "":
		return this.key, refuse("header_without_seat", "header", found.label)
	case this.key == "hand":
		err = this.cards.read(beforeComment(value), line)
		s.hands = append(s.hands, this)
		return "deal", err
	case this.who.role == roleFarmer && value == found.value && !oneLatinName.MatchString(value):
		for _, this.value = range listedNames(value) {
			s.labels = append(s.labels, this)
		}
	default:
		s.labels = append(s.labels, this)
	}
	return "seats", nil
}

// listedNames parts names by spaces only if nothing else parts them.
func listedNames(text string) []string {
	names := strings.FieldsFunc(text, func(char rune) bool { return strings.ContainsRune(",，、;；/", char) })
	if len(names) < 2 {
		return strings.Fields(text)
	}
	return names
}

func (s *seatHeaders) readLandlord(value string, line int) error {
	s.landlord = seatHeader{who: readWho(value), line: line}
	if cut := readWho(beforeComment(value)); cut.numbered {
		s.landlord.who = cut
	}
	if role := s.landlord.who.role; role != noRole && role != roleLandlord {
		return refuse("landlord_by_role", "given", value)
	}
	s.landlord.who.role = roleLandlord
	return nil
}

// numbering finds how many seats there are, and whether the writer counts them from 0 or from 1.
func (s *seatHeaders) numbering(rules string) seating {
	seats := seating{seats: engine.TwoDeck().Seats(), unclear: len(s.hands) > 0}
	if oneDeck := engine.OneDeck(); rules == oneDeck.Name() || rules == "" && seats.unclear && len(s.hands) <= oneDeck.Seats() {
		seats.seats = oneDeck.Seats()
	}
	all := slices.Concat(s.hands, s.labels, []seatHeader{s.landlord, s.firstBidder})
	// Beside hands 1 to 3, a landlord 0 is the slip.
	if hasNumber(slices.Concat(s.hands, s.labels), 0) || hasNumber(all, 0) && !hasNumber(s.hands, seats.seats) {
		seats.unclear = false
	}
	if seats.unclear && slices.ContainsFunc(s.hands, func(hand seatHeader) bool { return hand.who.numbered }) {
		seats.first, seats.unclear = 1, false
	}
	for _, this := range all {
		seats.learn(this.who)
	}
	if len(s.hands) > 0 {
		seats.usual = s.hands[0].who
	}
	return seats
}

func hasNumber(headers []seatHeader, number int) bool {
	return slices.ContainsFunc(headers, func(this seatHeader) bool { return this.who.numbered && this.who.number == number })
}
