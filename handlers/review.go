package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/problem"
	_ "github.com/doudizhu/doudizhu/internal/review" // for Swagger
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
	return func(*gin.Context) error { return problem.New(problem.Unavailable, "reviews are not built yet") }
}
