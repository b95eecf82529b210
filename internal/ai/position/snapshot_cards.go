package position

import (
	"errors"
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// snapshotCards is a snapshot whose cards fit the pack and the counts.
type snapshotCards struct {
	hand engine.CardSet
	past past
	// kittyHeld is the part of kitty that the landlord cannot have played.
	kitty, kittyHeld engine.Counts
}

func (s *Snapshot) read() (*snapshotCards, error) {
	rules, piles := s.Rules, append([]engine.Selection{s.Hand}, s.Played...)
	known := &snapshotCards{past: past{rules: rules, landlord: s.Landlord, last: seatPlay{seat: s.Seat}}}
	missing := 0
	for seat, left := range s.CardsLeft {
		known.past.sizes[seat] = s.dealtTo(seat) - left
		missing += known.past.sizes[seat]
	}
	gone := missing
	for _, pile := range s.Played {
		missing -= rules.Settle(pile).Len()
	}
	if missing != 0 && missing != rules.Settle(s.Against).Len() {
		return nil, phrase.Refuse(engine.ErrBadSetup, "played_count", "needs", gone, "has", gone-missing).At("played")
	} else if missing != 0 {
		piles = append(piles, s.Against)
	}
	sets, err := rules.SplitPack(piles...)
	if err != nil {
		return nil, phrase.Of(err).Within("in_hand_and_played").At("played")
	}
	known.hand = sets[0]
	if err := s.readPast(&known.past, sets[1:], rules.Settle(s.Against, piles...)); err != nil {
		return nil, err
	}
	return known, s.readKitty(known, rules.Settle(s.Kitty, piles...))
}

// readPast takes the play to beat out of the piles, unless the last pile is that play.
func (s *Snapshot) readPast(p *past, piles []engine.CardSet, against engine.Selection) error {
	rules, bySeat := s.Rules, len(s.Played) > 1
	for i, pile := range piles[:len(s.Played)] {
		if p.pool += rules.Count(pile); bySeat {
			p.piles[i] = rules.Count(pile)
		}
	}
	if against.Len() > 0 {
		cards, err := rules.FromPack(against)
		if err == nil {
			p.last.seat = s.AgainstSeat
			p.last.play, err = rules.Read(rules.Count(cards), s.AgainstAs, engine.Play{})
		}
		if errors.Is(err, engine.ErrAmbiguousPlay) {
			return phrase.Of(err).InField("against_as")
		} else if err != nil {
			return phrase.Of(err).InField("against")
		}
		ranks, isApart := p.last.play.Counts, len(piles) > len(s.Played)
		p.sizes[s.AgainstSeat] -= ranks.Len()
		switch {
		case p.sizes[s.AgainstSeat] < 0 || !isApart && (!p.pool.Contains(ranks) || bySeat && !p.piles[s.AgainstSeat].Contains(ranks)):
			return phrase.Refuse(engine.ErrBadSetup, "against_not_played", "seat", s.AgainstSeat, "cards", ranks).At("against")
		case !isApart && bySeat:
			p.piles[s.AgainstSeat] -= ranks
			fallthrough
		case !isApart:
			p.pool -= ranks
		}
	}
	if !bySeat {
		return nil
	}
	p.pool = 0
	for seat, pile := range p.piles {
		if pile.Len() != p.sizes[seat] {
			beside := s.dealtTo(seat) - s.CardsLeft[seat] - p.sizes[seat]
			return phrase.Refuse(engine.ErrBadSetup, "played_count", "needs", p.sizes[seat]+beside, "has", pile.Len()+beside).InField(fmt.Sprint("played_by.", seat))
		}
	}
	return nil
}

func (s *Snapshot) readKitty(known *snapshotCards, given engine.Selection) error {
	rules, p := s.Rules, &known.past
	kitty, err := rules.FromPack(given)
	if err != nil {
		return phrase.Of(err).InField("kitty")
	} else if !kitty.Empty() && kitty.Len() != rules.KittySize() {
		return phrase.Refuse(engine.ErrBadSetup, "kitty_size", "needs", rules.KittySize(), "has", kitty.Len()).At("kitty")
	}
	mayHavePlayed, mayHold := p.pool+p.piles[s.Landlord], rules.Count(known.hand)
	if p.sizes[s.Landlord] == 0 {
		mayHavePlayed = 0
	}
	if p.last.seat == s.Landlord {
		mayHavePlayed += p.last.play.Counts
	}
	if s.Seat != s.Landlord {
		mayHold = rules.PackCounts() - mayHold - p.pool - p.last.play.Counts
		for _, pile := range p.piles {
			mayHold -= pile
		}
	}
	known.kitty = rules.Count(kitty)
	known.kittyHeld = known.kitty - rules.Count(rules.Take(kitty, mayHavePlayed))
	if !mayHold.Contains(known.kittyHeld) || known.kittyHeld.Len() > s.CardsLeft[s.Landlord] {
		return phrase.Refuse(engine.ErrBadSetup, "kitty_not_landlords", "kitty", known.kitty).At("kitty")
	}
	return nil
}

// kittyIn returns the kitty's cards that the landlord must still hold, and those that the view has it play.
func (k *snapshotCards) kittyIn(view *engine.View) engine.CardSet {
	held := view.Unseen()
	if view.Seat == view.Landlord {
		held = view.Hand
	}
	return view.Rules.Take(held, k.kittyHeld).Union(view.Rules.Take(view.Seats[view.Landlord].Played, k.kitty-k.kittyHeld))
}
