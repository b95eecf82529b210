package position_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/position"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func named(text string) engine.Selection {
	selection, err := engine.ParseCards(text)
	if err != nil {
		panic(err)
	}
	return selection
}

// byRank is a view without its suits, and without the deals that were passed.
func byRank(view engine.View) []any {
	rules := view.Rules
	facts := []any{
		view.Phase, view.Turn, view.Landlord, view.Bid, view.Doublings, view.Result, view.ToBeat.Seat, view.ToBeat.Play,
		rules.Count(view.Hand), rules.Count(view.Kitty), rules.Count(view.Unseen()), view.AppendPlays(nil),
	}
	for _, seat := range view.Seats {
		facts = append(facts, rules.Count(seat.Played), rules.Count(seat.Hand))
		seat.Played, seat.Hand = engine.CardSet{}, engine.CardSet{}
		facts = append(facts, seat)
	}
	return facts
}

func TestViewEqualsTheRealOne(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game, err := engine.NewGame(enginetest.Setup(t))
		require.NoError(t, err)
		rules, random := game.Rules(), enginetest.Rand(t)
		seat, exact := random.IntN(rules.Seats()), rapid.Bool().Draw(t, "by index")
		say := func(cards engine.CardSet) engine.Selection {
			if exact {
				return engine.Indices(cards.Indices()...)
			}
			return named(rules.Count(cards).String())
		}
		var moves []position.Move
		for game.Result() == nil {
			move := enginetest.Step(t, game, random)
			moves = append(moves, position.Move{Seat: &move.Seat, Action: move.Action, Bid: move.Bid, Cards: say(move.Cards), As: move.Play.Reading()})
			deal, number := game.Deal()
			if justRedealt := len(moves) == number*rules.Seats(); justRedealt || game.Result() == nil && random.IntN(8) > 0 {
				continue
			}
			want := game.View(seat)
			if want.Seat != want.Landlord && random.IntN(2) == 0 {
				want.Kitty = engine.CardSet{}
			}
			known := position.Known{Rules: want.Rules, Seat: seat, Hand: say(deal.Hands[seat]), Kitty: say(want.Kitty), Moves: moves}
			if want.Landlord != engine.NoSeat && want.Landlord != seat {
				known.Shown = say(want.Seats[want.Landlord].Hand)
			}
			if deal.Bid > 0 {
				known.Landlord, known.Bid = &deal.Landlord, deal.Bid
			}
			got, err := position.View(known)
			require.NoError(t, err)
			require.Equal(t, byRank(want), byRank(got))
			if exact {
				require.Equal(t, want.Hand, got.Hand)
			}
		}
	})
}

// farmer is seat 1 at a table whose landlord is seat 0. In moves, "-" passes.
func farmer(moves string) position.Known {
	known := position.Known{Rules: engine.OneDeck(), Seat: 1, Hand: named("33345677899JJQKA2"), Kitty: named("8BR"), Landlord: new(0)}
	for word := range strings.FieldsSeq(moves) {
		move := position.Move{Action: engine.ActionPass}
		if word != "-" {
			move = position.Move{Action: engine.ActionPlay, Cards: named(word)}
		}
		known.Moves = append(known.Moves, move)
	}
	return known
}

func TestTheLandlordPlaysTheKittyFirst(t *testing.T) {
	view, err := position.View(farmer("8"))
	require.NoError(t, err)
	assert.Equal(t, "BR", view.Rules.Count(view.Kitty.Without(view.Seats[0].Played)).String())
	assert.True(t, view.MyTurn())
}

func TestTheLandlordsHandMayIncludeTheKitty(t *testing.T) {
	for _, kitty := range []string{"8BR", ""} {
		known := farmer("")
		known.Seat, known.Hand, known.Kitty = 0, named("33345677899JJQKA2 8BR"), named(kitty)
		view, err := position.View(known)
		require.NoError(t, err)
		assert.Equal(t, "333456778899JJQKA2BR", view.Rules.Count(view.Hand).String())
		assert.Equal(t, kitty, view.Rules.Count(view.Kitty).String())
	}
}

func TestRefusals(t *testing.T) {
	type K = position.Known
	for _, test := range []struct {
		moves    string
		change   func(*K)
		kind     error
		sentence string
	}{
		{"", func(k *K) { k.Seat = 3 }, engine.ErrBadSetup, "seat must be 0 to 2, not 3"},
		{"", func(k *K) { k.Landlord = new(5) }, engine.ErrBadSetup, "the deal's landlord must be a seat from 0 to 2, not 5"},
		{"", func(k *K) { k.Landlord, k.Bid = nil, 2 }, engine.ErrBadSetup, "a bid needs a landlord; or give the bidding as moves"},
		{"", func(k *K) { k.Kitty = named("8") }, engine.ErrBadSetup, "the kitty needs 3 cards, and has 1"},
		{"", func(k *K) { k.Hand = named("33") }, engine.ErrBadSetup, "the hand needs its 17 cards as dealt, those played since too, and has 2"},
		{"", func(k *K) { k.Seat, k.Kitty = 0, named("") }, engine.ErrBadSetup, "the landlord has taken the kitty, so give it, or a hand of all 20 cards"},
		{"", func(k *K) { k.Kitty = named("334") }, engine.ErrBadCards, "hand and kitty: one-deck has four 3s, not five"},
		{"4", func(k *K) { k.Landlord = nil }, engine.ErrWrongPhase, "move 0: the bidding has not ended; give all of it, or name the landlord"},
		{"4 5", func(k *K) { k.Moves[1].Seat = new(2) }, engine.ErrNotYourTurn, "move 1: it is seat 1's turn, not seat 2's"},
		{"4", func(k *K) { k.Moves[0].Cards = engine.Indices(54) }, engine.ErrBadCards, "move 0: there is no card 54: one-deck has cards 0 to 53"},
		{"33", nil, engine.ErrBadCards, "move 0: with your hand and the plays before it, one-deck has four 3s, not five"},
		{"4 T", nil, engine.ErrNotInHand, "move 1: you hold no 10"},
		{"4 - B", nil, engine.ErrNotInHand, "move 2: seat 2 cannot hold B, since the landlord has the kitty 8BR"},
		{"KK - QQ 33", nil, engine.ErrDoesNotBeat, "move 2: QQ does not beat KK"},
		{"444555666 - - QQQKKKAAA", nil, engine.ErrNotInHand, "move 3: seat 0 cannot hold QQQKKKAAA, since it would have played more cards than it was dealt"},
		{"444555666 - - QQQKKK - - AA - - 8 - - BR - 2", nil, engine.ErrGameOver, "move 13: the game is over"},
	} {
		known := farmer(test.moves)
		if test.change != nil {
			test.change(&known)
		}
		_, err := position.View(known)
		assert.EqualError(t, err, test.sentence)
		assert.ErrorIs(t, err, test.kind)
	}
}
