package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

type validateRequest struct {
	rulesChoice
	Cards cards `json:"cards" swaggertype:"string" extensions:"x-cards"`
	// The play to beat.
	Against cards `json:"against" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// The hand that must hold the cards.
	Hand cards `json:"hand" swaggertype:"string" extensions:"x-cards" validate:"optional"`
} // @name ValidateRequest

type validation struct {
	// Whether the cards are a play, and in the hand if one is given.
	Valid bool         `json:"valid"`
	Play  *replay.Play `json:"play" extensions:"x-nullable"`
	// Whether they beat against; null without it.
	Beats *bool `json:"beats" extensions:"x-nullable"`
	// Why they are not valid, or do not beat.
	Reason *string `json:"reason" example:"a straight needs 5 cards, this has 4" extensions:"x-nullable"`
	// The error that a move with these cards would get.
	Code *problem.Code `json:"code" extensions:"x-nullable"`
} // @name Validation

// @Summary	Read cards as a play
// @ID			validateCards
// @Tags		hands
// @Param		cards	body		validateRequest	true	"The cards, and what to hold them against."
// @Success	200		{object}	validation		"What the cards are, or why they are no play."
// @Failure	422		{object}	problemDocument	"bad_cards, not_a_play"
// @Router		/api/v1/hands/validate [post]
func (a *api) validateCards(c *gin.Context) error {
	var body validateRequest
	if _, err := decode(c, &body); err != nil {
		return err
	}
	rules, err := body.read()
	if err != nil {
		return err
	}
	against, err := body.Against.asPlay(rules, "against")
	if err != nil {
		return err
	}
	play, err := body.play(rules)
	if err != nil && !problem.Is(err, problem.NotAPlay) && !problem.Is(err, problem.NotInHand) {
		return err
	}
	result := validation{Valid: err == nil, Play: replay.PlayOf(play)}
	if !against.IsPass() {
		if err == nil {
			err = play.CheckBeats(against)
		}
		result.Beats = new(err == nil)
	}
	if err != nil {
		refusal := problem.From(err)
		result.Reason, result.Code = &refusal.Detail, &refusal.Code
	}
	return answer(c, result, nil)
}

func (r *validateRequest) play(rules engine.Rules) (engine.Play, error) {
	set, err := r.Cards.fromPack(rules, "cards")
	if err != nil {
		return engine.Play{}, err
	}
	ranks := rules.Count(set)
	if r.Hand.given {
		hand, err := r.Hand.fromPack(rules, "hand")
		if err != nil {
			return engine.Play{}, err
		}
		wanted := r.Cards.Selection
		if r.Hand.byRank {
			if wanted, err = engine.ParseCards(ranks.String()); err != nil {
				return engine.Play{}, err
			}
		}
		if _, err := rules.FromHand(hand, wanted); err != nil {
			return engine.Play{}, err
		}
	}
	return rules.Classify(ranks)
}
