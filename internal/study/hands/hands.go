// Package hands answers questions about cards that need no stored game.
package hands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/position"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Validate says what play some cards are, or why they are none.
func Validate(request *wire.ValidateRequest, language phrase.Language) (*wire.Validation, error) {
	rules, err := request.ReadRules()
	if err != nil {
		return nil, err
	}
	against, err := wire.PlayToBeat(rules, request.Against, request.AgainstAs)
	if err != nil {
		return nil, err
	}
	as, err := request.As.Ranks(rules, "as")
	if err != nil {
		return nil, err
	}
	cards, err := cardsOf(request, rules)
	if err != nil && !errors.Is(err, engine.ErrNotInHand) {
		return nil, err
	}
	readings := rules.Readings(cards)
	result := &wire.Validation{Readings: wire.PlaysOf(readings)}
	result.LegalReadings = wire.PlaysOf(slices.DeleteFunc(readings, func(play engine.Play) bool { return !play.Beats(against) }))
	var play engine.Play
	if err == nil {
		play, err = rules.Read(cards, as, against)
	}
	beats := err == nil || errors.Is(err, engine.ErrAmbiguousPlay)
	if result.Valid = beats || errors.Is(err, engine.ErrDoesNotBeat); result.Valid && !beats {
		play, _ = rules.Read(cards, as, engine.Play{}) // there is none if they have several readings
	}
	if result.Play = replay.PlayOf(play); !against.IsPass() {
		result.Beats = &beats
	}
	if err != nil {
		refusal := wire.ProblemOf(wire.RefusalOf(err), language)
		result.Reason, result.Code, result.ReasonCode, result.Params = &refusal.Detail, &refusal.Code, &refusal.Reason, refusal.Params
	}
	return result, nil
}

// cardsOf returns the ranks of the cards, which must be in the hand if one is given.
func cardsOf(r *wire.ValidateRequest, rules engine.Rules) (engine.Counts, error) {
	r.Cards.Selection = rules.Settle(r.Cards.Selection, r.Hand.Selection)
	set, err := r.Cards.FromPack(rules, "cards")
	if err != nil {
		return 0, err
	}
	ranks := rules.Count(set)
	if r.Hand.Given {
		hand, err := r.Hand.FromPack(rules, "hand")
		if err != nil {
			return 0, err
		}
		wanted := r.Cards.Selection
		if r.Hand.ByRank() {
			if wanted, err = engine.ParseCards(ranks.String()); err != nil {
				return 0, err
			}
		}
		if _, err := rules.FromHand(hand, wanted); err != nil {
			return 0, err
		}
	}
	return ranks, nil
}

// Arrange splits a hand into the fewest plays.
func Arrange(ctx context.Context, request *wire.HandRequest) (*wire.Arrangement, error) {
	rules, hand, err := request.ReadHand()
	if err != nil {
		return nil, err
	}
	if hand.Len() > rules.MaxHandSize() {
		return nil, problem.New(problem.BadCards, "hand_too_large", "rules", rules.Name(), "most", rules.MaxHandSize(), "has", hand.Len()).At("hand")
	}
	return pool.Charged(ctx, func() (*wire.Arrangement, error) {
		result := &wire.Arrangement{Plays: []wire.HeldPlay{}}
		for _, play := range arrange.Fewest(rules, rules.Count(hand)) {
			result.Plays = append(result.Plays, wire.HeldPlayOf(rules, hand, play))
			hand = hand.Without(rules.Take(hand, play.Counts))
		}
		return result, nil
	})
}

// Hints returns a seat's best moves, best first: none, out of turn.
func Hints(ctx context.Context, bots *pool.Pool, known engine.View, language phrase.Language) (*wire.HintList, error) {
	return hintsFor(ctx, bots, known, language, true)
}

// hintsFor asks the expert bot if it may search and has the time, and else the strong one.
func hintsFor(ctx context.Context, bots *pool.Pool, known engine.View, language phrase.Language, maySearch bool) (*wire.HintList, error) {
	list := &wire.HintList{Data: []wire.Hint{}}
	if !known.MyTurn() {
		return list, nil
	}
	return list, bots.Offer(ctx, func() error {
		hints := bot.ExpertHints
		list.Bot = "expert"
		if !maySearch || bots.IsPressed(ctx) {
			hints, list.Bot = bot.Hints, "strong"
		}
		list.Bot = bot.Nearest(list.Bot, known.Rules)
		for _, hint := range hints(&known) {
			list.Data = append(list.Data, wire.Hint{
				Move: replay.MoveOf(len(known.Moves), hint.Move), Probability: hint.Probability, WinChance: hint.WinChance,
				Reason: wire.HintReason{Code: hint.Reason.Reason, Text: hint.Reason.In(language), Params: hint.Reason.Params},
			})
		}
		return nil
	})
}

// Advise is [Hints] for a position from any table.
func Advise(ctx context.Context, bots *pool.Pool, p *wire.KnownPosition, language phrase.Language) (_ *wire.HintList, err error) {
	if !p.Hand.Given {
		return nil, wire.Missing("hand")
	}
	if p.CardsLeft != nil || p.Played.Given || p.PlayedBy != nil || p.Against.Given || p.AgainstAs.Given || p.AgainstSeat != nil {
		return adviseOnSnapshot(ctx, bots, p, language)
	}
	told := position.Known{
		Seat: p.Seat, Hand: p.Hand.Selection, Kitty: p.Kitty.Selection, Shown: p.Shown.Selection,
		Landlord: p.Landlord, Bid: p.Bid, FirstBidder: p.FirstBidder,
	}
	if told.Rules, err = p.ReadRulesInAnyPhase(); err != nil {
		return nil, err
	}
	for seq, move := range p.Moves {
		malformed := move.Check()
		as, unreadableAs := move.Reading(told.Rules)
		if err := cmp.Or(malformed, move.Cards.Unreadable, unreadableAs); err != nil {
			return nil, position.InMove(seq, err)
		}
		told.Moves = append(told.Moves, position.Move{Seat: move.Seat, Action: move.Action, Bid: move.BidOrZero(), Cards: move.Cards.Selection, As: as})
	}
	known, err := pool.Charged(ctx, func() (engine.View, error) { return viewOf(told) })
	if err != nil {
		return nil, err
	}
	return Hints(ctx, bots, known, language)
}

func viewOf(told position.Known) (engine.View, error) {
	known, err := position.View(told)
	if err != nil {
		why := phrase.Of(err)
		return known, why.At(strings.TrimPrefix(why.Field, "deal.")) // the request has the deal's fields at its top
	}
	return known, nil
}
