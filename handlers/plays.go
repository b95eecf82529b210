package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

type handRequest struct {
	rulesChoice
	Hand cards `json:"hand" swaggertype:"string" extensions:"x-cards"`
} // @name HandRequest

func (r *handRequest) readHand() (rules engine.Rules, hand engine.CardSet, err error) {
	if rules, err = r.read(); err == nil {
		hand, err = r.Hand.fromPack(rules, "hand")
	}
	return rules, hand, err
}

type playsRequest struct {
	handRequest
	// The play to beat.
	Against cards `json:"against" swaggertype:"string" extensions:"x-cards" validate:"optional"`
} // @name PlaysRequest

// heldPlay is a play with the cards of the hand that make it.
type heldPlay struct {
	replay.Play
	Cards []int `json:"cards" example:"8,10"`
} // @name HeldPlay

type playList struct {
	Data []heldPlay `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
} // @name PlayList

type arrangement struct {
	// Together they are the whole hand.
	Plays []heldPlay `json:"plays"`
} // @name Arrangement

// @Summary	List the plays in a hand
// @ID			listPlays
// @Tags		hands
// @Param		hand	body		playsRequest	true	"The hand, which may be the whole pack, and perhaps a play to beat."
// @Param		limit	query		integer			false	"The most plays in the page."	minimum(1)	maximum(1000)	default(1000)
// @Param		cursor	query		string			false	"The next_cursor of the page before."
// @Success	200		{object}	playList		"Each distinct play by rank once, bombs last."
// @Failure	422		{object}	problemDocument	"bad_cards, not_a_play"
// @Router		/api/v1/hands/plays [post]
func (a *api) listPlays(c *gin.Context) error {
	var body playsRequest
	if _, err := decode(c, &body); err != nil {
		return err
	}
	rules, hand, err := body.readHand()
	if err != nil {
		return err
	}
	against, err := body.Against.asPlay(rules, "against")
	q := query{c: c, err: err}
	page := q.span()
	if q.err != nil {
		return q.err
	}
	plays, next := cut(rules.AppendPlays(nil, rules.Count(hand), against), page)
	list := playList{Data: make([]heldPlay, len(plays)), NextCursor: next}
	for i, play := range plays {
		list.Data[i] = heldPlay{*replay.PlayOf(play), rules.Take(hand, play.Counts).Indices()}
	}
	return answer(c, list, nil)
}

// @Summary	Split a hand into the fewest plays
// @Description	The count is exact, kickers included. Among equals it keeps bombs whole and attaches the smallest cards.
// @ID			arrangeHand
// @Tags		hands
// @Param		hand	body		handRequest		true	"At most 20 cards with one deck, and 33 with two."
// @Success	200		{object}	arrangement		"The plays."
// @Failure	422		{object}	problemDocument	"bad_cards"
// @Router		/api/v1/hands/arrange [post]
func (a *api) arrangeHand(c *gin.Context) error {
	var body handRequest
	if _, err := decode(c, &body); err != nil {
		return err
	}
	rules, hand, err := body.readHand()
	if err != nil {
		return err
	}
	if hand.Len() > rules.MaxHandSize() {
		return problem.New(problem.BadCards, "a %s hand has at most %d cards, this has %d", rules.Name(), rules.MaxHandSize(), hand.Len())
	}
	result := arrangement{Plays: []heldPlay{}}
	err = pool.Charge(c.Request.Context(), func() error {
		for _, play := range arrange.Fewest(rules, rules.Count(hand)) {
			taken := rules.Take(hand, play.Counts)
			hand, result.Plays = hand.Without(taken), append(result.Plays, heldPlay{*replay.PlayOf(play), taken.Indices()})
		}
		return nil
	})
	return answer(c, result, err)
}
