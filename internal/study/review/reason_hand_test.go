package review

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// turn is a move of seat 1 and the best one. Seat 0 is the landlord. "" is a pass.
type turn struct {
	rules            engine.Rules // one deck, unless set
	hand, made, best string
	on               string // the landlord's play to beat
	onPartners       string
	gone             string // cards that were played
	// The cards left to the landlord and the partner; 10 unless set.
	landlord, partner int
}

func (c turn) verdict(t *testing.T) *verdict {
	rules := cmp.Or(c.rules, engine.OneDeck())
	sets, err := rules.SplitPack(selection(t, c.hand), selection(t, c.gone))
	require.NoError(t, err)
	view := &engine.View{Rules: rules, Seat: 1, Turn: 1, Bid: 1, Phase: engine.PhasePlaying, Hand: sets[0], Seats: make([]engine.SeatView, rules.Seats())}
	view.Seats[0], view.Seats[2].CardsLeft = engine.SeatView{CardsLeft: cmp.Or(c.landlord, 10), Played: sets[1]}, cmp.Or(c.partner, 10)
	if view.ToBeat = moveOf(t, rules, c.on+c.onPartners); c.onPartners != "" {
		view.ToBeat.Seat = 2
	}
	return &verdict{view: view, made: moveOf(t, rules, c.made), best: moveOf(t, rules, c.best)}
}

// codeAndText gives two empty strings for no reason.
func codeAndText(reason *wire.FaultReason) (wire.FaultCode, string) {
	if reason == nil {
		return "", ""
	}
	return reason.Code, phrase.Phrase{Reason: phrase.Reason(reason.Code), Params: reason.Params}.In(phrase.English)
}

func TestEachReasonOfAHandHoldsInOneTurnAndNotInItsLike(t *testing.T) {
	two := engine.TwoDeck()
	for _, c := range []struct {
		code         wire.FaultCode
		text         string
		holds, fails turn
	}{
		{wire.BrokeBomb, "It breaks up the bomb 8888.",
			turn{hand: "38888K", made: "8", best: "K"}, turn{hand: "38888K", made: "8", best: "88"}},
		{wire.BrokeBomb, "It breaks up the rocket BR.",
			turn{hand: "35BR", on: "A", made: "B"}, turn{rules: two, hand: "3888888K", made: "8", best: "K"}}, // five are still a bomb
		{wire.WastedBomb, "It spends the bomb 8888, which a pass keeps for later.",
			turn{hand: "38888K", on: "A", made: "8888"}, turn{hand: "38888K", on: "4", made: "8888", best: "8"}},
		{wire.NeededKicker, "It attaches 2, which the hand needs and 3444 keeps.",
			turn{hand: "34442", made: "4442", best: "3444"}, turn{hand: "3444K", made: "3444", best: "K"}},
		{wire.NeededKicker, "It attaches 3, which the hand needs and K keeps.",
			turn{hand: "34567999K", made: "3999", best: "K"}, turn{hand: "334567999K", made: "3999", best: "K"}},
		{wire.MissedKicker, "It plays 999 bare, where 4999 also sheds 4.",
			turn{hand: "4999K", made: "999", best: "4999"}, turn{hand: "4555999K", made: "999", best: "4555"}},
		{wire.BrokeChain, "It breaks up the straight 34567.",
			turn{hand: "34567K", made: "5", best: "K"}, turn{hand: "345567K", made: "5", best: "K"}}, // the spare five
		{wire.BrokeChain, "It breaks up the pair chain 334455.",
			turn{rules: two, hand: "334455K", on: "3", made: "4"}, turn{hand: "34567K", made: "5", best: "6"}},
		{wire.BrokeSet, "It breaks up the pair 99.",
			turn{hand: "99JK", made: "9", best: "J"}, turn{hand: "99JJ", made: "9", best: "J"}},

		{wire.BeatPartner, "It beats a partner's 9, which was better left standing.",
			turn{hand: "4K", onPartners: "9", made: "K"}, turn{hand: "4K", on: "9", made: "K"}},
		{wire.NeedlessAnswer, "It spends K on an opponent's 9, where a pass keeps those cards for later.",
			turn{hand: "4K", on: "9", made: "K"}, turn{hand: "4K", onPartners: "9", made: "K"}},
		{wire.MissedAnswer, "It leaves an opponent's 9 standing, though K beats it.",
			turn{hand: "4K", on: "9", best: "K"}, turn{hand: "4K", onPartners: "9", best: "K"}},
		{wire.MissedTakeover, "It leaves a partner's 9 standing, and so misses the chance to play K on it.",
			turn{hand: "4K", onPartners: "9", best: "K"}, turn{hand: "4K", on: "9", best: "K"}},
		{wire.AnsweredTooHigh, "It answers with 2, where 9 is enough to beat 5.",
			turn{hand: "492", on: "5", made: "2", best: "9"}, turn{hand: "492", on: "5", made: "9", best: "2"}},
		{wire.AnsweredTooLow, "It answers too low: an unseen A beats K, but not 2.",
			turn{hand: "4K2", on: "5", made: "K", best: "2"}, turn{hand: "4K2", on: "5", made: "K", best: "2", gone: "AAAA222"}},
		{wire.MissedBomb, "It plays K when it was time for the bomb 8888.",
			turn{hand: "48888K", on: "5", made: "K", best: "8888"}, turn{hand: "488889999", on: "5", made: "8888", best: "9999"}},

		{wire.RiskyLead, "It leads 4 to an opponent who has just 1 card left and may go out on it; 99 does not offer that.",
			turn{hand: "499", made: "4", best: "99", landlord: 1}, turn{hand: "499", made: "4", best: "99", partner: 1}},
		{wire.RiskyLead, "It leads 99 to an opponent who has just 2 cards left and may go out on it; 4 does not offer that.",
			turn{hand: "499", made: "99", best: "4", landlord: 2}, turn{hand: "4AA", made: "AA", best: "4", landlord: 2, gone: "222"}},
		{wire.MissedFeed, "The partner has just 1 card left, and has more chances to go out on 4 than on 99.",
			turn{hand: "499", made: "99", best: "4", partner: 1}, turn{hand: "499", made: "99", best: "4", partner: 2}},
		{wire.GaveUpLead, "It may lose the lead: an unseen 5 beats 4, while an opponent needs a bomb to beat AA.",
			turn{hand: "4AA", made: "4", best: "AA", gone: "222"}, turn{hand: "4AA", made: "4", best: "AA", gone: "22"}},
		{wire.LedTooHigh, "It spends AA while the lower 5 still waits to be shed.",
			turn{hand: "59AA", made: "AA", best: "5"}, turn{hand: "5669", made: "66", best: "5"}},
		{wire.LedTooLow, "It leads too low: an unseen 6 beats 5, but not Q.",
			turn{hand: "59Q", made: "5", best: "Q"}, turn{hand: "559Q", made: "55", best: "Q"}},
		{wire.ShortLead, "It leads 44 before the straight 6789T, which sheds more cards and is hard to play without the lead.",
			turn{hand: "446789TK", made: "44", best: "6789T"}, turn{hand: "446789TK", made: "6789T", best: "44"}},
		{wire.MorePlays, "It leaves a hand that takes 3 plays, where K leaves one that takes 2.",
			turn{hand: "333499K", made: "333", best: "K"}, turn{hand: "333499K", made: "3334", best: "K"}},
		{wire.NoWayBack, "It leads 44 with nothing higher of that shape behind it; after J, the hand still has A to fight for the lead.",
			turn{hand: "44JA", made: "44", best: "J"}, turn{hand: "4499JA", made: "44", best: "J"}},
		{wire.WeakerShape, "It leads 44, a shape in which an unseen TT beats all that the hand keeps; after J, an opponent needs a bomb to beat its R.",
			turn{hand: "4499JR", made: "44", best: "J"}, turn{hand: "4499JB", made: "44", best: "J"}},
		{wire.KeptLowCards, "It spends the lead on 66 and keeps the low 5, which is hard to shed without the lead.",
			turn{hand: "56699", made: "66", best: "5"}, turn{hand: "556699", made: "66", best: "5"}},
	} {
		reasonOf := func(c turn) (wire.FaultCode, string) {
			v := c.verdict(t)
			return codeAndText(faultInHand(v.view, v.made, v.best))
		}
		code, text := reasonOf(c.holds)
		assert.Equal(t, []any{c.code, c.text}, []any{code, text})
		code, _ = reasonOf(c.fails)
		assert.NotEqual(t, c.code, code, "%+v", c.fails)
	}
}

