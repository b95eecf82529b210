package bot

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

func TestExplain(t *testing.T) {
	even := []int{12, 12}
	great := scene{hand: "34567 9999 KK AA 22 BR", others: even, phase: engine.PhaseBidding}
	weak := scene{hand: "333 44 5 77 8 99 JJ QQ K A", others: even, phase: engine.PhaseBidding}
	answering := func(hand, toBeat string) scene { return scene{hand: hand, others: even, toBeat: toBeat, playedBy: 2} }
	for _, test := range []struct {
		scene
		move, code, text string
	}{
		{great, "bid 3", "strong_hand", "Your hand makes 6 plays, with 2 bombs and 4 cards above the ace: strong enough for this stake."},
		{great, "pass", "caution", "Your hand makes 6 plays, with 2 bombs and 4 cards above the ace: strong, but a pass risks less."},
		{weak, "bid 1", "gamble", "Your hand makes 9 plays, with no bombs and no cards above the ace: this stake is a risk and counts on the kitty."},
		{weak, "pass", "weak_hand", "Your hand makes 9 plays, with no bombs and no cards above the ace: too weak to raise the stake."},
		{answering("3 4", "K"), "pass", "cannot_beat", "Nothing that you may play beats K."},
		{scene{hand: "3 2", others: even, landlord: 1, toBeat: "K", playedBy: 2}, "pass", "let_partner", "Your partner played K, so leave it standing."},
		{answering("3 9999", "55"), "pass", "save_bomb", "Beating 55 would cost a bomb, which a pass keeps for later."},
		{answering("56789", "4"), "pass", "keep_shape", "Every answer would break up a play that your hand needs."},
		{answering("3 2", "4"), "pass", "hold_back", "You could beat 4, but a pass keeps those cards for later."},
		{answering("99", "44"), "99", "go_out", "It empties your hand and wins the game."},
		{answering("3 BR", "44"), "BR", "bomb", "It doubles the score, and nothing beats it."},
		{scene{hand: "3 9999", others: []int{9, 9, 9}}, "9999", "bomb", "It fights for the lead, and only a stronger bomb beats it."},
		{scene{hand: "3 9999", others: even, options: engine.Options{MaxDoublings: engine.CeilingOf(0)}},
			"9999", "bomb", "It fights for the lead, and only a stronger bomb beats it."},
		{scene{hand: "3 9", others: []int{1, 9}, landlord: 2}, "3", "feed_partner", "Your partner has 1 card left, and may go out on it."},
		{scene{hand: "3 99", others: []int{1, 9}}, "99", "block", "An opponent with one or two cards cannot go out on this."},
		{scene{hand: "3 K", others: []int{1, 9}}, "K", "block", "An opponent is nearly out, and this is your highest single."},
		{scene{hand: "3 4 2", others: even, played: "BR"}, "2", "take_control", "No opponent can beat it without a bomb."},
		{answering("56789 Q", "4"), "Q", "fewest_plays", "It is part of a shortest way out: the rest of your hand takes 1 play."},
		{answering("56789 Q", "4"), "5", "contest", "It splits your cards to fight for the lead; the rest of your hand takes 5 plays."},
		{scene{hand: "44 Q", others: even}, "4", "probe", "It may draw out higher cards; the rest of your hand takes 2 plays."},
	} {
		t.Run(test.code, func(t *testing.T) {
			view := test.view(t)
			moves := view.LegalMoves()
			at := slices.IndexFunc(moves, func(move engine.Move) bool { return move.String() == test.move })
			require.NotEqual(t, -1, at, "the move must be legal")
			reason := Explain(view, moves[at])
			assert.EqualValues(t, test.code, reason.Reason)
			assert.Equal(t, test.text, reason.In(phrase.English))
		})
	}
}

// TestReasonsAreTrue holds what a reason claims against the hidden hands.
func TestReasonsAreTrue(t *testing.T) {
	seen := map[string]bool{}
	enginetest.Check(t, func(t *rapid.T) {
		game, err := engine.NewGame(enginetest.Setup(t))
		require.NoError(t, err)
		choices := enginetest.Rand(t)
		for game.Phase() != engine.PhaseFinished {
			view, position := game.View(game.Turn()), game.Position()
			move := enginetest.Step(t, game, choices)
			reason := Explain(&view, move)
			seen[string(reason.Reason)] = true
			require.Regexp(t, `^[A-Z].{10,130}\.$`, reason.In(phrase.English))
			require.Regexp(t, `^[^a-z]+。$`, reason.In(phrase.Chinese))
			require.True(t, reasonHolds(string(reason.Reason), &view, move, position), "%s with %s: %v", move, view.Rules.Count(view.Hand), reason)
		}
	})
	assert.Len(t, seen, 18, "every code must have been checked")
}

func reasonHolds(code string, view *engine.View, move engine.Move, position engine.Position) bool {
	isOpponent := func(seat int) bool { return (seat == view.Landlord) != (view.Seat == view.Landlord) }
	var opponentBeats, opponentGoesOut, opponentNearlyOut, partnerFits bool
	for seat, hand := range position.Hands[:len(view.Seats)] {
		if !isOpponent(seat) {
			partnerFits = partnerFits || seat != view.Seat && hand.Len() == move.Cards.Len()
			continue
		}
		opponentNearlyOut = opponentNearlyOut || hand.Len() <= 2
		for _, answer := range view.Rules.AppendPlays(nil, hand, move.Play) {
			opponentBeats = opponentBeats || answer.Type != engine.Bomb
			opponentGoesOut = opponentGoesOut || answer.Counts == hand && hand.Len() <= 2
		}
	}
	passes, plays := move.Action == engine.ActionPass, move.Action == engine.ActionPlay
	forced, leads := len(view.LegalMoves()) == 1, view.ToBeat.Play.IsPass()
	hand := position.Hands[view.Seat]
	// Fewest knows no bomb limit, so under one the count of plays goes unchecked.
	shortens := func(want bool) bool {
		before, after := arrange.Fewest(view.Rules, hand), arrange.Fewest(view.Rules, hand-move.Play.Counts)
		return view.Seats[view.Seat].BombLimit > 0 || want == (len(after) < len(before))
	}
	switch code {
	case "strong_hand", "gamble":
		return !passes && !plays
	case "weak_hand", "caution":
		return passes && view.Phase != engine.PhasePlaying
	case "cannot_beat":
		return passes && forced
	case "let_partner":
		return passes && !isOpponent(view.ToBeat.Seat)
	case "save_bomb", "keep_shape", "hold_back":
		return passes && !forced && isOpponent(view.ToBeat.Seat)
	case "show":
		return move.Action == engine.ActionShow
	case "go_out":
		return move.Cards == view.Hand
	case "bomb":
		return move.Play.Type == engine.Bomb
	case "feed_partner":
		return plays && leads && partnerFits
	case "block":
		higher := view.Rules.AppendPlays(nil, hand, move.Play)
		return plays && opponentNearlyOut && (!opponentGoesOut || !slices.ContainsFunc(higher, isOrdinary))
	case "take_control":
		return plays && !opponentBeats
	case "fewest_plays":
		return plays && shortens(true)
	case "contest", "probe":
		return plays && leads == (code == "probe") && shortens(false)
	}
	return false
}
