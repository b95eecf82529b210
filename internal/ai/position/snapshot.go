package position

import (
	"cmp"
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Snapshot is what the seat to move sees of the card play, without the order of the moves.
type Snapshot struct {
	Rules          engine.Rules
	Seat, Landlord int
	Bid            int // 1 if it is 0
	// Hand is the cards still held. Kitty is empty if the seat has not seen it.
	Hand, Kitty engine.Selection
	// Shown is as in [Known].
	Shown engine.Selection
	// Played is one pile of all cards played, or one for each seat. It may leave Against out.
	Played    []engine.Selection
	CardsLeft []int
	// Against is the play to beat, made by AgainstSeat; empty on a lead.
	Against     engine.Selection
	AgainstAs   engine.Counts // its reading, where wild cards give it several
	AgainstSeat int
}

// View returns the seat's view of a legal game that leads to the snapshot. The moves before the
// play to beat are made up, so as to claim little about anybody's hand. Of the kitty it shows no
// more than is certain. An error matches one of the engine's kinds.
func (s *Snapshot) View() (engine.View, error) {
	if err := s.check(); err != nil {
		return engine.View{}, err
	}
	known, err := s.read()
	if err != nil {
		return engine.View{}, err
	}
	plays, found := known.past.order()
	if !found {
		return engine.View{}, phrase.Refuse(engine.ErrBadSetup, "no_such_order").At("played")
	}
	view, err := s.replay(known, plays)
	if err != nil {
		return view, err
	}
	view.Kitty = known.kittyIn(&view)
	return view, openHand(&view, s.Shown)
}

func (s *Snapshot) dealtTo(seat int) int {
	if seat == s.Landlord {
		return s.Rules.MaxHandSize()
	}
	return s.Rules.HandSize()
}

func (s *Snapshot) check() error {
	seats := s.Rules.Seats()
	inRange := func(field string, given, least, most int) error {
		if given < least || given > most {
			return phrase.Refuse(engine.ErrBadSetup, "out_of_range", "field", field, "least", least, "most", most, "given", given)
		}
		return nil
	}
	err := cmp.Or(inRange("seat", s.Seat, 0, seats-1), inRange("landlord", s.Landlord, 0, seats-1),
		inRange("against_seat", s.AgainstSeat, 0, seats-1), inRange("bid", cmp.Or(s.Bid, 1), 1, engine.MaxBid))
	switch {
	case err != nil:
		return err
	case len(s.CardsLeft) != seats:
		return phrase.Refuse(engine.ErrBadSetup, "one_for_each_seat", "field", "cards_left", "needs", seats, "has", len(s.CardsLeft))
	case len(s.Played) != 1 && len(s.Played) != seats:
		return phrase.Refuse(engine.ErrBadSetup, "one_for_each_seat", "field", "played_by", "needs", seats, "has", len(s.Played))
	case s.Against.Len() > 0 && s.AgainstSeat == s.Seat:
		return phrase.Refuse(engine.ErrBadSetup, "against_own_play").At("against_seat")
	}
	for seat, left := range s.CardsLeft {
		err = cmp.Or(err, inRange(fmt.Sprint("cards_left.", seat), left, 1, s.dealtTo(seat)))
	}
	if held := s.Rules.Settle(s.Hand).Len(); err == nil && held != s.CardsLeft[s.Seat] {
		return phrase.Refuse(engine.ErrBadSetup, "hand_not_as_counted", "needs", s.CardsLeft[s.Seat], "has", held).At("hand")
	}
	return err
}

// replay deals what the plays need, and makes them with the passes between.
func (s *Snapshot) replay(known *snapshotCards, plays []seatPlay) (engine.View, error) {
	rules, pool := s.Rules, s.Rules.Pack().Without(known.hand)
	deal := &engine.Deal{Hands: make([]engine.CardSet, rules.Seats()), Landlord: s.Landlord, Bid: cmp.Or(s.Bid, 1)}
	if rank, known := rules.WildRank(); known {
		deal.WildRank = &rank
	}
	cards := make([]engine.CardSet, len(plays))
	for i, made := range plays {
		cards[i] = rules.Take(pool, made.play.Counts)
		deal.Hands[made.seat], pool = deal.Hands[made.seat].Union(cards[i]), pool.Without(cards[i])
	}
	for seat, played := range deal.Hands {
		held := known.hand
		if seat != s.Seat {
			held = lowest(pool, s.CardsLeft[seat])
		}
		deal.Hands[seat], pool = played.Union(held), pool.Without(held)
	}
	deal.Kitty = lowest(deal.Hands[s.Landlord], rules.KittySize())
	deal.Hands[s.Landlord] = deal.Hands[s.Landlord].Without(deal.Kitty)

	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: deal})
	for next := 0; err == nil; {
		move := engine.Move{Seat: game.Turn(), Action: engine.ActionPass}
		switch playing := game.Phase() == engine.PhasePlaying; {
		case playing && next == len(plays) && move.Seat == s.Seat:
			return game.View(s.Seat), nil
		case playing && next < len(plays) && move.Seat == plays[next].seat:
			move.Action, move.Cards, move.Play = engine.ActionPlay, cards[next], plays[next].play
			next++
		}
		_, err = game.Apply(move)
	}
	return engine.View{}, err
}
