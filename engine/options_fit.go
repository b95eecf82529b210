package engine

// checkFit names an option that does not go with the game, or with another option.
func (r *Rules) checkFit() error {
	switch {
	case r.jokerKickers && r.decks != 1:
		return badOption("joker_kickers", "option_needs_one_deck")
	case r.shuttleWings > 0 && r.decks != 1:
		return badOption("shuttles", "option_needs_one_deck")
	case r.wild && r.decks != 1:
		return badOption("wild", "option_needs_one_deck")
	case r.distinctKickers && !r.singleKickers:
		return badOption("kickers", "distinct_needs_singles", "rules", r.name)
	case r.consecutiveKickers && r.decks != 2:
		return badOption("kickers", "consecutive_needs_two_decks")
	case r.bombLimit && r.decks != 2:
		return badOption("bomb_limit", "bomb_limit_needs_two_decks")
	case r.bombLimit && r.grab:
		return badOption("bomb_limit", "bomb_limit_needs_points")
	case r.wild && r.distinctKickers:
		return badOption("kickers", "wild_needs_default", "default", KickersStandard)
	case r.wild && r.jokerKickers:
		return badOption("joker_kickers", "wild_needs_default", "default", "false")
	case r.wild && r.shuttleWings > 0:
		return badOption("shuttles", "wild_needs_default", "default", ShuttlesNone)
	case r.wild && r.smallestDoublingBomb != 4:
		return badOption("smallest_doubling_bomb", "wild_needs_default", "default", "4")
	}
	for _, kind := range kindsWithKickers {
		if r.Bans(kind) && !r.hasKind(kind) {
			return badOption("banned", "banned_kind_absent", "kind", kind)
		}
	}
	return nil
}
