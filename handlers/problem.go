package handlers

import (
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/problem"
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

// handle is the one place where an error becomes an answer.
func (a *api) handle(handler func(*gin.Context) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := handler(c); err != nil {
			a.refuse(c, err)
		}
	}
}

func (a *api) refuse(c *gin.Context, err error) {
	if c.Request.Context().Err() != nil && errors.Is(err, context.Canceled) {
		err = problem.New(problem.Unavailable, "the request was cancelled")
	}
	refusal := problem.From(err)
	if refusal.Cause != nil {
		a.Log.Error("request failed", "method", c.Request.Method, "route", c.FullPath(), "error", refusal.Cause)
	}
	c.Abort()
	if c.Writer.Written() {
		return
	}
	status := refusal.Code.Status()
	switch status {
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	case http.StatusServiceUnavailable:
		c.Header("Retry-After", "1")
	}
	c.Header("Content-Type", "application/problem+json")
	c.JSON(status, problemDocument{"about:blank", http.StatusText(status), status, refusal.Code, refusal.Detail})
}

// answer sends value with status 200, unless there is an error.
func answer(c *gin.Context, value any, err error) error {
	if err == nil {
		c.JSON(http.StatusOK, value)
	}
	return err
}
