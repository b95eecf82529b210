package engine

import "slices"

// kindsWithKickers are the kinds that a house rule may ban. Each has its bit in Rules.banned.
var kindsWithKickers = [...]Kind{
	KindTripleSingle, KindTriplePair, KindAirplaneSingles, KindAirplanePairs,
	KindFourSingles, KindFourPairs, KindShuttleSingles, KindShuttlePairs,
}

// KindsWithKickers returns the kinds of play that the option Banned may name, in any game.
func KindsWithKickers() []Kind { return slices.Clone(kindsWithKickers[:]) }

// Bans reports whether a house rule forbids a kind of play.
func (r Rules) Bans(kind Kind) bool {
	if r.banned == 0 {
		return false
	}
	bit := slices.Index(kindsWithKickers[:], kind)
	return bit >= 0 && r.banned>>bit&1 == 1
}

func (r *Rules) bannedKinds() []Kind {
	kinds := []Kind{}
	for _, kind := range kindsWithKickers {
		if r.Bans(kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// withoutBanned removes the banned plays from plays[first:].
func (r *Rules) withoutBanned(plays []Play, first int) []Play {
	if r.banned == 0 {
		return plays
	}
	kept := slices.DeleteFunc(plays[first:], func(play Play) bool { return play.Type > Triples && r.Bans(play.Kind()) })
	return plays[:first+len(kept)]
}

func (r *Rules) ban(kinds []Kind) error {
	r.banned = 0
	for _, kind := range kinds {
		bit := slices.Index(kindsWithKickers[:], Kind(fold(string(kind))))
		if bit < 0 {
			var allowed []string
			for _, known := range kindsWithKickers {
				allowed = append(allowed, string(known))
			}
			return badOption("banned", "unknown_option_value", "allowed", allowed, "given", kind)
		}
		r.banned |= 1 << bit
	}
	return nil
}

// hasKind reports whether the game has a kind of play with kickers, banned or not.
func (r *Rules) hasKind(kind Kind) bool {
	switch kind {
	case KindTriplePair, KindAirplanePairs:
		return true
	case KindShuttleSingles, KindShuttlePairs:
		return r.shuttleWings > 0
	}
	return r.singleKickers
}
