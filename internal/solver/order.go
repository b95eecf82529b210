package solver

import "github.com/doudizhu/doudizhu/engine"

var w = [2][14]int{
	{40, 40, 10, 0, 4, 0, 20, 0, 0, 0, 0, 60, 0, 0},
	{40, 40, 10, -20, 2, 0, 20, 0, -60, 0, 0, 60, 0, 0},
}

// threats is what the mover's opponents can beat.
type threats struct {
	singles, pairs, triples ranks
	// bombs is whether bombs may upset a count by rank: an opponent has one, or
	// the mover may not play all of its own.
	bombs bool
}

func (s *search) threatsTo(p *position) threats {
	var singles, pairs, triples ranks
	bombs := p.bombsLeft[p.turn] != anyBombs && held(p.hands[p.turn], 4) != 0
	for seat := range p.seats {
		if hand := p.hands[seat]; !s.sameSide(seat, p.turn) {
			singles, pairs, triples = singles|held(hand, 1), pairs|held(hand, 2), triples|held(hand, 3)
			bombs = bombs || s.mayBomb(p, seat)
		}
	}
	return threats{singles.belowTop(), pairs.belowTop(), triples.belowTop(), bombs}
}

func (s *search) keepsLead(p *position, play *engine.Play) bool {
	for seat := range p.seats {
		if !s.sameSide(seat, p.turn) && s.mayBeat(p, seat, play) {
			return false
		}
	}
	return true
}

func (s *search) rate(p *position, t *threats, play *engine.Play) (cost int, wins bool) {
	left := p.hands[p.turn] - play.Counts
	if left == 0 {
		return 0, true
	}
	k := &w[0]
	if p.turn != p.owner {
		k = &w[1]
	}
	plan := s.planOf(left)
	losers := int(plan.chains) + s.playsByRank(plan.rest, t.singles, t.pairs, t.triples)
	controls := (held(plan.rest, 1) &^ t.singles).count() + (held(plan.rest, 2) &^ t.singles).count()
	cost = k[0]*int(plan.plays) + k[1]*losers - k[2]*controls - k[9]*held(left, 4).count() + k[10]*int(plan.chains) - k[12]*(held(plan.rest, 2)&^t.pairs).count()
	if play.IsPass() {
		if s.sameSide(p.turn, p.owner) {
			return cost + k[8], false
		}
		return cost + k[7], false
	}
	if s.keepsLead(p, play) {
		if losers <= 1 && !t.bombs {
			return 0, true
		}
		cost += k[3]
		if losers <= 1 {
			cost += k[13]
		}
	}
	if play.Type == engine.Bomb {
		cost += k[6]
	}
	return cost + k[4]*int(play.Rank) + k[5]*int(play.Size), false
}
