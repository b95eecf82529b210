package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func cookieOf(t *testing.T, response *apitest.Response) *http.Cookie {
	cookie, err := http.ParseSetCookie(response.Header.Get("Set-Cookie"))
	require.NoError(t, err)
	return cookie
}

// inBrowser sends a request with a cookie, and with more headers given as a name and a value.
func inBrowser(server *apitest.Server, cookie *http.Cookie, method, path string, body any, header ...string) *apitest.Response {
	headers := map[string]string{}
	if cookie != nil {
		headers["Cookie"] = cookie.Name + "=" + cookie.Value
	}
	for i := 0; i < len(header); i += 2 {
		headers[header[i]] = header[i+1]
	}
	return server.Do(apitest.Request{Method: method, Path: path, Body: body, Header: headers})
}

func TestThePagesSessionIsACookieThatNoScriptSees(t *testing.T) {
	server := apitest.Start(t)
	assert.Empty(t, server.Post("/players", "", nil).Header.Get("Set-Cookie"), "a program gets none")
	made := server.Post("/players", "", fields{"cookie": true}).Expect(http.StatusCreated)
	cookie := cookieOf(t, made)
	assert.Equal(t, []any{true, http.SameSiteLaxMode, "/api/", false}, []any{cookie.HttpOnly, cookie.SameSite, cookie.Path, cookie.Secure})
	game := server.Create(fields{"rules": "one-deck", "seats": threeOpen})
	for _, answer := range []*apitest.Response{
		made,
		inBrowser(server, cookie, http.MethodPost, "/games/"+game.ID+"/join", nil),
		inBrowser(server, cookie, http.MethodPost, "/games/"+game.ID+"/join", nil),
		inBrowser(server, cookie, http.MethodGet, "/sessions", nil),
	} {
		require.Less(t, answer.Status, 300)
		assert.NotContains(t, string(answer.Body), cookie.Value)
	}
	assert.NotNil(t, apitest.Read[wire.View](inBrowser(server, cookie, http.MethodGet, "/games/"+game.ID, nil), http.StatusOK).You)
	renewed := cookieOf(t, inBrowser(server, cookie, http.MethodGet, "/me", nil, "X-Forwarded-Proto", "https"))
	assert.Equal(t, []any{cookie.Value, true}, []any{renewed.Value, renewed.Secure})

	assert.Negative(t, cookieOf(t, inBrowser(server, cookie, http.MethodDelete, "/sessions/current", nil)).MaxAge)
	inBrowser(server, cookie, http.MethodGet, "/me", nil).Refused(problem.Unauthorized)
	assert.Nil(t, apitest.Read[wire.View](inBrowser(server, cookie, http.MethodGet, "/games/"+game.ID, nil), http.StatusOK).You, "it can still watch")
}

func TestAnotherOriginCannotUseOrSetTheCookie(t *testing.T) {
	server := apitest.Start(t)
	credentials := fields{"name": "Ann", "password": apitest.Password, "cookie": true}
	cookie := cookieOf(t, server.Post("/players", "", credentials))
	game := "/games/" + server.Create(fields{"rules": "one-deck", "seats": threeOpen}).ID
	for _, from := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.example"}} {
		inBrowser(server, cookie, http.MethodDelete, "/me", nil, from...).Refused(problem.Forbidden)
		inBrowser(server, cookie, http.MethodPatch, "/me", fields{"name": "Fool"}, from...).Refused(problem.Forbidden)
		for _, path := range []string{"/me/tokens", game + "/join", game + "/leave"} {
			inBrowser(server, cookie, http.MethodPost, path, nil, from...).Refused(problem.Forbidden)
		}
		inBrowser(server, cookie, http.MethodPost, "/games", fields{"seats": []fields{{"me": true}, {}, {}, {}}}, from...).Refused(problem.Forbidden)
		inBrowser(server, nil, http.MethodPost, "/sessions", credentials, from...).Refused(problem.Forbidden)
		inBrowser(server, nil, http.MethodPost, "/players", fields{"cookie": true}, from...).Refused(problem.Forbidden)
		inBrowser(server, nil, http.MethodPost, "/players", nil, from...).Expect(http.StatusCreated)
	}
	inBrowser(server, cookie, http.MethodPost, game+"/join", nil, "Origin", server.URL).Expect(http.StatusOK)
}
