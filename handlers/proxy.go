package handlers

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
)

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
