package bot

import (
	"cmp"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// easyHints needs no network. A proven win comes first, then the easy bot's move and its next
// best. In an ending the solver gives their win chances.
func easyHints(view *engine.View) []Hint {
	var hints []Hint
	add := func(move engine.Move, winChance *float64) {
		// Two ways to spend wild cards on one reading would look like one hint twice.
		if len(hints) < MaxHints && !slices.ContainsFunc(hints, func(hint Hint) bool { return hint.Move.String() == move.String() }) {
			hints = append(hints, Hint{Move: move, Reason: Explain(view, move), WinChance: winChance})
		}
	}
	own := easy{}.Move(view)
	if own.Action == engine.ActionShow {
		add(own, new(1.0))
	}
	if move, proven := provenWin(view); proven {
		add(move, new(1.0))
	}
	add(own, nil)
	for _, move := range easyRanking(view, own) {
		add(move, nil)
	}
	if chances := solvedChances(view, hints); chances != nil {
		for i, chance := range chances {
			hints[i].WinChance = cmp.Or(hints[i].WinChance, &chance)
		}
		slices.SortStableFunc(hints, func(a, b Hint) int { return cmp.Compare(*b.WinChance, *a.WinChance) })
	}
	return hints
}

// easyRanking orders the legal moves, but for a show, by how the easy bot likes them beside its own.
func easyRanking(view *engine.View, own engine.Move) []engine.Move {
	moves := slices.DeleteFunc(view.LegalMoves(), func(move engine.Move) bool { return move.Action == engine.ActionShow })
	o := newOutlook(view)
	dislike := func(move engine.Move) int {
		switch {
		case view.Phase != engine.PhasePlaying:
			return max(move.Bid-own.Bid, own.Bid-move.Bid)
		case view.ToBeat.Play.IsPass():
			// What the lead does to the best split counts first, and then how early it should go.
			return o.burdenAfter(move.Play) + max(0, o.burdenOf(move.Play)) + leadOrder(move.Play)
		case move.Action == engine.ActionPass && !o.partnerHoldsTable():
			return o.burdenAfter(move.Play) + answerWorth
		}
		return o.burdenAfter(move.Play)
	}
	slices.SortStableFunc(moves, func(a, b engine.Move) int { return cmp.Compare(dislike(a), dislike(b)) })
	return moves
}
