package replay

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Setup returns what the game began from: its seed if it has one, and otherwise
// its deal. It fails with a [Fault].
func (r *Record) Setup() (engine.Setup, error) {
	if r.Format != Format {
		return engine.Setup{}, formatFault(r.Format)
	}
	rules, err := rulesOf(r.Rules, r.Options)
	if err != nil {
		return engine.Setup{}, err
	}
	if len(r.Seats) != rules.Seats() {
		return engine.Setup{}, fault("seats", "record_seat_count", "rules", rules.Name(), "needs", rules.Seats(), "has", len(r.Seats))
	}
	setup, field := engine.Setup{Rules: rules}, "seed"
	if r.Seed != nil {
		setup.Seed, setup.Entropy = *r.Seed, make([]string, len(r.Seats))
		for i, seat := range r.Seats {
			if seat.Entropy != nil {
				setup.Entropy[i] = *seat.Entropy
			}
		}
		if setup.Landlord, setup.Bid, err = r.Deal.setLandlord(); err != nil {
			return engine.Setup{}, err
		}
	} else {
		field = "deal"
		if setup.Deal, err = r.Deal.read(rules); err != nil {
			return engine.Setup{}, err
		}
	}
	if err := setup.Check(); err != nil {
		if at := phrase.Of(err).Field; at == "landlord" || at == "bid" {
			field = "deal"
		}
		return engine.Setup{}, blame(field, err)
	}
	return setup, nil
}

func rulesOf(name string, options engine.Options) (engine.Rules, error) {
	rules, err := engine.NewRules(name, engine.Options{})
	if err != nil {
		return rules, blame("rules", err)
	}
	return withOptions(rules, options)
}

func withOptions(rules engine.Rules, options engine.Options) (engine.Rules, error) {
	rules, err := rules.With(options)
	if err != nil {
		return rules, blame("options", err)
	}
	return rules, nil
}

func (d *Deal) read(rules engine.Rules) (*engine.Deal, error) {
	selections := []engine.Selection{engine.Indices(d.Kitty...)}
	for _, hand := range d.Hands {
		selections = append(selections, engine.Indices(hand...))
	}
	sets, err := rules.SplitPack(selections...)
	if err != nil {
		return nil, blame("deal", err)
	}
	deal := &engine.Deal{Kitty: sets[0], Hands: sets[1:], FirstBidder: d.FirstBidder, WildRank: d.WildRank}
	deal.Landlord, deal.Bid, err = d.setLandlord()
	return deal, err
}

// setLandlord returns a bid of 0 unless the bidding was skipped.
func (d *Deal) setLandlord() (landlord, bid int, err error) {
	switch {
	case d.Landlord == nil && d.Bid == nil:
		return 0, 0, nil
	case d.Landlord == nil || d.Bid == nil || *d.Bid == 0:
		return 0, 0, fault("deal", "record_needs_landlord_and_bid")
	}
	return *d.Landlord, *d.Bid, nil
}

// Rebuild returns the game after its first n moves, from the seed and the moves
// alone. It fails with a [Fault].
func (r *Record) Rebuild(n int) (*engine.Game, error) {
	if n < 0 || n > len(r.Moves) {
		return nil, fault("moves", "step_out_of_range", "given", n, "most", len(r.Moves))
	}
	setup, err := r.Setup()
	if err != nil {
		return nil, err
	}
	game, err := engine.NewGame(setup)
	if err != nil {
		return nil, blame("deal", err)
	}
	for seq := range n {
		if err := r.Moves[seq].apply(game, seq); err != nil {
			return nil, err
		}
	}
	if n == len(r.Moves) && r.Result.Reason == engine.Abandoned {
		game.Abandon()
	}
	return game, nil
}

func (m *Move) apply(game *engine.Game, seq int) error {
	if m.Seq != seq {
		return blameMove(seq, refuse("wrong_seq", "given", m.Seq))
	}
	cards, err := game.Rules().FromPack(engine.Indices(m.Cards...))
	move := engine.Move{Seat: m.Seat, Action: m.Action, Bid: m.Bid, Cards: cards}
	if err == nil {
		move.As, err = m.Play.Reading(game.Rules())
	}
	if err == nil {
		move, err = game.Apply(move)
	}
	if err == nil && m.Play != nil && game.Rules().Wild() {
		err = m.Play.verify(move.Play) // at once, since a wrong reading makes later moves look wrong
	}
	if err != nil {
		return blameMove(seq, err)
	}
	return nil
}
