package handlers

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

const requestIDHeader = "X-Request-Id"

// observe names, logs and counts each request, and keeps a panic to the request
// that caused it.
func (a *api) observe(c *gin.Context) {
	started := time.Now()
	c.Header(requestIDHeader, fmt.Sprintf("%016x", rand.Uint64()))
	c.Header("Cache-Control", "no-store")
	c.Header("X-Content-Type-Options", "nosniff")
	if err := problem.Recovered(func() error { c.Next(); return nil }); err != nil {
		a.refuse(c, err)
	}
	status, took := c.Writer.Status(), time.Since(started)
	a.metrics.count(routeOf(c), status, took)
	a.log(c, slog.LevelInfo, "request", slog.Int("status", status), slog.Duration("took", took))
}

// routeOf is the route's pattern and never the path, whose id can be a secret.
func routeOf(c *gin.Context) string {
	if c.FullPath() == "" {
		return "none"
	}
	return c.Request.Method + " " + c.FullPath()
}

func (a *api) log(c *gin.Context, level slog.Level, message string, attributes ...slog.Attr) {
	request := []slog.Attr{slog.String("request_id", c.Writer.Header().Get(requestIDHeader)), slog.String("route", routeOf(c))}
	a.Log.LogAttrs(c.Request.Context(), level, message, append(request, attributes...)...)
}
