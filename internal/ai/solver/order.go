package solver

import "github.com/doudizhu/doudizhu/engine"

// weights price a move, and the hand that it leaves. The cheapest is tried
// first. They were fitted to shrink the search of random endings, and can change
// only how long an answer takes.
type weights struct {
	plays, losers, topCards, safePairs int
	rank, size, bomb, keepsLead        int
	passOnPartner                      int
}

var (
	leading   = weights{plays: 56, losers: 8, topCards: -26, safePairs: -24, rank: 4, size: -18, bomb: 50, keepsLead: -40}
	answering = weights{plays: 112, losers: 88, topCards: -16, rank: 8, size: -20, bomb: 20, keepsLead: -20, passOnPartner: -60}
)

// rate returns a move's price, or reports that it wins without any search.
func (s *search) rate(p *position, t *threats, play *engine.Play) (cost int, wins bool) {
	left := p.hands[p.turn] - play.Counts
	if left == 0 {
		return 0, true
	}
	w := &answering
	if p.turn == p.owner {
		w = &leading
	}
	o := s.outlookOf(left, t)
	cost = w.plays*o.plays + w.losers*o.losers + w.topCards*o.topCards + w.safePairs*o.safePairs
	if play.IsPass() {
		if s.sameSide(p.turn, p.owner) {
			cost += w.passOnPartner
		}
		return cost, false
	}
	if s.keepsLead(p, play) {
		if o.unstoppable {
			return 0, true
		}
		cost += w.keepsLead
	}
	if play.Type == engine.Bomb {
		cost += w.bomb
	}
	return cost + w.rank*int(play.Rank) + w.size*int(play.Size), false
}

func (s *search) keepsLead(p *position, play *engine.Play) bool {
	for seat := range p.seats {
		if !s.sameSide(seat, p.turn) && s.mayBeat(p, seat, play) {
			return false
		}
	}
	return true
}
