package engine

// AppendPlays appends to dst each distinct play in hand that beats against, or
// every play in it if against is the zero Play. Bombs come last, weakest first.
// With wild cards each reading comes once, and spends as few of them as it can.
// It adds no pass, and allocates only if dst lacks room.
func (r Rules) AppendPlays(dst []Play, hand Counts, against Play) []Play {
	if r.altersPlays() {
		return r.appendAltered(dst, hand, against, true)
	}
	return r.appendBombs(r.appendOrdinary(dst, hand, against), hand, against)
}

// altersPlays reports whether there are wild cards or bans, which the plain games must not pay for.
func (r *Rules) altersPlays() bool { return r.wildCards|r.banned != 0 }

func (r *Rules) appendAltered(dst []Play, hand Counts, against Play, bombs bool) []Play {
	first := len(dst)
	if r.WildsIn(hand) > 0 {
		dst = r.appendWildOrdinary(dst, hand, against)
	} else {
		dst = r.appendOrdinary(dst, hand, against)
	}
	switch dst = r.withoutBanned(dst, first); {
	case !bombs:
		return dst
	case r.wildCards != 0:
		return r.appendGradedBombs(dst, hand, against)
	}
	return r.appendBombs(dst, hand, against)
}

// appendOrdinary appends the plays that are not bombs.
func (r *Rules) appendOrdinary(dst []Play, hand Counts, against Play) []Play {
	switch against.Type {
	case 0:
		return r.appendLeads(dst, hand)
	case Bomb:
		return dst
	}
	width := bodyWidth[against.Type]
	starts := hand.atLeast(width).chainStarts(int(against.Chain)) & ranksAbove(against.Rank)
	if starts == 0 {
		return dst
	}
	return r.appendShape(dst, hand, starts, against.Type, against.Chain, against.Size)
}

// bodyWidth is the number of cards of each rank in the body of each type.
var bodyWidth = [...]int{Singles: 1, Pairs: 2, Triples: 3, TriplePairs: 3, TripleSingle: 3, FourKickers: 4, Shuttle: 4}

func (r *Rules) appendLeads(dst []Play, hand Counts) []Play {
	dst = r.appendAllLengths(dst, hand, Singles, 1)
	if hand.atLeast(2) == 0 {
		return dst
	}
	dst = r.appendAllLengths(dst, hand, Pairs, 2)
	if hand.atLeast(3) == 0 {
		return dst
	}
	dst = r.appendAllLengths(dst, hand, Triples, 3)
	dst = r.appendAllLengths(dst, hand, TriplePairs, 5)
	if r.singleKickers {
		dst = r.appendAllLengths(dst, hand, TripleSingle, 4)
		dst = r.appendShape(dst, hand, hand.atLeast(4), FourKickers, 1, 6)
		dst = r.appendShape(dst, hand, hand.atLeast(4), FourKickers, 1, 8)
	}
	if r.shuttleWings > 0 {
		dst = r.appendShuttleLeads(dst, hand)
	}
	return dst
}

// appendAllLengths appends the plays of one type, which has sizePerRank cards
// for each rank of its body.
func (r *Rules) appendAllLengths(dst []Play, hand Counts, kind Type, sizePerRank uint8) []Play {
	ranks := hand.atLeast(bodyWidth[kind])
	if kind != Shuttle { // one four is a bomb
		dst = r.appendShape(dst, hand, ranks, kind, 1, sizePerRank)
	}
	chain := uint8(shortestChain[kind])
	for starts := ranks.chainStarts(int(chain)); starts != 0 && chain*sizePerRank <= r.handSize+r.kittySize; chain++ {
		dst = r.appendShape(dst, hand, starts, kind, chain, chain*sizePerRank)
		starts &= starts >> 4
	}
	return dst
}

