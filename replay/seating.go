package replay

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doudizhu/doudizhu/engine"
)

// seating is how a writer calls the seats. The zero value numbers them from 0.
type seating struct {
	seats int
	// first is the first seat's number. While it is unclear, a number shows it or is refused.
	first   int
	unclear bool
	names   [engine.MaxSeats]string
	// usual is how the hands are labelled.
	usual who
	// movesFrom is the seat that moves call 0, where a data set counts them from the landlord.
	movesFrom int
}

// learn takes note of a number that only one way of counting has.
func (s *seating) learn(player who) {
	if s.unclear && player.numbered && (player.number == 0 || player.number == s.seats) {
		s.first, s.unclear = player.number/s.seats, false
	}
}

// find returns the seat of a number or a name.
func (s *seating) find(player who) (int, error) {
	if s.learn(player); player.numbered {
		seat := player.number - s.first
		switch {
		case seat < 0 || seat >= s.seats:
			return 0, refuse("no_seat_of_number", "least", s.first, "most", s.first+s.seats-1, "given", player.number)
		case s.unclear:
			return 0, refuse("seat_number_unclear", "given", player.number)
		}
		return seat, nil
	}
	seat := s.seatNamed(player.name, 0)
	switch {
	case seat < 0:
		return 0, refuse("unknown_player", "given", player.written)
	case s.seatNamed(player.name, seat+1) >= 0:
		return 0, refuse("name_shared", "given", player.name)
	}
	return seat, nil
}

func (s *seating) seatNamed(name string, from int) int {
	at := slices.IndexFunc(s.names[from:], func(other string) bool { return other != "" && sameName(other, name) })
	if at < 0 {
		return engine.NoSeat
	}
	return from + at
}

func (s *seating) hasName(name string) bool { return s.seatNamed(name, 0) >= 0 }

// call returns a seat's name, role or number, whichever the label like is, for an error.
func (s *seating) call(seat int, like who, landlord int) any {
	if like.written == "" {
		like = s.usual
	}
	switch {
	case seat < 0 || seat >= s.seats || like.numbered:
	case like.name != "" && s.names[seat] != "":
		return s.names[seat]
	case like.role != noRole && landlord != engine.NoSeat:
		for _, role := range []role{roleLandlord, roleNext, rolePrevious, roleOpposite} {
			if steps, known := role.after(s.seats); known && (landlord+steps)%s.seats == seat {
				names := strings.Fields(roleSpellings[role])
				if like.written[0] < utf8.RuneSelf {
					return names[0]
				}
				return names[1]
			}
		}
	}
	if s.movesFrom != 0 && seat < s.seats {
		return (seat - s.movesFrom + s.seats) % s.seats
	}
	return seat + s.first
}
