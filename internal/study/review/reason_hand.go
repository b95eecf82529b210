package review

import (
	"cmp"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// holding is a hand, with the move made from it and the best one.
type holding struct {
	view       *engine.View
	rules      engine.Rules
	cards      engine.Counts
	made, best engine.Move
	bombsLeft  int
	planner    *arrange.Planner
}

// faultInHand names what the mover could see to be wrong with a play and not with the best one, or gives nil.
func faultInHand(view *engine.View, made, best engine.Move) *wire.FaultReason {
	h := &holding{view: view, rules: view.Rules, cards: view.Rules.Count(view.Hand), made: made, best: best, bombsLeft: arrange.AnyBombs}
	if own := view.Seats[view.Seat]; own.BombLimit > 0 {
		h.bombsLeft = own.BombLimit - own.BombsPlayed
	}
	h.planner = arrange.NewPlanner(h.rules, h.cards, arrange.ByCount)
	if harm := cmp.Or(h.beatPartner(), h.wastedBomb(), h.brokeBomb(), h.neededKicker(), h.missedKicker(), h.brokeShape()); harm != nil {
		return harm
	}
	if view.ToBeat.Play.IsPass() {
		return h.wrongLead()
	}
	return h.wrongAnswer()
}

// playsWith returns how many plays empty the hand if part of it goes as one.
func (h *holding) playsWith(part engine.Counts) int {
	return len(h.planner.Split(h.cards-part, h.bombsLeft)) + min(part.Len(), 1)
}

func (h *holding) keeps(move engine.Move, part engine.Counts) bool {
	return (h.cards - move.Play.Counts).Contains(part)
}

// breaks reports whether a move takes some of part, and leaves the rest behind.
func (h *holding) breaks(move engine.Move, part engine.Counts) bool {
	return !h.keeps(move, part) && !move.Play.Counts.Contains(part)
}

// spendsWildCards rules out the reasons that take the ranks of the two moves for cards of the hand.
func (h *holding) spendsWildCards() bool {
	return h.rules.WildsIn(h.made.Play.Counts)+h.rules.WildsIn(h.best.Play.Counts) > 0
}

func (h *holding) wastedBomb() *wire.FaultReason {
	bomb := h.made.Play
	if bomb.Type == engine.Bomb && h.best.Play.Type != engine.Bomb && h.keeps(h.best, bomb.Counts) {
		return because(wire.WastedBomb, "kind", bomb.Kind(), "cards", bomb, "best", h.best.Play.Reading())
	}
	return nil
}

func (h *holding) brokeBomb() *wire.FaultReason {
	if h.made.Play.Type == engine.Bomb || h.bombsLeft == 0 {
		return nil
	}
	plays := h.rules.AppendPlays(nil, h.cards, engine.Play{})
	for i := len(plays) - 1; i >= 0 && plays[i].Type == engine.Bomb; i-- { // the strongest first
		bomb := plays[i]
		ruined := !h.keeps(h.made, bomb.Counts)
		if !bomb.IsRocket() {
			ruined = !h.keeps(h.made, engine.CountsOf(bomb.Rank, 4))
		}
		whole := bomb.IsRocket() || int(bomb.Size) == h.cards.Of(bomb.Rank) && bomb.StandIns() == 0
		if whole && ruined && (h.keeps(h.best, bomb.Counts) || h.best.Play == bomb) {
			return because(wire.BrokeBomb, "kind", bomb.Kind(), "cards", bomb)
		}
	}
	return nil
}

// neededKicker needs the best move to differ in its kickers alone, or the kickers
// to have cost the hand a play.
func (h *holding) neededKicker() *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	var needed engine.Counts
	for rank := range engine.Rank(engine.NumRanks) {
		if attached := made.Kickers().Of(rank); best.Counts.Of(rank) == 0 {
			needed += engine.CountsOf(rank, attached)
		}
	}
	if needed == 0 || h.spendsWildCards() || made.Body() != best.Body() && h.playsWith(made.Counts) <= h.playsWith(made.Counts-needed) {
		return nil
	}
	return because(wire.NeededKicker, "cards", needed, "best", h.best.Play.Counts)
}

func (h *holding) missedKicker() *wire.FaultReason {
	if made, best := h.made.Play, h.best.Play; best.Kickers() != 0 && made.Counts == best.Body() && !h.spendsWildCards() {
		return because(wire.MissedKicker, "cards", made, "best", best, "kickers", best.Kickers())
	}
	return nil
}

// morePlays is for two moves that are not passes.
func (h *holding) morePlays() *wire.FaultReason {
	if plays, fewer := h.playsWith(h.made.Play.Counts)-1, h.playsWith(h.best.Play.Counts)-1; plays > fewer {
		return because(wire.MorePlays, "plays", plays, "best", h.best.Play, "fewer", fewer)
	}
	return nil
}

// brokeShape needs the move to have cost more plays than the best, and names a
// play of the hand's shortest split that only it tore apart.
func (h *holding) brokeShape() *wire.FaultReason {
	if h.playsWith(h.made.Play.Counts) <= h.playsWith(h.best.Play.Counts) {
		return nil
	}
	var set *wire.FaultReason
	for _, play := range h.planner.Split(h.cards, h.bombsLeft) {
		body, err := h.rules.Classify(play.Body())
		if err != nil || play.StandIns() != 0 || body.Type == engine.Bomb || !h.breaks(h.made, body.Counts) || h.breaks(h.best, body.Counts) {
			continue
		}
		reason := because(wire.BrokeChain, "kind", body.Kind(), "cards", body)
		if body.Chain > 1 {
			return reason
		}
		set, reason.Code = reason, wire.BrokeSet
	}
	return set
}
