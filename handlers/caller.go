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
	"github.com/doudizhu/doudizhu/internal/tournament"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// caller resolves who is asking: by the bearer token, or without one by the page's cookie.
func (a *api) caller(c *gin.Context) (store.Caller, error) {
	switch words := strings.Fields(c.GetHeader("Authorization")); {
	case len(words) == 0:
		return a.callerByCookie(c)
	case len(words) == 2 && strings.EqualFold(words[0], "Bearer"):
		if tournament.IsToken(words[1]) {
			return a.Tournaments.Identify(c.Request.Context(), words[1])
		}
		return a.Players.Identify(c.Request.Context(), words[1])
	}
	return store.Caller{}, problem.New(problem.Unauthorized, "authorization_form").At("Authorization")
}

// asPlayer gives a handler a caller who is a player.
func (a *api) asPlayer(handler func(c *gin.Context, caller store.Caller) (any, error)) handler {
	return func(c *gin.Context) (any, error) {
		caller, err := a.caller(c)
		if err != nil {
			return nil, err
		}
		if caller.Player == nil {
			return nil, problem.New(problem.Unauthorized, "sign_in_needed")
		}
		return handler(c, caller)
	}
}

// onGame gives a handler the game in the path, and the caller.
func (a *api) onGame(handler func(c *gin.Context, id string, caller store.Caller) (any, error)) handler {
	return a.onID(store.ErrNotFound, handler)
}

// onID refuses an id of the wrong form as one that nothing has.
func (a *api) onID(notFound error, handler func(c *gin.Context, id string, caller store.Caller) (any, error)) handler {
	return func(c *gin.Context) (any, error) {
		id := fold(c.Param("id"))
		if !store.IsID(id) {
			return nil, notFound
		}
		caller, err := a.caller(c)
		if err != nil {
			return nil, err
		}
		return handler(c, id, caller)
	}
}

// asSeat is onGame and withBody, for what only a seat may do.
func asSeat[Body any](a *api, handler func(c *gin.Context, id string, caller store.Caller, body *Body) (any, error)) handler {
	return a.onGame(func(c *gin.Context, id string, caller store.Caller) (any, error) {
		if caller == (store.Caller{}) {
			return nil, table.ErrNoToken
		}
		return withBody(func(c *gin.Context, body *Body) (any, error) { return handler(c, id, caller, body) })(c)
	})
}

// idempotencyKey returns nil for a request without one. Each player has keys of their own.
func idempotencyKey(c *gin.Context, caller store.Caller, body []byte) (*idempotency.Key, error) {
	given := c.Request.Header.Values("Idempotency-Key")
	if len(given) == 0 {
		return nil, nil
	}
	if err := wire.CheckSecret("Idempotency-Key", given[0]); err != nil {
		return nil, err
	}
	scope := fold(c.Request.URL.Path)
	if caller.Player != nil {
		scope += " " + caller.Player.ID
	}
	return idempotency.NewKey(given[0], scope, body)
}

// decodeKeyed is decode for a route that takes an Idempotency-Key. Bodies that
// differ only in spacing or in the order of their fields count as the same.
func decodeKeyed(c *gin.Context, caller store.Caller, into any) (*idempotency.Key, error) {
	body, err := decode(c, into)
	if err != nil {
		return nil, err
	}
	if err := body.Format(jsontext.ReorderRawObjects(true)); err != nil {
		return nil, err
	}
	return idempotencyKey(c, caller, body)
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
