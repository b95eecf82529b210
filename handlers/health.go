package handlers

import "github.com/gin-gonic/gin"

type healthAnswer struct {
	Status string `json:"status" enums:"ok"`
} // @name Health

// @Summary	Tell whether the server can serve
// @Description	It asks the database, and answers 503 while that is away.
// @ID			health
// @Tags		server
// @Success	200	{object}	healthAnswer	"The server and its database are up."
// @Router		/healthz [get]
func (a *api) health(c *gin.Context) error {
	return answer(c, healthAnswer{"ok"}, a.Store.Ping(c.Request.Context()))
}
