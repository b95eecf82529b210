package match

import (
	"math"
	"slices"
)

const anyDistance = math.MaxFloat64

// line is some of a queue's candidates in two orders. Equal ratings stand in the order of their wait.
type line struct{ byWait, byRating []*candidate }

// gather returns first with up to size-1 others who are not seated, are within reach and fit those
// gathered so far, the nearest in rating first. It returns nobody if first is seated.
func (l line) gather(first *candidate, reach float64, size int, fits func(c *candidate, group []*candidate) bool) []*candidate {
	if first.seated {
		return nil
	}
	distance := func(at int) float64 {
		if at < 0 || at == len(l.byRating) {
			return math.Inf(1)
		}
		return math.Abs(l.byRating[at].rating - first.rating)
	}
	group, at := []*candidate{first}, slices.Index(l.byRating, first)
	for below, above := at-1, at+1; len(group) < size && min(distance(below), distance(above)) <= reach; {
		if distance(below) <= distance(above) {
			at, below = below, below-1
		} else {
			at, above = above, above+1
		}
		if next := l.byRating[at]; !next.seated && fits(next, group) {
			group = append(group, next)
		}
	}
	return group
}
