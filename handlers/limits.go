package handlers

import (
	"net/netip"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/limit"
	"github.com/doudizhu/doudizhu/internal/pool"
)

const allowanceKey = "allowance"

// clientAddr believes X-Forwarded-For only from a trusted proxy.
func clientAddr(c *gin.Context) netip.Addr {
	addr, _ := netip.ParseAddr(c.ClientIP()) // what cannot be read is one client, the zero Addr
	return addr.Unmap()
}

// countRequest charges a request to its client, as well as any time that it
// spends in a CPU pool. The operator has no limits.
func (a *api) countRequest(c *gin.Context) error {
	client := a.Limits.Client(clientAddr(c))
	if client == nil || a.OperatorKey != "" && a.checkOperator(c) == nil {
		return nil
	}
	c.Set(allowanceKey, client)
	c.Request = c.Request.WithContext(pool.WithBudget(c.Request.Context(), client))
	return client.Request()
}

func allowance(c *gin.Context) (*limit.Client, bool) {
	value, _ := c.Get(allowanceKey)
	client, limited := value.(*limit.Client)
	return client, limited
}

func countsAsGame(handler handler) handler {
	return func(c *gin.Context) error {
		if client, limited := allowance(c); limited {
			if err := client.NewGame(); err != nil {
				return err
			}
		}
		return handler(c)
	}
}

// holdOpen runs a request that stays open: a stream or a long poll.
func (a *api) holdOpen(c *gin.Context, serve func() error) error {
	if client, limited := allowance(c); limited {
		closeStream, err := client.OpenStream()
		if err != nil {
			return err
		}
		defer closeStream()
	}
	a.metrics.open.Inc()
	defer a.metrics.open.Dec()
	return serve()
}
