package handlers

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// statusClientGone reaches only the log and the metrics, where a 503 would look like an outage.
const statusClientGone = 499

// handler answers a request, or returns why it does not.
type handler = func(*gin.Context) error

// handle is the one place where an error becomes an answer.
func (a *api) handle(handler handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := handler(c); err != nil {
			a.refuse(c, err)
		}
	}
}

func (a *api) refuse(c *gin.Context, err error) {
	if c.Request.Context().Err() != nil && errors.Is(err, context.Canceled) {
		c.AbortWithStatus(statusClientGone)
		return
	}
	refusal := wire.RefusalOf(err)
	if refusal.Cause != nil {
		a.log(c, slog.LevelError, "request failed", slog.Any("error", refusal.Cause))
	}
	c.Abort()
	if c.Writer.Written() {
		return
	}
	status := refusal.Code.Status()
	switch status {
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.Header("Retry-After", strconv.Itoa(max(1, int(math.Ceil(refusal.RetryAfter.Seconds())))))
	}
	send(c, status, "application/problem+json", jsonio.Line(wire.ProblemOf(refusal, language(c))))
}
