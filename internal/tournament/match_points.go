package tournament

import (
	"slices"

	"github.com/doudizhu/doudizhu/internal/store"
)

// matchPoints returns those of each seat of each playing, or nil where nobody who counts sat.
func (r roster) matchPoints(playings []store.Playing) [][]*float64 {
	type sameCards struct{ board, seat int }
	scores := map[sameCards][]int{}
	each := func(visit func(playing, seat int, cards sameCards)) {
		for i, playing := range playings {
			for seat, number := range playing.Entrants {
				if r.has(number) {
					visit(i, seat, sameCards{playing.Board, seat})
				}
			}
		}
	}
	each(func(i, seat int, cards sameCards) { scores[cards] = append(scores[cards], playings[i].Scores[seat]) })
	for _, list := range scores {
		slices.Sort(list)
	}
	points := make([][]*float64, len(playings))
	for i, playing := range playings {
		points[i] = make([]*float64, len(playing.Entrants))
	}
	each(func(i, seat int, cards sameCards) {
		points[i][seat] = new(percentage(scores[cards], playings[i].Scores[seat]))
	})
	return points
}

// percentage holds a score against the others in a sorted list that has it: 2 for each lower one, and 1 for each equal one.
func percentage(scores []int, score int) float64 {
	if len(scores) == 1 {
		return 50
	}
	lower, _ := slices.BinarySearch(scores, score)
	notHigher, _ := slices.BinarySearch(scores, score+1)
	return 100 * float64(lower+notHigher-1) / float64(2*(len(scores)-1))
}

func (r roster) sumMatchPoints(playings []store.Playing) map[int]float64 {
	sums := map[int]float64{}
	for i, seats := range r.matchPoints(playings) {
		for seat, points := range seats {
			if points != nil {
				sums[*playings[i].Entrants[seat]] += *points
			}
		}
	}
	return sums
}
