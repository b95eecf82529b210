package handlers

import (
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
)

// caller returns the game in the path, and the token: "" for a spectator.
func caller(c *gin.Context) (id, token string, err error) {
	if id = fold(c.Param("id")); !store.IsID(id) {
		return "", "", store.ErrNotFound
	}
	switch words := strings.Fields(c.GetHeader("Authorization")); {
	case len(words) == 0:
		return id, "", nil
	case len(words) == 2 && strings.EqualFold(words[0], "Bearer"):
		return id, words[1], nil
	}
	return "", "", problem.New(problem.Unauthorized, "the Authorization header must be: Bearer TOKEN")
}

// seatRequest is caller for what only a seat may do. It decodes the body too.
func seatRequest(c *gin.Context, body any) (id, token string, err error) {
	if id, token, err = caller(c); err != nil {
		return "", "", err
	}
	if token == "" {
		return "", "", table.ErrNoToken
	}
	_, err = decode(c, body)
	return id, token, err
}

// idempotencyKey returns nil for a request without one.
func idempotencyKey(c *gin.Context, body []byte) (*table.Key, error) {
	given := c.Request.Header.Values("Idempotency-Key")
	if len(given) == 0 {
		return nil, nil
	}
	return table.NewKey(given[0], fold(c.Request.URL.Path), body)
}

// decodeKeyed is decode for a route that takes an Idempotency-Key. Bodies that
// differ only in spacing or in the order of their fields count as the same.
func decodeKeyed(c *gin.Context, into any) (*table.Key, error) {
	body, err := decode(c, into)
	if err != nil {
		return nil, err
	}
	if err := body.Format(jsontext.ReorderRawObjects(true)); err != nil {
		return nil, err
	}
	return idempotencyKey(c, body)
}
