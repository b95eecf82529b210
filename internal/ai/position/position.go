// Package position turns what one player knows of a game at any table into
// that seat's [engine.View].
package position

import (
	"cmp"
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Known is what one seat knows of a game.
type Known struct {
	// Rules have the wild rank, if there is one and the bidding has ended.
	Rules engine.Rules
	Seat  int
	// Hand is the seat's cards as dealt. The landlord's may include the kitty.
	Hand engine.Selection
	// Kitty is empty if the seat has not seen it.
	Kitty engine.Selection
	// Shown is what the landlord still holds, if a farmer has been shown it.
	Shown engine.Selection
	// Landlord, if set, took the kitty at Bid (1 if that is 0), and Moves have no
	// bidding.
	Landlord *int
	Bid      int
	// FirstBidder counts only if the first move does not name its seat.
	FirstBidder int
	// Moves are all the moves so far, passes too.
	Moves []Move
}

// Move is one turn as a player saw it.
type Move struct {
	Seat   *int // nil for whichever seat is to move
	Action engine.Action
	Bid    int
	Cards  engine.Selection
	As     engine.Counts // as in engine.Move
}

// View returns the seat's view after the moves. The other seats' plays keep
// their ranks, though not always their suits. An error matches one of the
// engine's kinds, and names the move at fault, counted from 0.
func View(known Known) (engine.View, error) {
	if err := known.check(); err != nil {
		return engine.View{}, err
	}
	table := newTable(known)
	if err := table.findLandlord(); err != nil {
		return engine.View{}, err
	}
	table.settle()
	if err := table.dealOwnCards(); err != nil {
		return engine.View{}, err
	}
	// An illegal move is reported before a later one's impossible cards.
	possible, impossible := table.dealPlayedCards()
	game, err := engine.NewGame(engine.Setup{Rules: known.Rules, Deal: table.dealTheRest()})
	if err != nil {
		return engine.View{}, err
	}
	for seq := table.first; seq < possible; seq++ {
		if err := table.apply(game, seq); err != nil {
			return engine.View{}, err
		}
	}
	if impossible != nil {
		move := known.Moves[possible]
		return engine.View{}, InMove(possible, cmp.Or(game.CheckTurn(move.seatIn(game)), impossible))
	}
	view := game.View(known.Seat)
	if known.Kitty.Len() == 0 {
		view.Kitty = engine.CardSet{} // it was made up
	}
	return view, openHand(&view, known.Shown)
}

func (k *Known) check() error {
	last, kitty := k.Rules.Seats()-1, k.Rules.Settle(k.Kitty).Len()
	switch {
	case k.Seat < 0 || k.Seat > last:
		return phrase.Refuse(engine.ErrBadSetup, "out_of_range", "field", "seat", "least", 0, "most", last, "given", k.Seat)
	case k.Landlord == nil && k.Bid != 0:
		return phrase.Refuse(engine.ErrBadSetup, "bid_without_landlord").At("bid")
	case kitty != 0 && kitty != k.Rules.KittySize():
		return phrase.Refuse(engine.ErrBadSetup, "kitty_size", "needs", k.Rules.KittySize(), "has", kitty).At("kitty")
	}
	return nil
}

// findLandlord follows the bidding, the doubling and a show on any deal, since they do not
// depend on the cards.
func (t *table) findLandlord() error {
	deal := t.Rules.Shuffle("any", nil, 0)
	deal.FirstBidder, deal.Landlord, deal.Bid = t.deal.FirstBidder, t.deal.Landlord, t.deal.Bid
	game, err := engine.NewGame(engine.Setup{Rules: t.Rules, Deal: &deal})
	for t.firstPlay = t.first; err == nil && t.firstPlay < len(t.Moves); t.firstPlay++ {
		if game.Phase() == engine.PhasePlaying && t.Moves[t.firstPlay].Action != engine.ActionShow {
			break
		}
		err = t.apply(game, t.firstPlay)
	}
	if err != nil {
		return err
	}
	t.landlord, t.deal.WildRank = game.View(engine.NoSeat).Landlord, deal.WildRank
	if rank, told := t.Rules.WildRank(); told {
		t.deal.WildRank = &rank
	} else if t.Rules.Wild() && t.landlord != engine.NoSeat {
		return phrase.Refuse(engine.ErrBadSetup, "missing", "field", "wild_rank")
	}
	return nil
}

func (t *table) apply(game *engine.Game, seq int) error {
	given := t.Moves[seq]
	move := engine.Move{Seat: given.seatIn(game), Action: given.Action, Bid: given.Bid, As: given.As}
	err := game.CheckTurn(move.Seat)
	switch {
	case err != nil:
	case move.Action != engine.ActionPlay:
		move.Cards, err = t.Rules.FromPack(given.Cards)
	case game.Phase() == engine.PhaseBidding:
		err = phrase.Refuse(engine.ErrWrongPhase, "bidding_not_ended")
	case game.Phase() != engine.PhasePlaying:
	case move.Seat == t.Seat:
		move.Cards, err = t.Rules.FromHand(game.Hand(move.Seat), given.Cards)
	default:
		move.Cards = t.played[seq]
	}
	if err == nil {
		_, err = game.Apply(move)
	}
	return InMove(seq, err)
}

func (m Move) seatIn(game *engine.Game) int {
	if m.Seat == nil {
		return game.Turn()
	}
	return *m.Seat
}

// InMove blames a refusal, if there is one, on one of a position's moves.
func InMove(seq int, err error) error {
	if err == nil {
		return nil
	}
	return phrase.Of(err).Within("in_move", "seq", seq).At(fmt.Sprint("moves.", seq))
}
