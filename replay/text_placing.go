package replay

import (
	"cmp"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// seat gives each header its seat. Numbers and a list of players say where people sit, and
// otherwise the order of the hands does.
func (d *draft) seat(headers *seatHeaders) error {
	d.seating = headers.numbering(d.Rules)
	var byRole []seatHeader
	for _, label := range headers.labels {
		if !label.who.numbered {
			label.who.name = label.value
			byRole = append(byRole, label)
		} else if err := d.placeLabel(label); err != nil {
			return onLine(label.line, blame("seats", err))
		}
	}
	if err := d.placeListed(headers.listed); err != nil {
		return onLine(headers.listed.line, blame("seats", err))
	}
	if landlord := headers.landlord; landlord.who.numbered || d.seating.hasName(landlord.who.name) {
		if _, err := d.place(landlord, false); err != nil {
			return onLine(landlord.line, blame("deal", err))
		}
	} else if landlord.line > 0 {
		byRole = append([]seatHeader{landlord}, byRole...)
	}
	if err := d.placeHands(headers.hands, byRole); err != nil {
		return err
	}
	for _, label := range byRole {
		if _, err := d.place(label, len(headers.hands) == 0 && d.Seed == nil); err != nil {
			return onLine(label.line, blame("seats", err))
		}
	}
	if first := headers.firstBidder; first.line > 0 {
		seat, err := d.place(first, false)
		if d.Deal.FirstBidder = &seat; err != nil {
			return onLine(first.line, blame("deal", err))
		}
	}
	return nil
}

func (d *draft) placeLabel(label seatHeader) error {
	seat, err := d.place(label, false)
	switch {
	case err != nil:
		return err
	case label.key == "name":
		return d.name(seat, label.value)
	case label.key == "bot":
		growTo(&d.Seats, seat).Bot, err = &label.value, checkName("bot", &label.value)
	default:
		growTo(&d.Seats, seat).Entropy, err = &label.value, engine.CheckEntropy(label.value)
	}
	return d.ofSeat(seat, err)
}

func (d *draft) placeListed(list seatHeader) error {
	names := listedNames(list.value)
	if list.line > 0 && len(names) != d.seating.seats {
		return refuse("player_count", "needs", d.seating.seats, "has", len(names))
	}
	for seat, name := range names {
		player := readWho(name)
		if err := cmp.Or(d.name(seat, cmp.Or(player.name, player.written)), d.takeRole(seat, player)); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) placeHands(hands, byRole []seatHeader) error {
	for _, hand := range hands {
		if at := slices.IndexFunc(byRole, func(other seatHeader) bool { return sameName(other.who.name, hand.who.name) }); at >= 0 && hand.who.name != "" {
			hand.who.role = cmp.Or(hand.who.role, byRole[at].who.role)
		}
		seat, err := hand.who.number-d.seating.first, error(nil)
		// A hand too many, or one that is skipped, is told as such.
		if !hand.who.numbered || seat < d.seating.seats || seat >= 10 {
			seat, err = d.place(hand, true)
		}
		if err == nil && d.hasHand(seat) {
			err = refuse("header_twice", "header", hand.who.written)
		}
		if err != nil {
			return onLine(hand.line, blame("deal", err))
		}
		*growTo(&d.Deal.Hands, seat) = hand.cards
	}
	seat := slices.IndexFunc(d.Deal.Hands, func(hand draftCards) bool { return hand.line == 0 })
	if seat >= 0 && d.seating.usual.numbered {
		return onLine(d.Deal.Hands[len(d.Deal.Hands)-1].line, fault("deal", "hand_skipped", "least", d.seating.first, "seat", seat+d.seating.first))
	} else if seat >= 0 {
		return onLine(hands[len(hands)-1].line, fault("deal", "hand_missing", "seat", d.seating.call(seat, who{}, d.knownLandlord())))
	}
	return nil
}

func (d *draft) hasHand(seat int) bool {
	return seat < len(d.Deal.Hands) && d.Deal.Hands[seat].line > 0
}

// place finds a header's seat, and notes the name and the role that it gives. A newcomer may take a free seat.
func (d *draft) place(this seatHeader, mayBeNew bool) (seat int, err error) {
	player, seats := this.who, &d.seating
	steps, hasPlace := player.role.after(seats.seats)
	switch {
	case player.numbered || seats.hasName(player.name):
		seat, err = seats.find(player)
	case hasPlace && d.landlord != nil:
		seat = (*d.landlord + steps) % seats.seats
	case !mayBeNew:
		err = refuse("unknown_player", "given", cmp.Or(player.name, player.written))
	default:
		if seat, err = d.freeSeat(player); err == nil && player.name == "" && seats.names[seat] != "" {
			d.warn(this.line, refuse("taken_as_player", "given", player.written, "name", seats.names[seat]))
		}
	}
	if err == nil && player.name != "" {
		err = d.name(seat, player.name)
	}
	return seat, cmp.Or(err, d.takeRole(seat, player))
}

func (d *draft) freeSeat(player who) (int, error) {
	for seat := range d.seating.seats {
		isTaken := d.hasHand(seat) || player.name != "" && d.seating.names[seat] != ""
		if !isTaken && (player.role != roleFarmer || seat != d.knownLandlord()) {
			return seat, nil
		}
	}
	return 0, refuse("no_seat_left", "given", player.written)
}

func (d *draft) name(seat int, name string) error {
	switch known := d.seating.names[seat]; {
	case known == "":
		d.seating.names[seat], growTo(&d.Seats, seat).Name = name, &name
		return d.ofSeat(seat, checkName("name", &name))
	case !sameName(known, name):
		return refuse("seat_named_twice", "name", known, "given", name)
	}
	return nil
}

// takeRole learns from a seat's role where the landlord sits.
func (d *draft) takeRole(seat int, player who) error {
	steps, hasPlace := player.role.after(d.seating.seats)
	landlord := (seat - steps + d.seating.seats) % d.seating.seats
	switch {
	case player.role == noRole || player.role == roleFarmer && seat != d.knownLandlord():
		return nil
	case !hasPlace || valueOr(d.landlord, landlord) != landlord:
		return refuse("role_misfits", "given", player.written)
	}
	d.landlord = &landlord
	return nil
}

func (d *draft) ofSeat(seat int, err error) error {
	if err == nil {
		return nil
	}
	return phrase.Of(err).Within("of_seat", "seat", seat+d.seating.first)
}

func growTo[T any](list *[]T, index int) *T {
	*list = append(*list, make([]T, max(0, index+1-len(*list)))...)
	return &(*list)[index]
}
