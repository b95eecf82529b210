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
	return "", "", problem.New(problem.Unauthorized, "authorization_form").At("Authorization")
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
