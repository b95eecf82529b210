package engine

// wildLeads are the shapes that can be led in a wild game, by their cards for each rank of the body.
var wildLeads = [...]struct {
	kind        Type
	sizePerRank uint8
}{{Singles, 1}, {Pairs, 2}, {Triples, 3}, {TriplePairs, 5}, {TripleSingle, 4}, {FourKickers, 6}, {FourKickers, 8}}

// appendWildOrdinary is appendOrdinary for a hand that holds wild cards.
func (r *Rules) appendWildOrdinary(dst []Play, hand Counts, against Play) []Play {
	switch against.Type {
	case 0:
		return r.appendWildLeads(dst, hand, 1)
	case Bomb:
		return dst
	}
	starts := r.wildBodies(hand, bodyWidth[against.Type], int(against.Chain)) & ranksAbove(against.Rank)
	return r.appendWildShape(dst, hand, starts, against.Type, against.Chain, against.Size)
}

// appendWildLeads appends the leads, other than bombs, of at least fewest cards.
func (r *Rules) appendWildLeads(dst []Play, hand Counts, fewest uint8) []Play {
	most := uint8(min(hand.Len(), r.MaxHandSize()))
	for _, shape := range wildLeads {
		for chain := uint8(1); chain*shape.sizePerRank <= most; chain = max(chain+1, uint8(shortestChain[shape.kind])) {
			starts := r.wildBodies(hand, bodyWidth[shape.kind], int(chain))
			if size := chain * shape.sizePerRank; size >= fewest {
				dst = r.appendWildShape(dst, hand, starts, shape.kind, chain, size)
			}
			if starts == 0 || shape.kind == FourKickers {
				break
			}
		}
	}
	return dst
}

// wildBodies returns each rank from which the hand can make a body of chain ranks, width cards each.
func (r *Rules) wildBodies(hand Counts, width, chain int) (starts rankSet) {
	naturals, wilds := r.naturals(hand), hand.Of(r.wildRank())
	if chain == 1 {
		return hand.atLeast(width) | naturals.atLeast(max(1, width-wilds))&^jokerRanks
	}
	for body := run(Three, chain); body&^chainRanks == 0; body <<= 4 {
		if body.times(width).beyond(naturals).Len() <= wilds {
			starts |= body.onlyLowest()
		}
	}
	return starts
}

// appendWildShape is appendShape with wild cards. It lists readings with any kickers that
// the hand could attach one by one, and keeps those for which its wild cards are enough.
func (r *Rules) appendWildShape(dst []Play, hand Counts, starts rankSet, kind Type, chain, size uint8) []Play {
	naturals, wilds, kickers := r.naturals(hand), hand.Of(r.wildRank()), hand
	if (Play{Type: kind, Size: size}).attachesPairs() {
		kickers += (naturals.exactly(1) &^ jokerRanks).times(1)
	}
	kept := len(dst)
	dst = r.appendShape(dst, kickers, starts, kind, chain, size)
	for i := kept; i < len(dst); i++ {
		if dst[i].Counts.beyond(naturals).Len() <= wilds {
			dst[kept] = dst[i]
			r.makeFrom(&dst[kept], naturals)
			kept++
		}
	}
	return dst[:kept]
}

// appendGradedBombs is appendBombs for a wild game.
func (r *Rules) appendGradedBombs(dst []Play, hand Counts, against Play) []Play {
	naturals := r.naturals(hand)
	fours, hardFours := hand.atLeast(4), naturals.atLeast(4)
	for _, ranks := range [...]rankSet{r.wildBodies(hand, 4, 1) &^ fours, hardFours, fours &^ hardFours} {
		for ; ranks != 0; ranks = ranks.dropLowest() {
			bomb := Play{Counts: ranks.onlyLowest().times(4), Type: Bomb, Rank: ranks.lowest(), Chain: 1, Size: 4}
			if r.makeFrom(&bomb, naturals); bomb.Beats(against) {
				dst = append(dst, bomb)
			}
		}
	}
	if r.holdsRocket(hand) && !against.IsRocket() {
		dst = append(dst, r.Rocket())
	}
	return dst
}

// AppendEverySpending is [Rules.AppendPlays], followed by the same readings with more wild
// cards than they need. Such a play can be the only one that wins, since a wild card
// that is left alone is no more than its own rank.
func (r Rules) AppendEverySpending(dst []Play, hand Counts, against Play) []Play {
	first, wilds := len(dst), r.WildsIn(hand)
	dst = r.AppendPlays(dst, hand, against)
	if wilds == 0 {
		return dst
	}
	for _, play := range dst[first:] {
		if spare := wilds - r.WildsIn(play.Counts); spare > 0 {
			naturals := r.naturals(play.Counts)
			play.Counts, play.wild = play.Reading(), wildUse{}
			dst = r.appendDearer(dst, &play, against, naturals, naturals-r.irreplaceable(play), spare)
		}
	}
	return dst
}

// appendDearer appends a reading with each choice of up to spare of its replaceable cards
// given over to wild cards. They are chosen in ascending order, so that each choice comes once.
func (r *Rules) appendDearer(dst []Play, reading *Play, against Play, naturals, replaceable Counts, spare int) []Play {
	for ranks := replaceable.atLeast(1); ranks != 0 && spare > 0; ranks = ranks.dropLowest() {
		card, play := Counts(ranks.onlyLowest()), *reading
		if r.makeFrom(&play, naturals-card); play.Beats(against) {
			dst = r.appendDearer(append(dst, play), reading, against, naturals-card, replaceable&^(card-1)-card, spare-1)
		}
	}
	return dst
}
