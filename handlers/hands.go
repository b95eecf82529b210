package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/study/hands"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Read cards as a play
// @ID validateCards
// @Tags hands
// @Param cards body wire.ValidateRequest true "The cards, and what to hold them against."
// @Success 200 {object} wire.Validation "What the cards are, or why they are no play."
// @Failure 422 {object} wire.Problem "bad_cards, not_a_play, ambiguous_play"
// @Router /api/v1/hands/validate [post]
func (a *api) validateCards(c *gin.Context, body *wire.ValidateRequest) (any, error) {
	return hands.Validate(body, language(c))
}

// @Summary List the plays in a hand
// @ID listPlays
// @Tags hands
// @Param hand body wire.PlaysRequest true "The hand, which may be the whole pack, and perhaps a play to beat."
// @Param limit query integer false "The most plays in the page." minimum(1) maximum(1000) default(1000)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.PlayList "Each distinct play by rank once, bombs last. A reading spends as few wild cards as it can."
// @Failure 422 {object} wire.Problem "bad_cards, not_a_play, ambiguous_play"
// @Router /api/v1/hands/plays [post]
func (a *api) listPlays(c *gin.Context, body *wire.PlaysRequest) (any, error) {
	rules, hand, err := body.ReadHand()
	if err != nil {
		return nil, err
	}
	against, err := wire.PlayToBeat(rules, body.Against, body.AgainstAs)
	q := query{c: c, err: err}
	page := q.span()
	if q.err != nil {
		return nil, q.err
	}
	return pool.Charged(c.Request.Context(), func() (wire.PlayList, error) {
		plays, next := cut(rules.AppendPlays(nil, rules.Count(hand), against), page)
		list := wire.PlayList{Data: make([]wire.HeldPlay, len(plays)), NextCursor: next}
		for i, play := range plays {
			list.Data[i] = wire.HeldPlayOf(rules, hand, play)
		}
		return list, nil
	})
}

// @Summary Split a hand into the fewest plays
// @Description The count is exact, kickers included. Among equals it keeps bombs whole and attaches the smallest cards.
// @ID arrangeHand
// @Tags hands
// @Param hand body wire.HandRequest true "At most 20 cards with one deck, and 33 with two."
// @Success 200 {object} wire.Arrangement "The plays."
// @Failure 422 {object} wire.Problem "bad_cards"
// @Router /api/v1/hands/arrange [post]
func (a *api) arrangeHand(c *gin.Context, body *wire.HandRequest) (any, error) {
	return hands.Arrange(c.Request.Context(), body)
}

// @Summary Ask for good moves in a position from any table
// @Description Give the hand as dealt and every move. Or, without the order of the moves, give the cards still held, cards_left, the cards played and the play to beat.
// @ID advise
// @Tags hands
// @Param position body wire.KnownPosition true "What one seat knows."
// @Success 200 {object} wire.HintList "Empty when it is not that seat's turn."
// @Failure 403 {object} wire.Problem "hints_off"
// @Failure 409 {object} wire.Problem "game_over, not_your_turn"
// @Failure 422 {object} wire.Problem "bad_cards, not_in_hand, not_a_play, ambiguous_play, does_not_beat, must_lead, bad_bid, bomb_limit, wrong_phase"
// @Router /api/v1/hands/advise [post]
func (a *api) advise(c *gin.Context, body *wire.KnownPosition) (any, error) {
	return hands.Advise(c.Request.Context(), a.Bots, body, language(c))
}

// @Summary Solve an endgame with all cards open
// @Description The budget is counted in positions, so the same question always gets the same answer.
// @ID solveEndgame
// @Tags hands
// @Param endgame body wire.Endgame true "The position."
// @Success 200 {object} wire.Solution "Who wins, and how."
// @Failure 403 {object} wire.Problem "hints_off"
// @Failure 422 {object} wire.Problem "bad_cards, not_a_play, ambiguous_play"
// @Router /api/v1/hands/solve [post]
func (a *api) solveEndgame(c *gin.Context, body *wire.Endgame) (any, error) {
	return hands.Solve(c.Request.Context(), a.Analysis, body)
}
