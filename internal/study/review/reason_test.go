package review

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestHarmToTheOwnHand(t *testing.T) {
	one, two := engine.OneDeck(), engine.TwoDeck()
	for _, c := range []struct {
		rules            engine.Rules
		hand, made, best string
		want             *said
	}{
		{one, "38888K", "8", "K", &said{wire.BrokeBomb, "It breaks up the bomb 8888."}},
		{one, "35BR", "B", "", &said{wire.BrokeBomb, "It breaks up the rocket BR."}},
		{one, "38888K", "8", "88", nil},
		{two, "3888888K", "8", "K", nil}, // five are still a bomb
		{one, "38888K", "8888", "", &said{wire.WastedBomb, "It spends the bomb 8888, which a pass keeps for later."}},
		{one, "34442", "4442", "3444", &said{wire.NeededKicker, "It attaches 2, which the hand needs and 3444 keeps."}},
		{one, "34567999K", "3999", "K", &said{wire.NeededKicker, "It attaches 3, which the hand needs and K keeps."}},
		{one, "34567K", "5", "K", &said{wire.BrokeChain, "It breaks up the straight 34567."}},
		{two, "334455K", "4", "", &said{wire.BrokeChain, "It breaks up the pair chain 334455."}},
		{one, "34567K", "5", "6", nil},
		{one, "345567K", "5", "K", nil}, // the spare five
		{one, "99JK", "9", "J", &said{wire.BrokeSet, "It breaks up the pair 99."}},
	} {
		moveOf := func(text string) engine.Move {
			cards, err := c.rules.FromPack(selection(t, text))
			require.NoError(t, err)
			if cards.Empty() {
				return engine.Move{Action: engine.ActionPass}
			}
			play, _ := c.rules.Classify(c.rules.Count(cards))
			return engine.Move{Action: engine.ActionPlay, Cards: cards, Play: play}
		}
		view := &engine.View{Rules: c.rules, Hand: moveOf(c.hand).Cards, Seats: make([]engine.SeatView, c.rules.Seats())}
		assert.Equal(t, c.want, saidBy(harmToHand(view, moveOf(c.made), moveOf(c.best))), "%s from %s, not %s", c.made, c.hand, c.best)
	}
}

var firstCards = regexp.MustCompile(`\b[3-9TJQKA2BR]+\b`)

// isTrue checks a reason against the real game, by other means than made it.
func isTrue(t *testing.T, game *played, move wire.ReviewedMove) bool {
	rules, before, after := game.setup.Rules, game.after(t, move.Seq), game.after(t, move.Seq+1)
	view, made := before.View(move.Seat), game.moves[move.Seq]
	best, err := before.Apply(engineMove(t, rules, move.Best))
	require.NoError(t, err)
	switch move.Reason.Code {
	case wire.WinsLess:
		return *move.Loss > 0
	case wire.Overbid:
		return made.Bid > best.Bid
	case wire.Underbid:
		return made.Bid < best.Bid
	case wire.RashDouble:
		return made.Action == engine.ActionDouble
	case wire.MissedDouble:
		return view.Phase == engine.PhaseDoubling && made.Action == engine.ActionPass
	}

	cards, err := rules.FromPack(selection(t, firstCards.FindString(move.Reason.Text)))
	require.NoError(t, err)
	cited, hand, left := rules.Count(cards), rules.Count(view.Hand), rules.Count(after.Hand(move.Seat))
	play, _ := rules.Classify(cited)
	opposes := func(seat int) bool { return (seat == view.Landlord) != (move.Seat == view.Landlord) }
	broken := hand.Contains(cited) && !left.Contains(cited) && made.Play.Counts != cited
	switch move.Reason.Code {
	case wire.MissedFinish:
		return cited == hand && play.Beats(view.ToBeat.Play) && left != 0
	case wire.LetLandlordOut, wire.LetFarmerOut:
		for rules.Count(after.Hand(after.Turn())) != cited || !opposes(after.Turn()) {
			_, err := after.Apply(engine.Move{Seat: after.Turn(), Action: engine.ActionPass})
			require.NoError(t, err)
		}
		last, err := after.Apply(engine.Move{Seat: after.Turn(), Action: engine.ActionPlay, Cards: after.Hand(after.Turn())})
		return err == nil && (last.Seat == view.Landlord) == (move.Reason.Code == wire.LetLandlordOut)
	case wire.BeatPartner:
		return cited == view.ToBeat.Play.Counts && !opposes(view.ToBeat.Seat) && left != hand
	case wire.MissedAnswer:
		return cited == view.ToBeat.Play.Counts && opposes(view.ToBeat.Seat) && left == hand
	case wire.WastedBomb:
		return made.Play == play && play.Type == engine.Bomb && rules.Count(before.Hand(move.Seat)).Contains(cited)
	case wire.NeededKicker:
		return made.Play.Kickers().Contains(cited) && rules.Count(before.Hand(move.Seat)).Contains(cited)
	case wire.BrokeBomb:
		return broken && play.Type == engine.Bomb
	case wire.BrokeChain:
		return broken && play.Chain > 1
	}
	return move.Reason.Code == wire.BrokeSet && broken && slices.Contains([]engine.Kind{engine.KindPair, engine.KindTriple}, play.Kind())
}

func TestReasonsAreTrue(t *testing.T) {
	seen := map[wire.FaultCode]int{}
	for i, game := range randomGames(t) {
		for _, move := range game.review.Moves {
			if move.Reason != nil {
				seen[move.Reason.Code]++
				require.Contains(t, []wire.Grade{wire.Inaccuracy, wire.Mistake, wire.Blunder}, move.Grade)
				require.True(t, isTrue(t, game, move), "game %d, move %d: %v", i, move.Seq, move.Reason)
			}
		}
	}
	t.Log(seen)
	assert.GreaterOrEqual(t, len(seen), 12, "too few kinds of reason were checked: %v", seen)
}

type said struct {
	code wire.FaultCode
	text string
}

func saidBy(reason *wire.FaultReason) *said {
	if reason == nil {
		return nil
	}
	return &said{reason.Code, phrase.Phrase{Reason: phrase.Reason(reason.Code), Params: reason.Params}.In(phrase.English)}
}
