package review

import (
	"cmp"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func (h *holding) answersPartner() bool {
	view := h.view
	return !view.ToBeat.Play.IsPass() && view.Seat != view.Landlord && view.ToBeat.Seat != view.Landlord
}

func (h *holding) beatPartner() *wire.FaultReason {
	if h.answersPartner() && h.best.Play.IsPass() {
		return because(wire.BeatPartner, "against", h.view.ToBeat)
	}
	return nil
}

// wrongAnswer names how an answer, or a pass, differs from the best one.
func (h *holding) wrongAnswer() *wire.FaultReason {
	made, best, against := h.made.Play, h.best.Play, h.view.ToBeat.Play
	switch {
	case made.IsPass() && h.answersPartner():
		return because(wire.MissedTakeover, "against", against, "best", best)
	case made.IsPass():
		return because(wire.MissedAnswer, "against", against, "best", best)
	case best.IsPass():
		return because(wire.NeedlessAnswer, "cards", made, "against", against)
	case made.Beats(best):
		return because(wire.AnsweredTooHigh, "cards", made, "best", best, "against", against)
	}
	return cmp.Or(h.missedBomb(), h.tooLow(wire.AnsweredTooLow), h.morePlays())
}

func (h *holding) missedBomb() *wire.FaultReason {
	if best := h.best.Play; best.Type == engine.Bomb && h.made.Play.Type != engine.Bomb {
		return because(wire.MissedBomb, "cards", h.made.Play, "kind", best.Kind(), "best", best)
	}
	return nil
}

// tooLow needs a play that an opponent may hold between the one made and the best.
func (h *holding) tooLow(code wire.FaultCode) *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	if beaters := h.beaters(made); best.Beats(made) && len(beaters) > 0 && !beaters[0].Beats(best) {
		return because(code, "cards", made, "best", best, "beater", beaters[0].Body())
	}
	return nil
}

// beaters returns the unseen plays of the same shape that beat a play and fit in
// an opponent's hand, lowest first.
func (h *holding) beaters(play engine.Play) (beaters []engine.Play) {
	most := 0
	for seat, other := range h.view.Seats {
		if h.opposes(seat) {
			most = max(most, other.CardsLeft)
		}
	}
	for _, beater := range h.unseenAnswers(play) {
		if int(beater.Size) <= most {
			beaters = append(beaters, beater)
		}
	}
	return beaters
}

// unseenAnswers leaves out bombs, unless the play is one.
func (h *holding) unseenAnswers(play engine.Play) []engine.Play {
	return h.answersIn(h.rules.Count(h.view.Unseen()), play)
}

func (h *holding) answersIn(cards engine.Counts, play engine.Play) []engine.Play {
	answers := h.rules.AppendPlays(nil, cards, play)
	for len(answers) > 0 && answers[len(answers)-1].Type != play.Type {
		answers = answers[:len(answers)-1]
	}
	return answers
}

func (h *holding) opposes(seat int) bool {
	return (seat == h.view.Landlord) != (h.view.Seat == h.view.Landlord)
}
