package engine

// isShuttle reports whether cards are fours in a row, alone or with their kickers.
func (r *Rules) isShuttle(cards Counts, fours rankSet) bool {
	if r.shuttleWings == 0 || fours.len() < shortestChain[Shuttle] || !fours.isChain() {
		return false
	}
	kickers := cards - fours.times(4)
	ranks := kickers.atLeast(1)
	return kickers == 0 || ranks.len() == int(r.shuttleWings)*fours.len() &&
		(kickers == ranks.times(2) || kickers == ranks.times(1) && r.allowsSingles(kickers, fours))
}

func (r *Rules) appendShuttleLeads(dst []Play, hand Counts) []Play {
	for kickerWidth := range uint8(3) {
		dst = r.appendAllLengths(dst, hand, Shuttle, 4+kickerWidth*r.shuttleWings)
	}
	return dst
}

// appendWinged appends a shuttle's body with each choice of the kickers that its size asks for.
func (r *Rules) appendWinged(dst []Play, play *Play, hand Counts, body rankSet) []Play {
	switch count := int(r.shuttleWings * play.Chain); int(play.Size - 4*play.Chain) {
	case 0:
		return play.appendAs(dst, play.Counts)
	case count:
		return r.appendWithSingles(dst, play, (hand.atLeast(1) &^ body).times(1), body, 0, count)
	default:
		return appendPairChoices(dst, play, play.Counts, hand.atLeast(2)&^body, count)
	}
}

func (r *Rules) whyNoShuttle(cards Counts, fours rankSet) error {
	if !fours.isChain() {
		return whyNoChain(fours, Shuttle)
	}
	kickers, count := cards-fours.times(4), int(r.shuttleWings)*fours.len()
	if kickers.Len() == count && kickers.atLeast(2) == 0 {
		return r.whyNoSingles(kickers)
	}
	return noPlay("shuttle_kickers", "fours", fours.len(), "needs", count, "cards", kickers)
}
