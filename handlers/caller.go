package handlers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json/jsontext"
	tags "golang.org/x/text/language"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// onGame gives a handler the game in the path, and the caller's token: "" for a spectator.
func onGame(handler func(c *gin.Context, id, token string) (any, error)) handler {
	return func(c *gin.Context) (any, error) {
		switch id, words := fold(c.Param("id")), strings.Fields(c.GetHeader("Authorization")); {
		case !store.IsID(id):
			return nil, store.ErrNotFound
		case len(words) == 0:
			return handler(c, id, "")
		case len(words) == 2 && strings.EqualFold(words[0], "Bearer"):
			return handler(c, id, words[1])
		}
		return nil, problem.New(problem.Unauthorized, "authorization_form").At("Authorization")
	}
}

// asSeat is onGame and withBody, for what only a seat may do.
func asSeat[Body any](handler func(c *gin.Context, id, token string, body *Body) (any, error)) handler {
	return onGame(func(c *gin.Context, id, token string) (any, error) {
		if token == "" {
			return nil, table.ErrNoToken
		}
		return withBody(func(c *gin.Context, body *Body) (any, error) { return handler(c, id, token, body) })(c)
	})
}

// idempotencyKey returns nil for a request without one.
func idempotencyKey(c *gin.Context, body []byte) (*idempotency.Key, error) {
	given := c.Request.Header.Values("Idempotency-Key")
	if len(given) == 0 {
		return nil, nil
	}
	if err := wire.CheckSecret("Idempotency-Key", given[0]); err != nil {
		return nil, err
	}
	return idempotency.NewKey(given[0], fold(c.Request.URL.Path), body)
}

// decodeKeyed is decode for a route that takes an Idempotency-Key. Bodies that
// differ only in spacing or in the order of their fields count as the same.
func decodeKeyed(c *gin.Context, into any) (*idempotency.Key, error) {
	body, err := decode(c, into)
	if err != nil {
		return nil, err
	}
	if err := body.Format(jsontext.ReorderRawObjects(true)); err != nil {
		return nil, err
	}
	return idempotencyKey(c, body)
}

// language returns the caller's favourite among the languages that have a catalogue, or English.
func language(c *gin.Context) phrase.Language {
	chosen := phrase.English
	accepted, _, _ := tags.ParseAcceptLanguage(fmt.Sprintf("%.256s", c.GetHeader("Accept-Language"))) // a broken header asks for nothing
	for _, tag := range slices.Backward(accepted) {
		tag, _ = tags.Macro.Canonicalize(tag) // Mandarin is zh too
		if base, _, _ := tag.Raw(); slices.Contains(phrase.Languages, phrase.Language(base.String())) {
			chosen = phrase.Language(base.String())
		}
	}
	c.Header("Content-Language", string(chosen))
	c.Writer.Header().Add("Vary", "Accept-Language")
	return chosen
}
