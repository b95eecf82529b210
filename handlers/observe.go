package handlers

import (
	"encoding/binary"
	"encoding/hex"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

const requestIDHeader = "X-Request-Id"

// Every answer shares these values, which nothing changes in place.
var noStore, noSniff = []string{"no-store"}, []string{"nosniff"}

// observe names, logs and counts each request, and keeps a panic to the request
// that caused it.
func (a *api) observe(c *gin.Context) {
	started, header := time.Now(), c.Writer.Header()
	header[requestIDHeader] = []string{hex.EncodeToString(binary.BigEndian.AppendUint64(nil, rand.Uint64()))}
	header["Cache-Control"], header["X-Content-Type-Options"] = noStore, noSniff
	defer func() {
		if cause := recover(); cause != nil {
			a.refuse(c, problem.Panicked(cause))
		}
		status, took := c.Writer.Status(), time.Since(started)
		a.metrics.count(routeOf(c), status, took)
		a.log(c, slog.LevelInfo, "request", slog.Int("status", status), slog.Duration("took", took))
	}()
	c.Next()
}

// routeOf is the route's pattern and never the path, whose id can be a secret.
func routeOf(c *gin.Context) string {
	if c.FullPath() == "" {
		return "none"
	}
	return c.Request.Method + " " + c.FullPath()
}

// log goes straight to the handler, since the logger would walk the stack for a
// source line that is never shown.
func (a *api) log(c *gin.Context, level slog.Level, message string, attributes ...slog.Attr) {
	if ctx := c.Request.Context(); a.Log.Enabled(ctx, level) {
		record := slog.NewRecord(time.Now(), level, message, 0)
		record.AddAttrs(slog.String("request_id", c.Writer.Header().Get(requestIDHeader)), slog.String("route", routeOf(c)))
		record.AddAttrs(attributes...)
		_ = a.Log.Handler().Handle(ctx, record) // there is nowhere to report that the log failed
	}
}
