package replay

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

// readScored reads what follows the [ of a line's scores.
func (d *draft) readScored(text string) (err error) {
	inner, rest, closed := strings.Cut(text, "]")
	if d.scored, err = parseScores(inner); err != nil || !closed || strings.Trim(rest, "; \t。") != "" || len(d.scored) != d.seating.seats {
		return fault("result", "not_scores", "given", "["+text, "needs", d.seating.seats)
	}
	d.bidIsOpen = d.Deal.Bid == nil
	return nil
}

// fitScores holds a data set's scores against a finished game, and takes its bid from them unless
// one was given. Scores that only count the doublings another way give way to ours.
func (d *draft) fitScores(record *Record, game *engine.Game) error {
	if d.scored == nil || game.Result() == nil {
		return nil
	}
	bids, played := []int{*record.Deal.Bid}, game.Result().Scores
	if d.bidIsOpen {
		bids = []int{3, 2, 1}
	}
	ours := func(bid int) []int {
		scores := slices.Clone(played)
		for seat := range scores {
			scores[seat] = scores[seat] / *record.Deal.Bid * bid
		}
		return scores
	}
	at := slices.IndexFunc(bids, func(bid int) bool { return slices.Equal(ours(bid), d.scored) })
	if at < 0 {
		doublings := game.View(engine.NoSeat).Doublings
		at = slices.IndexFunc(bids, func(bid int) bool { return explains(d.scored, played, *record.Deal.Landlord, bid, doublings) })
		if at < 0 {
			return onLine(d.Moves[0].line, fault("result", "scores_misfit", "given", d.scored, "scores", played, "bid", *record.Deal.Bid))
		}
		d.warn(d.Moves[0].line, refuse("scores_replaced", "given", d.scored, "scores", ours(bids[at]), "bid", bids[at]))
	}
	record.Result.Scores = ours(bids[at])
	record.Deal.Bid = &bids[at]
	return nil
}

// explains reports whether each farmer's score is that of a bid with the doublings added up in
// place of multiplied, with one of them left out, or with more of the players' own.
func explains(scored, played []int, landlord, bid, doublings int) bool {
	sum := 0
	for seat, score := range scored {
		if sum += score; seat == landlord {
			continue
		}
		if played[seat] < 0 {
			score = -score
		}
		times := score / bid
		isDoubled := bits.OnesCount(uint(times)) == 1 && 2*times >= 1<<doublings
		if score <= 0 || score%bid != 0 || times != 1+doublings && !isDoubled {
			return false
		}
	}
	return sum == 0
}
