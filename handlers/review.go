package handlers

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/study/review"
)

// @Summary	Review a finished game
// @Description	Grades every move on what its player could know, and follows the landlord's chance with all cards open. The first request waits while it is computed; after that it is stored.
// @ID			getReview
// @Tags		replays
// @Security	Seat
// @Param		id	path		string			true	"The game."
// @Success	200	{object}	review.Review	"A verdict on each move and each seat."
// @Failure	409	{object}	problemDocument	"game_not_finished"
// @Router		/api/v1/replays/{id}/review [get]
func (a *api) reviewHandler() func(*gin.Context) error {
	reviews := review.NewService(a.Store, a.Analysis, a.Log)
	return func(c *gin.Context) error {
		id, token, err := caller(c)
		if err != nil {
			return err
		}
		record, err := a.Tables.Record(c.Request.Context(), id, token)
		if err != nil {
			return err
		}
		body, err := reviews.JSON(c.Request.Context(), record)
		if err == nil {
			send(c, http.StatusOK, jsonType, body)
		}
		return err
	}
}
