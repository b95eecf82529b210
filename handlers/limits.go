package handlers

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
)

const allowanceKey = "allowance"

// clientAddr follows X-Forwarded-For back for as long as a trusted proxy wrote it.
// Gin's ClientIP would take an entry that it cannot read for the proxy itself,
// which on loopback has no limits. Here all such entries are one client.
func (a *api) clientAddr(c *gin.Context) netip.Addr {
	addr := readAddr(c.Request.RemoteAddr)
	hops := strings.FieldsFunc(strings.Join(c.Request.Header.Values("X-Forwarded-For"), ","), func(char rune) bool { return char == ',' })
	for _, hop := range slices.Backward(hops) {
		if !slices.ContainsFunc(a.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(addr) }) {
			break
		}
		addr = readAddr(strings.TrimSpace(hop))
	}
	return addr
}

// readAddr takes an address with or without a port, and returns the zero Addr for anything else.
func readAddr(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	addr, _ := netip.ParseAddr(text)
	return addr.Unmap()
}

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
