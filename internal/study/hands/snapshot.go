package hands

import (
	"cmp"
	"context"

	"github.com/doudizhu/doudizhu/internal/ai/position"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// adviseOnSnapshot is [Advise] without the order of the moves.
func adviseOnSnapshot(ctx context.Context, bots *pool.Pool, p *wire.KnownPosition, language phrase.Language) (*wire.HintList, error) {
	rules, err := p.ReadRules()
	switch {
	case err != nil:
		return nil, err
	case len(p.Moves) > 0:
		return nil, problem.New(problem.BadRequest, "moves_or_snapshot").At("moves")
	case p.CardsLeft == nil:
		return nil, wire.Missing("cards_left")
	case p.Landlord == nil:
		return nil, wire.Missing("landlord")
	case p.Played.Given && p.PlayedBy != nil:
		return nil, problem.New(problem.BadRequest, "played_twice").At("played_by")
	case len(p.PlayedBy) == 1: // which would be taken for one pile
		return nil, problem.New(problem.BadRequest, "one_for_each_seat", "field", "played_by", "needs", rules.Seats(), "has", 1)
	case (p.AgainstSeat != nil || p.AgainstAs.Len() > 0) && p.Against.Len() == 0:
		return nil, wire.Missing("against")
	}
	if len(p.PlayedBy) == 0 {
		p.PlayedBy = []wire.Cards{p.Played}
	}
	snapshot := position.Snapshot{
		Rules: rules, Seat: p.Seat, Landlord: *p.Landlord, Bid: p.Bid, Hand: p.Hand.Selection, Kitty: p.Kitty.Selection, Shown: p.Shown.Selection,
		Played: wire.Selections(p.PlayedBy...), CardsLeft: p.CardsLeft,
		Against: p.Against.Selection, AgainstSeat: *cmp.Or(p.AgainstSeat, new((p.Seat+rules.Seats()-1)%rules.Seats())),
	}
	if snapshot.AgainstAs, err = p.AgainstAs.Ranks(rules, "against_as"); err != nil {
		return nil, err
	}
	known, err := pool.Charged(ctx, snapshot.View)
	if err != nil {
		return nil, err
	}
	// A search would take the made-up moves for evidence of who holds what.
	list, err := hintsFor(ctx, bots, known, language, false)
	if err != nil {
		return nil, err
	}
	for i := range list.Data {
		list.Data[i].Seq = 0 // the view's moves are made up
	}
	return list, nil
}