func TestReasonsThatRestOnHowTheDealsEnded(t *testing.T) {
	bombs, plain := turn{hand: "358888", on: "A", made: "8888"}, turn{hand: "59Q", made: "9", best: "Q", gone: "TTTTJJJJQQQ"}
	for _, c := range []struct {
		turn       turn
		loss, wins float64 // of a cost of 0.2
		sureTimes  float64
		code       wire.FaultCode
		text       string
	}{
		{bombs, 0.02, 0.1, 0, wire.RashBomb, "The bomb 8888 doubles the stake of a game that its side then wins only about 10% of the time."},
		{bombs, 0.02, 0.6, 0, wire.WastedBomb, "It spends the bomb 8888, which a pass keeps for later."},
		{bombs, 0.18, 0.1, 0, wire.WastedBomb, "It spends the bomb 8888, which a pass keeps for later."},
		{plain, 1, 0, 2, wire.MissedSureWin, "It risks a game that Q wins whatever the others hold."},
		{plain, 0, 1, 2, wire.MissedDoubling, "It gives up a safe doubling: Q wins whatever the others hold, and is sure of 2 times the present stake."},
		{plain, 0.18, 0.5, 0, wire.WinsLess, "On deals that fit what the seat could see, Q wins about 18 more games in 100."},
		{plain, 0.02, 0.5, 0, wire.ScoresLess, "On deals that fit what the seat could see, Q scores about 1.5 points more, mostly through doublings."},
		{turn{hand: "99", made: "9", best: "99"}, 0.18, 0.8, 1, wire.MissedFinish, "Playing 99 would have emptied the hand and won."},
	} {
		v := c.turn.verdict(t)
		v.Cost, v.Loss, v.ScoreLoss = new(0.2), &c.loss, new(1.5)
		v.afterMade, v.sureTimes = []search.Outcome{{Win: c.wins}}, c.sureTimes
		other := v.view.Rules.Count(moveOf(t, v.view.Rules, "334").Cards)
		v.explainPlay(engine.Position{Rules: v.view.Rules, Turn: 1, Hands: [engine.MaxSeats]engine.Counts{other, v.view.Rules.Count(v.view.Hand), other}})
		code, text := codeAndText(v.Reason)
		assert.Equal(t, []any{c.code, c.text}, []any{code, text})
	}
}
