package bot

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// lead chooses among the legal leads, none of which empties the hand.
func (o *outlook) lead(plays []engine.Play) engine.Play {
	split := o.splitAfter(engine.Play{})
	ordinary := playsWhere(split, isOrdinary)
	if len(ordinary) == 0 {
		return split[0]
	}
	if o.runsOut(split) {
		if sure := slices.IndexFunc(split, func(play engine.Play) bool { return !o.mayBeBeaten(play) }); sure >= 0 {
			return split[sure]
		}
	}
	if feed := o.feed(plays, ordinary); !feed.IsPass() {
		return feed
	}

	safe := playsWhere(ordinary, func(play engine.Play) bool { return !o.letsOpponentOut(play) })
	switch {
	case len(safe) > 0:
		return lowestBy(safe, leadOrder)
	case len(ordinary) == 1:
		return split[1] // the weakest bomb, so that the risky play comes last
	case !o.opponentHolds(1, 1):
		return plays[0] // the lowest single, on which no pair goes out
	}
	return lowestBy(ordinary, highFirst)
}

// leadOrder puts low and long plays first: two more cards make up for one rank.
func leadOrder(play engine.Play) int { return 2*int(play.Rank) - int(play.Size) }

// feed returns the lead on which a partner is likeliest to go out, or a pass if
// there is none. Two last cards may not be a pair, so it breaks up no play for them.
func (o *outlook) feed(plays, split []engine.Play) engine.Play {
	if lowestSingle := plays[0]; o.feedsPartner(lowestSingle) {
		return lowestSingle
	}
	return lowestBy(playsWhere(split, func(play engine.Play) bool {
		return play.Rank < engine.Ace && o.feedsPartner(play)
	}), lowFirst)
}
