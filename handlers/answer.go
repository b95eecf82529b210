package handlers

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// handler returns a request's answer, or why there is none. The answer is sent as
// JSON, unless it is nil: the handler has then sent its own.
type handler = func(*gin.Context) (any, error)

// handle is the one place where an answer or an error is encoded.
func (a *api) handle(handler handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		if answer, err := handler(c); err != nil {
			a.refuse(c, err)
		} else if answer != nil {
			send(c, c.Writer.Status(), jsonType, jsonio.Line(answer))
		}
	}
}

// jsonType has no charset: JSON has none, and generated clients compare the type exactly.
const jsonType = "application/json"

// writeTimeout is how long a write may block before the client is dropped, so
// that answers which nobody reads do not pile up in memory.
const writeTimeout = 10 * time.Second

func send(c *gin.Context, status int, contentType string, body []byte) {
	limitWrite(c)
	c.Data(status, contentType, body)
}

func limitWrite(c *gin.Context) {
	_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Now().Add(writeTimeout)) // the server's own then holds
}

// statusClientGone reaches only the log and the metrics, where a 503 would look like an outage.
const statusClientGone = 499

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
