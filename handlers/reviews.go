package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Review a finished game
// @Description Grades every move on what its player could know, and follows the landlord's chance with all cards open. The first request waits while it is computed; after that it is stored.
// @ID getReview
// @Tags replays
// @Security Seat
// @Success 200 {object} wire.Review "A verdict on each move and each seat."
// @Failure 422 {object} wire.Problem "no_network"
// @Router /api/v1/replays/{id}/review [get]
func (a *api) getReview(c *gin.Context, id string, caller store.Caller) (any, error) {
	record, err := a.Archive.Record(c.Request.Context(), id, caller)
	if err != nil {
		return nil, err
	}
	return a.reviews.Review(c.Request.Context(), record, language(c))
}

// @Summary See how far a game's review has come
// @Description It starts no review. Ask while a request for the review waits.
// @ID getReviewProgress
// @Tags replays
// @Security Seat
// @Success 200 {object} wire.ReviewProgress "done is 0 if the review is neither stored nor being made on this server."
// @Failure 422 {object} wire.Problem "no_network"
// @Router /api/v1/replays/{id}/review/progress [get]
func (a *api) getReviewProgress(c *gin.Context, id string, caller store.Caller) (any, error) {
	record, err := a.Archive.Record(c.Request.Context(), id, caller)
	if err != nil {
		return nil, err
	}
	return a.reviews.Progress(c.Request.Context(), record)
}

// @Summary Grade another move in a finished game
// @Description The move is graded as the review would have graded it at that seq. Nothing is stored.
// @ID tryMove
// @Tags replays
// @Security Seat
// @Param try body wire.NewTry true "The place in the game, and the move."
// @Success 200 {object} wire.ReviewedMove "The verdict. It has no point of the win graph, so landlord_win and missed_win are null."
// @Failure 422 {object} wire.Problem "bad_cards, not_in_hand, not_a_play, does_not_beat, must_lead, bad_bid, bomb_limit, wrong_phase, no_network"
// @Router /api/v1/replays/{id}/review/tries [post]
func (a *api) tryMove(c *gin.Context, id string, caller store.Caller) (any, error) {
	record, err := a.Archive.Record(c.Request.Context(), id, caller)
	if err != nil {
		return nil, err
	}
	var try wire.NewTry
	if _, err := decode(c, &try); err != nil {
		return nil, err
	}
	if err := try.Check(); err != nil {
		return nil, err
	}
	return a.reviews.Try(c.Request.Context(), record, *try.Seq, try.Move, language(c))
}

// @Summary Sum up the reviews of a player's latest games
// @Description It reads the latest 50 finished games that are public, or all of the latest 50 if the player asks. Forks, games without a landlord and games with wild cards are left out. It starts no review.
// @ID getAccuracy
// @Tags players
// @Security Player
// @Param id path string true "The player."
// @Param rules query string false "Only this game." Enums(two-deck, one-deck)
// @Success 200 {object} wire.PlayerAccuracy "Accuracy by game and by role, and the reasons of the faults."
// @Router /api/v1/players/{id}/accuracy [get]
func (a *api) getAccuracy(c *gin.Context, id string, caller store.Caller) (any, error) {
	q := query{c: c}
	rules := q.rules()
	if q.err != nil {
		return nil, q.err
	}
	return pool.Charged(c.Request.Context(), func() (*wire.PlayerAccuracy, error) {
		return a.reviews.Accuracy(c.Request.Context(), id, rules, caller)
	})
}
