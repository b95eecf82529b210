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

// cardsAndReading returns what leaves the hand, and what it is to be read as, or 0 if the move does not
// say. Its as may be the whole reading, or only the ranks for which the wild cards stand.
func (m *draftMove) cardsAndReading(rules engine.Rules, hand engine.CardSet) (cards engine.CardSet, as engine.Counts, err error) {
	as, asErr := ranksOf(rules, m.As.Selection)
	wilds, wildsErr := ranksOf(rules, valueOr(m.wilds, engine.Selection{}))
	if err := cmp.Or(asErr, wildsErr); err != nil {
		return cards, 0, err
	}
	if rules.WildsIn(wilds) < wilds.Len() {
		return cards, 0, refuse("not_a_reading", "cards", wilds, "as", as)
	}
	if as.Len() == 1 && wilds.Len() > 1 { // as in TT当9
		as *= engine.Counts(wilds.Len())
	}
	if cards, err = rules.FromHand(hand, m.spent(rules, as)); err != nil {
		return cards, 0, err
	}
	rank, isWild := rules.WildRank()
	spent := rules.Count(cards)
	switch spentWilds := rules.WildsIn(spent); {
	case m.bomb != nil:
		as, err = bombOf(rules, spent, *m.bomb)
	case as == 0:
		as, err = m.Play.Reading(rules)
	case isWild && spentWilds > 0 && (as.Len() == spentWilds || as.Len() == 1): // one rank may be that of them all
		as = spent - engine.CountsOf(rank, spentWilds) + as*engine.Counts(spentWilds/as.Len())
	}
	return cards, as, err
}

// spent returns the move's cards. Where those are its reading, as in 34567(T当3), it puts the wild ones back.
func (m *draftMove) spent(rules engine.Rules, standIns engine.Counts) engine.Selection {
	rank, isWild := rules.WildRank()
	reading, err := ranksOf(rules, m.Cards.Selection)
	if err != nil || !isWild || m.wilds == nil || !m.Cards.ByRank() || reading.Of(rank) > 0 || !reading.Contains(standIns) {
		return m.Cards.Selection
	}
	cards, _ := engine.ParseCards((reading - standIns + engine.CountsOf(rank, standIns.Len())).String())
	return cards
}

// bombOf returns the reading of cards as a bomb of the grade, or of any if that is "".
func bombOf(rules engine.Rules, cards engine.Counts, grade engine.BombGrade) (engine.Counts, error) {
	for _, play := range rules.Readings(cards) {
		switch {
		case play.Type != engine.Bomb:
		case grade != "" && grade != play.Grade():
			return 0, refuse("wrong_grade", "cards", cards, "grade", play.Grade(), "given", grade)
		default:
			return play.Reading(), nil
		}
	}
	return 0, refuse("not_a_bomb", "cards", cards)
}

func ranksOf(rules engine.Rules, named engine.Selection) (engine.Counts, error) {
	cards, err := rules.FromPack(named)
	return rules.Count(cards), err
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
