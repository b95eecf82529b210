package engine

import "slices"

// Ambiguity is the readings among which a player must choose. It is inside a refusal
// that matches [ErrAmbiguousPlay]; get it with [errors.As].
type Ambiguity []Play

func (a Ambiguity) Error() string { return ErrAmbiguousPlay.Error() }
func (a Ambiguity) Unwrap() error { return ErrAmbiguousPlay }

// Readings returns every play that is made of exactly these cards, bombs last. Without
// wild cards there is one at most.
func (r Rules) Readings(cards Counts) []Play {
	if !r.PackCounts().Contains(cards) {
		return nil
	}
	return r.withoutBanned(r.readings(cards), 0)
}

// readings includes the kinds that are banned.
func (r *Rules) readings(cards Counts) (plays []Play) {
	if r.WildsIn(cards) == 0 {
		if play := r.readNaturals(cards); !play.IsPass() {
			plays = append(plays, play)
		}
		return plays
	}
	size := uint8(cards.Len())
	plays = r.appendGradedBombs(r.appendWildLeads(nil, cards, size), cards, Play{})
	return slices.DeleteFunc(plays, func(play Play) bool { return play.Size != size })
}

// readNaturals reads cards of which none is wild.
func (r *Rules) readNaturals(cards Counts) Play {
	play := r.read(cards)
	if r.wildCards != 0 {
		r.makeFrom(&play, cards)
	}
	return play
}

// Read returns the play that cards make on against, which is the zero Play on a lead. as names
// its reading, and may be 0 if only one reading is legal. It fails as [Rules.Classify] does,
// or with [ErrDoesNotBeat].
func (r Rules) Read(cards, as Counts, against Play) (play Play, err error) {
	switch {
	case !r.PackCounts().Contains(cards):
		return Play{}, refuse(ErrBadCards, "cards_not_in_pack", "rules", r.name, "cards", cards)
	case as != 0 && cards != 0 && (as != cards || r.WildsIn(cards) > 0):
		play, err = r.readAs(cards, as)
	case r.WildsIn(cards) > 0:
		play, err = r.chooseReading(cards, against)
	default:
		if play = r.readNaturals(cards); play.IsPass() {
			err = r.whyNoPlay(cards)
		}
	}
	if err != nil {
		return Play{}, err
	}
	if r.Bans(play.Kind()) {
		return Play{}, noPlay("kind_banned", "kind", play.Kind())
	}
	if err := play.CheckBeats(against); err != nil {
		return Play{}, err
	}
	return play, nil
}

func (r *Rules) readAs(cards, as Counts) (Play, error) {
	naturals := r.naturals(cards)
	switch {
	case r.wildCards == 0:
		return Play{}, noPlay("not_a_reading", "cards", cards, "as", as)
	case naturals == cards:
		return Play{}, noPlay("holds_no_wild", "cards", cards, "as", as, "wild_rank", r.wildRank())
	case as.Len() != cards.Len():
		return Play{}, noPlay("reading_size", "cards", cards, "as", as, "needs", cards.Len())
	case !as.Contains(naturals) || !r.PackCounts().Contains(as):
		return Play{}, noPlay("not_a_reading", "cards", cards, "as", as)
	case (as-naturals).atLeast(1)&jokerRanks != 0:
		return Play{}, noPlay("wild_as_joker")
	}
	reading := r.read(as)
	if reading.IsPass() {
		return Play{}, r.whyNoPlay(as)
	}
	switch lacking := r.irreplaceable(reading).beyond(naturals); {
	case lacking == 0:
		r.makeFrom(&reading, naturals)
		return reading, nil
	case reading.Kickers().Contains(lacking) && !reading.attachesPairs():
		return Play{}, noPlay("wild_kicker_keeps_rank", "wild_rank", r.wildRank())
	}
	return Play{}, noPlay("wilds_alone_keep_rank", "wild_rank", r.wildRank())
}

// chooseReading returns the one reading that is legal. If none is, it returns the
// nearest, whose refusal says the most.
func (r *Rules) chooseReading(cards Counts, against Play) (Play, error) {
	var nearest Play
	var legal Ambiguity
	var texts []string
	for _, play := range r.readings(cards) {
		if play.Beats(against) && !r.Bans(play.Kind()) {
			legal, texts = append(legal, play), append(texts, play.String())
		}
		if nearest.IsPass() || play.hasShapeOf(against) {
			nearest = play
		}
	}
	switch {
	case len(legal) == 1:
		return legal[0], nil
	case len(legal) > 1:
		return Play{}, refuse(legal, "ambiguous_play", "cards", cards, "readings", texts)
	case !nearest.IsPass():
		return nearest, nil
	case cards.Len() == 2:
		return Play{}, noPlay("wild_as_joker") // with any other card it makes a pair
	case cards.Len() > r.MaxHandSize():
		return Play{}, r.whyNoPlay(cards)
	}
	return Play{}, noPlay("no_reading", "cards", cards, "wild_rank", r.wildRank())
}
