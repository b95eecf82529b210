package handlers

import (
	"log/slog"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"
)

const basePathKey = "base path"

// plainPath leaves out whatever could make a link lead to another host, or need escaping.
var plainPath = regexp.MustCompile(`^(/[\w~%-][\w.~%-]*)+$`)

var proxyHeaders = []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Prefix", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via"}

// looksRelayed tells a proxy's request from that of a program beside the proxy,
// as far as that can be done. A bare nginx adds no header, but speaks HTTP/1.0.
func looksRelayed(c *gin.Context) bool {
	return !c.Request.ProtoAtLeast(1, 1) || slices.ContainsFunc(proxyHeaders, func(name string) bool { return c.GetHeader(name) != "" })
}

func (a *api) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(a.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(addr) })
}

// heedProxies notes the sub-path at which a trusted proxy shows the server, and
// warns if that proxy does not name its client.
func (a *api) heedProxies() gin.HandlerFunc {
	hourly := rate.Sometimes{Interval: time.Hour}
	return func(c *gin.Context) {
		if !a.trusts(readAddr(c.Request.RemoteAddr)) {
			return
		}
		if path := strings.TrimSuffix(c.GetHeader("X-Forwarded-Prefix"), "/"); plainPath.MatchString(path) {
			c.Set(basePathKey, path)
		}
		monitoring := (c.FullPath() == "/healthz" || c.FullPath() == "/metrics") && !looksRelayed(c)
		if len(forwardedFor(c)) == 0 && !monitoring {
			hourly.Do(func() {
				a.log(c, slog.LevelWarn, "a trusted proxy's address sent no X-Forwarded-For; unless that was a program of your own, "+
					"make the proxy set it, or the limits cannot tell clients apart")
			})
		}
	}
}

// basePath goes before each of the server's own paths that an answer names. It is "" for a direct client.
func basePath(c *gin.Context) string { return c.GetString(basePathKey) }

func forwardedFor(c *gin.Context) []string {
	return strings.FieldsFunc(strings.Join(c.Request.Header.Values("X-Forwarded-For"), ","), func(char rune) bool { return char == ',' })
}

// clientAddr follows X-Forwarded-For back for as long as a trusted proxy wrote it.
// Gin's ClientIP would take a missing or unreadable entry for the proxy itself,
// which on loopback has no limits. Here all of those are one client, the zero Addr.
func (a *api) clientAddr(c *gin.Context) netip.Addr {
	addr, hops := readAddr(c.Request.RemoteAddr), forwardedFor(c)
	if len(hops) == 0 && a.trusts(addr) && looksRelayed(c) {
		return netip.Addr{}
	}
	for _, hop := range slices.Backward(hops) {
		if !a.trusts(addr) {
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
