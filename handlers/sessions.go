package handlers

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/player"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Sign in
// @Description A refusal does not tell which of name and password was wrong.
// @ID signIn
// @Tags players
// @Param account body wire.SignIn true "An account's name and password."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} wire.SignedIn "The player, and a new token."
// @Failure 401 {object} wire.Problem "unauthorized"
// @Failure 422 {object} wire.Problem "key_reused"
// @Router /api/v1/sessions [post]
func (a *api) signIn(c *gin.Context) (any, error) {
	var body wire.SignIn
	key, err := decodeKeyed(c, store.Caller{}, &body)
	if err != nil {
		return nil, err
	}
	return answerSignedIn(c, body.SessionChoice, func() (*wire.SignedIn, error) { return a.Players.SignIn(c.Request.Context(), body, key) })
}

func answerSignedIn(c *gin.Context, choice wire.SessionChoice, open func() (*wire.SignedIn, error)) (any, error) {
	// Or another origin's page could sign the browser in as somebody else.
	if err := checkOrigin(c); choice.Cookie && err != nil {
		return nil, err
	}
	signedIn, err := open()
	if err != nil {
		return nil, err
	}
	if choice.Cookie {
		setCookie(c, signedIn.Token, player.SessionLasts)
		signedIn.Token = ""
	}
	c.Status(http.StatusCreated)
	return signedIn, nil
}

// @Summary List the caller's tokens
// @ID listSessions
// @Tags players
// @Security Player
// @Success 200 {object} wire.SessionList "Sessions and long-lived tokens, newest first."
// @Router /api/v1/sessions [get]
func (a *api) listSessions(c *gin.Context, caller store.Caller) (any, error) {
	return a.Players.Sessions(c.Request.Context(), caller)
}

// @Summary End one of the caller's tokens
// @ID endSession
// @Tags players
// @Security Player
// @Param id path string true "The session's id, or current for the token of this request."
// @Success 204 "The token no longer works."
// @Router /api/v1/sessions/{id} [delete]
func (a *api) endSession(c *gin.Context, caller store.Caller) (any, error) {
	id := fold(c.Param("id"))
	if id == "current" {
		id = caller.SessionID
	}
	if !store.IsID(id) {
		return nil, store.ErrNoSession
	}
	if err := a.Store.EndSession(c.Request.Context(), caller.Player.ID, id); err != nil {
		return nil, err
	}
	if id == caller.SessionID {
		keepCookie(c, caller, 0)
	}
	c.Status(http.StatusNoContent)
	return nil, nil
}

// @Summary Make a long-lived token, for a program
// @Description It never expires. It ends when it is revoked, or the password changes.
// @ID createToken
// @Tags players
// @Security Player
// @Param token body wire.NewToken false "What to call it."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} wire.IssuedToken "The only copy of the token."
// @Failure 422 {object} wire.Problem "key_reused"
// @Router /api/v1/me/tokens [post]
func (a *api) createToken(c *gin.Context, caller store.Caller) (any, error) {
	var body wire.NewToken
	key, err := decodeKeyed(c, caller, &body)
	if err != nil {
		return nil, err
	}
	c.Status(http.StatusCreated)
	return a.Players.IssueToken(c.Request.Context(), caller.Player, body.Label, key)
}
