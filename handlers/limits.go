package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
)

const allowanceKey = "allowance"

// countRequest charges a request to its client, as well as any time that it
// spends in a CPU pool. The operator has no limits.
func (a *api) countRequest(c *gin.Context) (any, error) {
	client := a.Limits.Client(a.clientAddr(c))
	if client == nil || a.OperatorKey != "" && a.checkOperator(c) == nil {
		return nil, nil
	}
	c.Set(allowanceKey, client)
	c.Request = c.Request.WithContext(pool.WithBudget(c.Request.Context(), client))
	return nil, client.Request()
}

func countsAsGame(handler handler) handler {
	return func(c *gin.Context) (any, error) {
		if client, limited := c.Value(allowanceKey).(*limit.Client); limited {
			return client.MakeGame(func() (any, error) { return handler(c) })
		}
		return handler(c)
	}
}

// holdOpen runs a request that stays open: a stream or a long poll.
func (a *api) holdOpen(c *gin.Context, serve func() (any, error)) (any, error) {
	if client, limited := c.Value(allowanceKey).(*limit.Client); limited {
		closeStream, err := client.OpenStream()
		if err != nil {
			return nil, err
		}
		defer closeStream()
	}
	a.metrics.open.Inc()
	defer a.metrics.open.Dec()
	return serve()
}
