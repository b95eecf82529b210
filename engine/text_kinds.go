package engine

import "slices"

// applyKind reads the name of a play, at parts[at], with its cards. They may be written in
// full, as in KKKK炸, or short, as in 顺子3-7, 连对345 and K炸.
func (s *Selection) applyKind(parts []part, at int) error {
	kind := parts[at]
	word, clause := cardsBeside(parts, at)
	if len(clause) == 0 {
		return refuse(ErrBadCards, "word_without_cards", "given", kind.text)
	}
	if kind.shape.ranks > 1 && len(word) == 2 && word[1].afterDash && len(word[0].cards) == len(word[1].cards) &&
		isOneRank(word[0].cards) && isOneRank(word[1].cards) {
		if err := word[0].extendTo(word[1].cards); err != nil {
			return err
		}
		word[1].cards = nil
	}
	if ranksWith(cardsIn(clause), kind.shape.width).chainStarts(kind.shape.ranks) != 0 {
		return nil
	}
	for _, short := range [][]part{word, clause} {
		if !kind.shape.isShortFor(cardsIn(short)) {
			continue
		}
		for i := range short {
			short[i].cards = slices.Repeat(short[i].cards, kind.shape.width)
		}
		if kind.shape.ranks == 1 {
			s.needsOneDeck = refuse(ErrBadCards, "bomb_size_unclear", "rank", short[0].cards[0].rank)
		}
		return nil
	}
	return refuse(ErrBadCards, "not_that_kind", "given", kind.text)
}

// cardsBeside returns the cards that a play's name speaks of: those in the nearest word, and
// all up to another name or the kickers. They follow it, unless it ends a word or the text.
func cardsBeside(parts []part, at int) (word, clause []part) {
	first, end := at, at+1
	for first > 0 && parts[first-1].role == roleCards {
		first--
	}
	for end < len(parts) && parts[end].role == roleCards {
		end++
	}
	endsWord := !parts[at].startsWord && (end == at+1 || parts[at+1].startsWord)
	if first < at && (endsWord || end == at+1) {
		start := at - 1
		for start > first && !parts[start].startsWord {
			start--
		}
		return parts[start:at], parts[first:at]
	}
	stop := min(at+2, end)
	for stop < end && !parts[stop].startsWord {
		stop++
	}
	return parts[at+1 : stop], parts[at+1 : end]
}

// isShortFor reports whether the cards name each rank of such a play once.
func (s shape) isShortFor(cards []namedCard) bool {
	ranks := ranksWith(cards, 1)
	if s.kickers || ranks.len() != len(cards) || ranks&jokerRanks != 0 {
		return false
	}
	return s.ranks == 1 && len(cards) == 1 || s.ranks > 1 && len(cards) >= s.ranks && ranks.isChain()
}
