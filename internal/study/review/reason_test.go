package review

import (
	"cmp"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// isTrue checks a reason against the real game, by other means than made it.
func isTrue(t *testing.T, game *played, move wire.ReviewedMove) bool {
	rules, before, after := game.setup.Rules, game.after(t, move.Seq), game.after(t, move.Seq+1)
	view, made := before.View(move.Seat), game.moves[move.Seq]
	best, err := before.Apply(engineMove(t, rules, move.Best))
	require.NoError(t, err)
	switch move.Reason.Code {
	case wire.Overbid:
		return made.Bid > best.Bid
	case wire.Underbid:
		return made.Bid < best.Bid
	case wire.RashDouble:
		return made.Action == engine.ActionDouble
	case wire.RashShow:
		return made.Action == engine.ActionShow && best.Action == engine.ActionPlay
	case wire.MissedDouble:
		return view.Phase == engine.PhaseDoubling && made.Action == engine.ActionPass
	}

	param := func(name string) engine.Play {
		text, _ := move.Reason.Params[name].(string)
		cards := moveOf(t, rules, text)
		cards.Play.Counts = rules.Count(cards.Cards) // kickers alone are no play
		return cards.Play
	}
	if _, named := move.Reason.Params["best"]; named {
		require.Equal(t, best.Play, param("best"), move.Reason)
	}
	play := cmp.Or(param("cards"), param("against"))
	cited, hand, left := play.Counts, rules.Count(view.Hand), rules.Count(after.Hand(move.Seat))
	leads, unseen := view.ToBeat.Play.IsPass(), rules.Count(view.Unseen())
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
	case wire.BrokeSet:
		return broken && slices.Contains([]engine.Kind{engine.KindPair, engine.KindTriple}, play.Kind())
	case wire.MissedTakeover:
		return cited == view.ToBeat.Play.Counts && !opposes(view.ToBeat.Seat) && left == hand
	case wire.WinsLess:
		return *move.Loss >= 0.025
	case wire.ScoresLess:
		return *move.ScoreLoss > 0
	case wire.MissedSureWin, wire.MissedDoubling:
		stake := search.StakeOf(&view, move.Seat).Points(0)
		for before.Result() == nil { // against any defence, so against random moves too
			player, _ := bot.New(map[bool]string{true: "strong", false: "random"}[before.Turn() == move.Seat])
			_, err := before.Apply(player.Move(new(before.View(before.Turn()))))
			require.NoError(t, err)
		}
		times, _ := move.Reason.Params["times"].(float64)
		return before.Result().Scores[move.Seat] > 0 && float64(before.Result().Scores[move.Seat]) >= times*stake
	}

	require.True(t, made.Play == play || move.Reason.Code == wire.MorePlays)
	beater, back, kept := param("beater"), param("back"), hand-best.Play.Counts
	switch move.Reason.Code {
	case wire.RashBomb:
		return search.StakeOf(new(after.View(0)), move.Seat).Points(0) > search.StakeOf(&view, move.Seat).Points(0)
	case wire.MissedBomb:
		return best.Play.Type == engine.Bomb && play.Type != engine.Bomb
	case wire.MissedKicker:
		return cited+param("kickers").Counts == best.Play.Counts
	case wire.AnsweredTooHigh:
		return !leads && play.Beats(best.Play)
	case wire.NeedlessAnswer:
		return opposes(view.ToBeat.Seat) && kept == hand
	case wire.AnsweredTooLow, wire.LedTooLow:
		return leads == (move.Reason.Code == wire.LedTooLow) && unseen.Contains(beater.Counts) && beater.Beats(bodyOf(rules, play)) && !beater.Beats(bodyOf(rules, best.Play))
	case wire.RiskyLead, wire.MissedFeed:
		return leads && slices.ContainsFunc([]int{1, 2, 3}, func(places int) bool {
			seat := (move.Seat + places) % rules.Seats()
			return opposes(seat) == (move.Reason.Code == wire.RiskyLead) && view.Seats[seat].CardsLeft == int(move.Reason.Params["left"].(uint8))
		})
	case wire.GaveUpLead:
		return leads && unseen.Contains(beater.Counts) && beater.Beats(bodyOf(rules, play))
	case wire.LedTooHigh, wire.KeptLowCards:
		return leads && left.Contains(best.Play.Body()) && (best.Play.Rank < play.Rank || best.Play.Rank <= engine.Ten)
	case wire.ShortLead:
		return leads && left.Len() > kept.Len()
	case wire.NoWayBack:
		return leads && kept.Contains(back.Counts) && back.Beats(best.Play)
	case wire.WeakerShape:
		return leads && kept.Contains(back.Counts) && unseen.Contains(beater.Counts) && back.Rank > best.Play.Rank
	}
	return move.Reason.Code == wire.MorePlays && (view.Seats[move.Seat].BombLimit > 0 || len(arrange.Fewest(rules, left)) == move.Reason.Params["plays"] &&
		len(arrange.Fewest(rules, kept)) == move.Reason.Params["fewer"])
}

func bodyOf(rules engine.Rules, play engine.Play) engine.Play {
	body, _ := rules.Classify(play.Body())
	return body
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
	assert.GreaterOrEqual(t, len(seen), 24, "too few kinds of reason were checked: %v", seen)
}

// Storing turns every number among the params into a float64.
func TestAStoredReasonReadsTheSame(t *testing.T) {
	for _, game := range randomGames(t) {
		var stored wire.Review
		require.NoError(t, json.Unmarshal(jsonio.Bytes(game.review), &stored))
		for seq, move := range stored.Moves {
			if move.Reason != nil {
				putInto(phrase.Chinese, move)
				require.Regexp(t, `^[^a-z]*\p{Han}[^a-z]*。$`, move.Reason.Text)
				putInto(phrase.English, move)
				require.Equal(t, game.review.Moves[seq].Reason.Text, move.Reason.Text)
			}
		}
	}
}
