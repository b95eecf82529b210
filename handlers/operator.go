package handlers

import (
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// checkOperator fails unless the request has the operator's key.
func (a *api) checkOperator(c *gin.Context) error {
	return a.checkKey(c.GetHeader("X-API-Key"), "X-API-Key")
}

func (a *api) checkKey(given, header string) error {
	switch given = strings.TrimSpace(given); {
	case a.OperatorKey == "":
		return problem.New(problem.Forbidden, "no_operator")
	case given == "":
		return problem.New(problem.Unauthorized, "operator_key_needed").At("X-API-Key")
	case subtle.ConstantTimeCompare([]byte(store.Hash(given)), []byte(store.Hash(a.OperatorKey))) != 1:
		return problem.New(problem.Unauthorized, "wrong_operator_key", "field", header)
	}
	return nil
}

// forOperator guards a route with the operator's key, if that is required.
func (a *api) forOperator(required bool, handler handler) handler {
	return func(c *gin.Context) (any, error) {
		if err := a.checkOperator(c); required && err != nil {
			return nil, err
		}
		return handler(c)
	}
}

// @Summary Delete a game for good
// @ID deleteGame
// @Tags server
// @Security Operator
// @Success 204 "The game is gone, with its moves and its review."
// @Failure 403 {object} wire.Problem "forbidden"
// @Router /api/v1/games/{id} [delete]
func (a *api) deleteGame(c *gin.Context, id string, _ store.Caller) (any, error) {
	c.Status(http.StatusNoContent)
	return nil, a.Tables.Delete(c.Request.Context(), id)
}

// @Summary Tell whether the server can serve
// @Description It asks the database, and answers 503 while that is away.
// @ID health
// @Tags server
// @Success 200 {object} wire.Health "The server and its database are up."
// @Router /healthz [get]
func (a *api) health(c *gin.Context) (any, error) {
	return wire.Health{Status: "ok"}, a.Store.Ping(c.Request.Context())
}
