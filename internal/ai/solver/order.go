package solver

import "github.com/doudizhu/doudizhu/engine"

// weights price a move, and the hand that it leaves. The cheapest is tried
// first. They were fitted to shrink the search of random endings, and can change
// only how long an answer takes.
type weights struct {
	plays, losers, topCards, safePairs int
	rank, size, bomb, keepsLead        int
	passOnPartner, wilds               int
}

var (
	leading   = weights{plays: 56, losers: 8, topCards: -26, safePairs: -24, rank: 4, size: -18, bomb: 50, keepsLead: -40, wilds: -60}
	answering = weights{plays: 112, losers: 88, topCards: -16, rank: 8, size: -20, bomb: 20, keepsLead: -20, passOnPartner: -60, wilds: -120}
)

// rate returns a move's price, or reports that it wins without any search.
func (s *search) rate(n *node, t *threats, play *engine.Play) (cost int, wins bool) {
	left := n.hands[n.turn] - play.Counts
	if left == 0 {
		return 0, true
	}
	w := &answering
	if n.turn == n.owner {
		w = &leading
	}
	a := s.assess(left, t)
	cost = w.plays*a.plays + w.losers*a.losers + w.topCards*a.topCards + w.safePairs*a.safePairs
	if wilds := left & s.wilds; wilds != 0 {
		cost += w.wilds * wilds.Len()
	}
	if play.IsPass() {
		if s.sameSide(n.turn, n.owner) {
			cost += w.passOnPartner
		}
		return cost, false
	}
	if s.keepsLead(n, play) {
		if a.unstoppable {
			return 0, true
		}
		cost += w.keepsLead
	}
	if play.Type == engine.Bomb {
		cost += w.bomb
	}
	return cost + w.rank*int(play.Rank) + w.size*int(play.Size), false
}

func (s *search) keepsLead(n *node, play *engine.Play) bool {
	for seat := range n.seats {
		if !s.sameSide(seat, n.turn) && s.mayBeat(n, seat, play) {
			return false
		}
	}
	return true
}
