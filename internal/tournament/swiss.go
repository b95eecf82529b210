package tournament

import (
	"cmp"
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/internal/store"
)

// searchSteps bounds the search for a seating without repeats.
const searchSteps = 50_000

// past is what a duplicate's rounds so far have done, by entrants' numbers.
type past struct {
	// met counts the rounds that two entrants have shared a table.
	met map[[2]int]int
	// sat counts the rounds that an entrant has begun in a seat.
	sat map[[2]int]int
}

func pastOf(playings []store.Playing, boardsInARound int) past {
	p := past{map[[2]int]int{}, map[[2]int]int{}}
	for _, playing := range playings {
		for seat, entrant := range playing.Entrants {
			if entrant == nil || playing.Board%boardsInARound != 0 {
				continue
			}
			p.sat[[2]int{*entrant, seat}]++
			for _, other := range playing.Entrants {
				if other != nil && other != entrant {
					p.met[[2]int{*entrant, *other}]++
				}
			}
		}
	}
	return p
}

// places seats the entrants, who come best first, and returns each one's place: their table times seats, plus their seat.
func (p past) places(ranked []int, seats int) map[int]int {
	search := tableSearch{past: p, seats: seats, fewest: math.MaxInt}
	search.fill(nil, ranked, 0)
	places, first := map[int]int{}, 0
	for table := range slices.Chunk(search.best, seats) {
		chosen, _ := p.freshestSeats(table, nil, seats)
		for i, seat := range chosen {
			places[table[i]] = first + seat
		}
		first += seats
	}
	return places
}

// freshestSeats extends the seats that a table's first entrants have taken, so that the fewest sit where they have sat.
func (p past) freshestSeats(table, taken []int, seats int) (best []int, fewest int) {
	if len(taken) == len(table) {
		return taken, 0
	}
	for seat := range seats {
		if slices.Contains(taken, seat) {
			continue
		}
		chosen, repeats := p.freshestSeats(table, append(slices.Clip(taken), seat), seats)
		if repeats += p.sat[[2]int{table[len(taken)], seat}]; best == nil || repeats < fewest {
			best, fewest = chosen, repeats
		}
	}
	return best, fewest
}

// tableSearch fills the tables from the top, by branch and bound. Its first try takes the
// nearest in the standings among those who repeat least, and only fewer repeats replace it.
type tableSearch struct {
	past
	seats, steps int
	best         []int
	fewest       int
}

func (s *tableSearch) fill(seated, left []int, repeats int) {
	if len(left) == 0 {
		s.best, s.fewest = slices.Clone(seated), repeats
		return
	}
	table := seated[len(seated)-len(seated)%s.seats:]
	type choice struct{ at, repeats int }
	choices := make([]choice, len(left))
	if len(table) == 0 {
		choices = choices[:1] // the best who is left opens a table
	}
	for at := range choices {
		choices[at] = choice{at, repeats}
		for _, other := range table {
			choices[at].repeats += s.met[[2]int{left[at], other}]
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(a.repeats, b.repeats) })
	for _, next := range choices {
		if s.steps++; next.repeats >= s.fewest || s.steps > searchSteps {
			return
		}
		s.fill(append(seated, left[next.at]), slices.Concat(left[:next.at], left[next.at+1:]), next.repeats)
	}
}
