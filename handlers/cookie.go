package handlers

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/player"
	"github.com/doudizhu/doudizhu/internal/store"
)

const (
	sessionCookie = "doudizhu_session"
	// markCookie holds no secret. It tells the page, which cannot see the other, that there is a session.
	markCookie = "doudizhu_signed_in"
)

var ownOrigin http.CrossOriginProtection

// checkOrigin refuses a change that another origin's page had the browser ask for. Such a page
// cannot read an answer either, since CORS never allows credentials.
func checkOrigin(c *gin.Context) error {
	if ownOrigin.Check(c.Request) != nil {
		return problem.New(problem.Forbidden, "other_origin").At("Origin")
	}
	return nil
}

// callerByCookie takes a cookie that has ended for none, so that its browser can still watch and play.
func (a *api) callerByCookie(c *gin.Context) (store.Caller, error) {
	token, _ := c.Cookie(sessionCookie)
	if token == "" {
		return store.Caller{}, nil
	}
	if err := checkOrigin(c); err != nil {
		return store.Caller{}, err
	}
	caller, err := a.Players.Identify(c.Request.Context(), token)
	if errors.Is(err, player.ErrSignedOut) {
		err = nil
	}
	caller.Token = "" // no answer may show it to scripts
	return caller, err
}

// setCookie with no time left deletes the cookie.
func setCookie(c *gin.Context, token string, lasts time.Duration) {
	cookie := &http.Cookie{
		Name: sessionCookie, Value: token, Path: basePath(c) + "/api/", MaxAge: int(lasts.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.EqualFold(c.GetHeader("X-Forwarded-Proto"), "https") || strings.HasPrefix(c.GetHeader("Origin"), "https:"),
	}
	if lasts == 0 {
		cookie.MaxAge = -1
	}
	http.SetCookie(c.Writer, cookie)
	cookie.Name, cookie.Value, cookie.Path, cookie.HttpOnly = markCookie, "1", basePath(c)+"/", false
	http.SetCookie(c.Writer, cookie)
}

// keepCookie sets the cookie that the caller came with, if any, for some time from now.
func keepCookie(c *gin.Context, caller store.Caller, lasts time.Duration) {
	if token, _ := c.Cookie(sessionCookie); caller.Token == "" {
		setCookie(c, token, lasts)
	}
}
