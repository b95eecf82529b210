package replay

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// wildRank returns the rank that the deal gives, or nil.
func (d *draftDeal) wildRank(rules engine.Rules) (*engine.Rank, error) {
	if d.WildRank == nil {
		return nil, nil
	}
	rank := engine.BigJoker // which is refused as any number out of range is
	if *d.WildRank >= 0 && *d.WildRank < engine.NumRanks {
		rank = engine.Rank(*d.WildRank)
	}
	if _, err := rules.WithWildRank(rank); err != nil {
		return nil, blame("deal", err)
	}
	return &rank, nil
}

// reading returns what the move's cards are to be read as, or 0 if it does not say. Its
// as may be the whole reading, or only the ranks for which the wild cards stand.
func (m *draftMove) reading(rules engine.Rules, cards engine.CardSet) (engine.Counts, error) {
	if m.As.Len() == 0 {
		return m.Play.Reading(rules)
	}
	named, asErr := rules.FromPack(m.As.Selection)
	wilds, wildsErr := rules.FromPack(m.wilds)
	if err := cmp.Or(asErr, wildsErr); err != nil {
		return 0, err
	}
	as, spent := rules.Count(named), rules.Count(cards)
	if said := rules.Count(wilds); rules.WildsIn(said) < said.Len() {
		return 0, refuse("not_a_reading", "cards", said, "as", as)
	}
	if rank, known := rules.WildRank(); known && as.Len() == spent.Of(rank) {
		as += spent - engine.CountsOf(rank, spent.Of(rank))
	}
	return as, nil
}

// withWayToChoose shows how to name a reading, if err is that a play has several.
func (m *draftMove) withWayToChoose(err error) error {
	readings, isAmbiguous := errors.AsType[engine.Ambiguity](err)
	if !isAmbiguous {
		return err
	}
	form := fmt.Sprintf(`"as": "%s"`, readings[0])
	if m.written != "" {
		form = fmt.Sprintf("%s=%s", readings[0].Counts, readings[0])
	}
	return phrase.Of(err).Within("as_in", "form", form)
}
