package handlers

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/problem"
)

// observe logs each request, and keeps a panic to the request that caused it. It
// logs the route's pattern, since ids and query strings can be secrets.
func (a *api) observe(c *gin.Context) {
	started := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			a.refuse(c, fmt.Errorf("panic: %v\n%s", cause, problem.Stack()))
		}
		if a.Log.Enabled(c, slog.LevelDebug) {
			a.Log.Debug("request", "method", c.Request.Method, "route", c.FullPath(),
				"status", c.Writer.Status(), "took", time.Since(started))
		}
	}()
	header := c.Writer.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	c.Next()
}
