package outside

import (
	"errors"
	"fmt"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// view works out what the seat knows from what it was told. Seats keep Botzone's numbers.
func (s Server) view(told *envelope) (*engine.View, error) {
	first := told.Requests[0]
	games := engine.Games()
	game := slices.IndexFunc(games, func(rules engine.Rules) bool {
		return len(first.Own) == rules.HandSize() || len(first.Own) == rules.MaxHandSize()
	})
	if game < 0 {
		return nil, fmt.Errorf(`the first request's "own" has %d cards, which is no hand`, len(first.Own))
	}
	protocol := Game1
	if first.Bid != nil || first.Pos != nil {
		protocol = Game2
	}
	rules, err := s.Rules(games[game], protocol)
	if err == nil {
		// The protocol has no other bidding, and no doubles.
		rules, err = rules.With(engine.Options{Bidding: engine.BiddingPoints, Doubling: new(false)})
	}
	switch {
	case err != nil:
		return nil, err
	case rules.Name() != games[game].Name():
		return nil, fmt.Errorf("a hand of %d cards is not of the %s game", len(first.Own), rules.Name())
	case first.Bid == nil:
		return playingView(rules, told)
	case len(told.Requests) == 1:
		return biddingView(rules, first)
	}
	view, err := playingView(rules, &envelope{Requests: told.Requests[1:], Responses: told.Responses[1:]})
	if err == nil && *rules.Options().BombLimit && view.Seat != view.Landlord {
		var bid int
		bid, err = readBid(told.Responses[0])
		view.Seats[view.Seat].BombLimit = max(bid, 1)
	}
	return view, err
}

func biddingView(rules engine.Rules, asked request) (*engine.View, error) {
	seat := len(asked.Bid)
	if seat >= rules.Seats() {
		return nil, fmt.Errorf(`"bid" has %d bids, so nobody is left to speak`, seat)
	}
	own, err := rules.FromPack(engine.Indices(asked.Own...))
	if err != nil {
		return nil, fmt.Errorf(`"own": %w`, err)
	}
	deal := engine.Deal{Hands: make([]engine.CardSet, rules.Seats())}
	deal.Hands[seat] = own
	moves := make([]engine.Move, seat)
	for i, bid := range asked.Bid {
		moves[i] = engine.Move{Seat: i, Action: engine.ActionBid, Bid: bid}
		if bid == 0 {
			moves[i].Action = engine.ActionPass
		}
	}
	view, err := replay(rules, deal, moves, seat)
	if err == nil && view.Phase != engine.PhaseBidding {
		return nil, errors.New("the bidding is over")
	}
	return view, err
}

func playingView(rules engine.Rules, told *envelope) (*engine.View, error) {
	first, seats := told.Requests[0], rules.Seats()
	turns, before, err := turnsOf(rules, told)
	if err != nil {
		return nil, err
	}
	seat, deal := before, engine.Deal{Hands: make([]engine.CardSet, seats), Bid: 1}
	if first.Pos != nil {
		if first.Landlord == nil || first.FinalBid == nil {
			return nil, errors.New(`a request with "pos" needs "landlord" and "finalbid"`)
		}
		seat, deal.Landlord, deal.Bid = *first.Pos, *first.Landlord, max(*first.FinalBid, 1)
		if deal.Landlord < 0 || deal.Landlord >= seats || seat != (deal.Landlord+before)%seats {
			return nil, fmt.Errorf(`"history" does not fit seat %d, when the landlord is seat %d`, seat, deal.Landlord)
		}
	}
	if deal.Kitty, err = rules.FromPack(engine.Indices(first.PublicCard...)); err != nil {
		return nil, fmt.Errorf(`"publiccard": %w`, err)
	}
	own, err := rules.FromPack(engine.Indices(first.Own...))
	switch {
	case err != nil:
		return nil, fmt.Errorf(`"own": %w`, err)
	case own.Without(deal.Kitty).Len() != rules.HandSize():
		return nil, fmt.Errorf(`"own" must have %d cards besides "publiccard", not %d`, rules.HandSize(), own.Without(deal.Kitty).Len())
	case deal.Kitty.Len() != rules.KittySize() && (seat == deal.Landlord || !deal.Kitty.Empty()):
		return nil, fmt.Errorf(`"publiccard" must have %d cards, not %d`, rules.KittySize(), deal.Kitty.Len())
	}
	deal.Hands[seat] = own.Without(deal.Kitty)

	moves, placed := make([]engine.Move, len(turns)), own.Union(deal.Kitty)
	for i, cards := range turns {
		mover := (deal.Landlord + i) % seats
		moves[i] = engine.Move{Seat: mover, Action: engine.ActionPlay, Cards: cards}
		if cards.Empty() {
			moves[i].Action = engine.ActionPass
		}
		if mover != seat {
			deal.Hands[mover], placed = deal.Hands[mover].Union(cards.Without(placed)), placed.Union(cards)
		}
	}
	view, err := replay(rules, deal, moves, seat)
	if err == nil && deal.Kitty.Empty() {
		view.Kitty = engine.CardSet{} // it was made up
	}
	return view, err
}

// turnsOf lists every turn from the landlord's first, and says how many came before the seat's first.
func turnsOf(rules engine.Rules, told *envelope) (turns []engine.CardSet, before int, err error) {
	for i, asked := range told.Requests {
		if len(asked.History) != rules.Seats()-1 {
			return nil, 0, fmt.Errorf(`a request's "history" must have %d turns, not %d`, rules.Seats()-1, len(asked.History))
		}
		listed := slices.Clip(asked.History)
		if i == 0 {
			for len(listed) > 0 && len(listed[0]) == 0 {
				listed = listed[1:]
			}
			before = len(listed)
		}
		if i < len(told.Responses) {
			own, err := readCards(told.Responses[i])
			if err != nil {
				return nil, 0, fmt.Errorf(`"responses": %w`, err)
			}
			listed = append(listed, own)
		}
		for _, indices := range listed {
			cards, err := rules.FromPack(engine.Indices(indices...))
			if err != nil {
				return nil, 0, fmt.Errorf("turn %d: %w", len(turns), err)
			}
			turns = append(turns, cards)
		}
	}
	return turns, before, nil
}

// replay makes the moves on a deal whose unknown cards lie anywhere, which the view hides again.
func replay(rules engine.Rules, deal engine.Deal, moves []engine.Move, seat int) (*engine.View, error) {
	free := rules.Pack().Without(deal.Kitty)
	for _, hand := range deal.Hands {
		free = free.Without(hand)
	}
	for i, hand := range deal.Hands {
		for card := range free.All() {
			if hand.Len() < rules.HandSize() {
				hand, free = hand.With(card), free.Without(engine.SetOf(card))
			}
		}
		// A landlord who played more cards than a hand has took them from a hidden kitty.
		for card := range hand.All() {
			if i == deal.Landlord && deal.Bid > 0 && hand.Len() > rules.HandSize() {
				hand, deal.Kitty = hand.Without(engine.SetOf(card)), deal.Kitty.With(card)
			}
		}
		deal.Hands[i] = hand
	}
	deal.Kitty = deal.Kitty.Union(free)
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
	if err != nil {
		return nil, fmt.Errorf("no deal fits the requests: %w", err)
	}
	for i, move := range moves {
		if _, err := game.Apply(move); err != nil {
			return nil, fmt.Errorf("turn %d: %w", i, err)
		}
	}
	return new(game.View(seat)), game.CheckTurn(seat)
}
