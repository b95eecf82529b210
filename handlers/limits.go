package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
)

const limiterKey, allowanceKey = "limiter", "allowance"

// countRequest charges a request to its client, as well as any time that it
// spends in a CPU pool. The operator has no limits.
func (a *api) countRequest(c *gin.Context) (any, error) {
	c.Set(limiterKey, a.Limits)
	client := a.Limits.Client(a.clientAddr(c))
	if client == nil || a.OperatorKey != "" && a.checkOperator(c) == nil {
		return nil, nil
	}
	c.Set(allowanceKey, client)
	c.Request = c.Request.WithContext(pool.WithBudget(c.Request.Context(), client))
	return nil, client.Request()
}

// countUpload counts a body that is on its way. One of unknown length counts as the most that it may be.
func countUpload(c *gin.Context, most int64) (done func(), err error) {
	if c.Request.ContentLength >= 0 {
		most = c.Request.ContentLength
	}
	client, _ := c.Value(allowanceKey).(*limit.Client)
	return c.MustGet(limiterKey).(*limit.Limiter).Upload(client, most)
}

// counted runs a handler that makes something under the client's quota, such as [limit.Client.MakeGame].
func counted(quota func(*limit.Client, func() (any, error)) (any, error), handler handler) handler {
	return func(c *gin.Context) (any, error) {
		if client, limited := c.Value(allowanceKey).(*limit.Client); limited {
			return quota(client, func() (any, error) { return handler(c) })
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