// appendShape appends the plays of one type, chain and size whose body begins
// at one of starts.
func (r *Rules) appendShape(dst []Play, hand Counts, starts rankSet, kind Type, chain, size uint8) []Play {
	width := bodyWidth[kind]
	lowestBody := run(0, int(chain))
	if kind <= Triples {
		for ; starts != 0; starts = starts.dropLowest() {
			dst = appendPlay(dst, (lowestBody * starts.onlyLowest()).times(width), kind, starts.lowest(), chain, size)
		}
		return dst
	}
	attached := int(size) - width*int(chain)
	for ; starts != 0; starts = starts.dropLowest() {
		body := lowestBody * starts.onlyLowest()
		play := Play{Counts: body.times(width), Type: kind, Rank: starts.lowest(), Chain: chain, Size: size}
		switch {
		case play.attachesPairs():
			dst = r.appendWithPairs(dst, &play, hand.atLeast(2)&^body, attached/2)
		case kind == Shuttle:
			dst = r.appendWinged(dst, &play, hand, body)
		default:
			dst = r.appendWithSingles(dst, &play, hand&^body.times(15), body, 0, attached)
		}
	}
	return dst
}

// appendWithPairs appends play with each choice of count pairs attached.
func (r *Rules) appendWithPairs(dst []Play, play *Play, pairs rankSet, count int) []Play {
	if !r.consecutiveKickers {
		return appendPairChoices(dst, play, play.Counts, pairs, count)
	}
	for starts := pairs.chainStarts(count); starts != 0; starts = starts.dropLowest() {
		dst = play.appendAs(dst, play.Counts+run(starts.lowest(), count).times(2))
	}
	return dst
}

func appendPairChoices(dst []Play, play *Play, cards Counts, pairs rankSet, count int) []Play {
	for ; pairs != 0; pairs = pairs.dropLowest() {
		withPair := cards + pairs.onlyLowest().times(2)
		if count == 1 {
			dst = play.appendAs(dst, withPair)
		} else {
			dst = appendPairChoices(dst, play, withPair, pairs.dropLowest(), count-1)
		}
	}
	return dst
}

// appendWithSingles appends play with the chosen kickers and each allowed
// choice of count more from spare. Kickers are chosen in ascending order, so
// that each set comes once.
func (r *Rules) appendWithSingles(dst []Play, play *Play, spare Counts, body rankSet, chosen Counts, count int) []Play {
	for ranks := spare.atLeast(1); ranks != 0; ranks = ranks.dropLowest() {
		kicker := Counts(ranks.onlyLowest())
		if count > 1 {
			dst = r.appendWithSingles(dst, play, spare&^(kicker-1)-kicker, body, chosen+kicker, count-1)
		} else if chosen == 0 || r.allowsSingles(chosen+kicker, body) {
			dst = play.appendAs(dst, play.Counts+chosen+kicker)
		}
	}
	return dst
}

func (r *Rules) appendBombs(dst []Play, hand Counts, against Play) []Play {
	if against.IsRocket() {
		return dst
	}
	size, ranks := uint8(4), hand.atLeast(4)
	if against.Type == Bomb {
		size = against.Size
		ranks = hand.atLeast(int(size)) & ranksAbove(against.Rank)
	}
	for {
		for ; ranks != 0; ranks = ranks.dropLowest() {
			dst = appendPlay(dst, ranks.onlyLowest().times(int(size)), Bomb, ranks.lowest(), 1, size)
		}
		if size++; size > 8 {
			break
		}
		if ranks = hand.atLeast(int(size)); ranks == 0 {
			break
		}
	}
	if r.holdsRocket(hand) {
		dst = append(dst, r.Rocket())
	}
	return dst
}

// holdsBomb spares most turns of a search the call of appendBombs.
func (r *Rules) holdsBomb(hand Counts) bool { return hand.atLeast(4) != 0 || r.holdsRocket(hand) }

func (r *Rules) holdsRocket(hand Counts) bool {
	return hand&jokerRanks.times(15) == jokerRanks.times(int(r.decks))
}

func (p *Play) appendAs(dst []Play, cards Counts) []Play {
	return appendPlay(dst, cards, p.Type, p.Rank, p.Chain, p.Size)
}

// appendPlay sets the fields in place. Appending a literal would build it on
// the stack and copy it, which stalls the processor on every play.
func appendPlay(dst []Play, cards Counts, kind Type, rank Rank, chain, size uint8) []Play {
	dst = append(dst, Play{})
	play := &dst[len(dst)-1]
	play.Counts, play.Type, play.Rank, play.Chain, play.Size = cards, kind, rank, chain, size
	return dst
}
