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
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// problemDocument is an error, as RFC 9457 lays it out.
type problemDocument struct {
	Type   string `json:"type" example:"about:blank"`
	Title  string `json:"title" example:"Unprocessable Entity"`
	Status int    `json:"status" example:"422"`
	// What went wrong, for a program. It never changes meaning.
	Code problem.Code `json:"code"`
	// What went wrong, for a person.
	Detail string `json:"detail" example:"99 does not beat JJ"`
} // @name Problem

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
	refusal := problem.From(err)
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
	send(c, status, "application/problem+json", jsonio.Line(problemDocument{"about:blank", http.StatusText(status), status, refusal.Code, refusal.Detail}))
}
