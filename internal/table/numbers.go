package table

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// numbers hands out the many small numbers and lists of one view from one allocation.
type numbers struct{ taken []int }

func numbersFor(sight *engine.View) *numbers {
	const besideCards = engine.NumRanks + 3 + 2*engine.MaxSeats
	cards := sight.Hand.Len() + sight.Kitty.Len()
	for i := range sight.Seats {
		cards += sight.Seats[i].Played.Len()
	}
	return &numbers{make([]int, 0, cards+besideCards)}
}

func (n *numbers) list(length int) []int {
	from := len(n.taken)
	n.taken = append(n.taken, make([]int, length)...)
	return slices.Clip(n.taken[from:])
}

func (n *numbers) cards(set engine.CardSet) []int {
	indices := n.list(set.Len())[:0]
	for card := range set.All() {
		indices = append(indices, int(card))
	}
	return indices
}

// oneIf returns nil unless the number is known.
func (n *numbers) oneIf(known bool, number int) *int {
	if !known {
		return nil
	}
	n.taken = append(n.taken, number)
	return &n.taken[len(n.taken)-1]
}

func (n *numbers) seat(seat int) *int { return n.oneIf(seat != engine.NoSeat, seat) }
