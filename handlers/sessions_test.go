package handlers_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func issueToken(server *apitest.Server, token string) wire.IssuedToken {
	return apitest.Read[wire.IssuedToken](server.Post("/me/tokens", token, fields{"label": "my bot"}), http.StatusCreated)
}

func TestASignInDoesNotTellWhichWasWrong(t *testing.T) {
	server := apitest.Start(t)
	server.Account("Ann")
	server.Guest("Bo")
	wrongPassword := signIn(server, "Ann", "not her password").Expect(http.StatusUnauthorized).Body
	for _, name := range []string{"Nobody", "Bo", ""} {
		assert.JSONEq(t, string(wrongPassword), string(signIn(server, name, apitest.Password).Body))
		assert.JSONEq(t, string(wrongPassword), string(signIn(server, name, "").Body))
	}
}

func TestTokensAreListedAndEnded(t *testing.T) {
	server := apitest.Start(t)
	ann, bo := server.Account("Ann"), server.Account("Bo")
	server.Clock.Advance(time.Second)
	bot := issueToken(server, ann.Token)
	listed := apitest.Read[wire.SessionList](server.Get("/sessions", ann.Token), http.StatusOK).Data
	require.Len(t, listed, 2)
	assert.Equal(t, bot.Session, listed[0])
	assert.True(t, listed[1].Current)

	deleteAs(server, bo.Token, "/sessions/"+bot.ID).Refused(problem.NotFound)
	server.Get("/me", bot.Token).Expect(http.StatusOK)
	deleteAs(server, ann.Token, "/sessions/"+bot.ID).Expect(http.StatusNoContent)
	server.Get("/me", bot.Token).Refused(problem.Unauthorized)
	deleteAs(server, ann.Token, "/sessions/current").Expect(http.StatusNoContent)
	server.Get("/me", ann.Token).Refused(problem.Unauthorized)

	for range 20 {
		issueToken(server, bo.Token)
	}
	assert.Contains(t, server.Post("/me/tokens", bo.Token, nil).Refused(problem.BadRequest), "20")
}

func TestASessionLastsAYearFromItsUseAndABotsTokenForGood(t *testing.T) {
	server := apitest.Start(t)
	used, unused := server.Account("Ann"), server.Account("Bo")
	bot := issueToken(server, used.Token)
	server.Clock.Advance(364 * day)
	server.Get("/me", used.Token).Expect(http.StatusOK)
	server.Clock.Advance(2 * day)
	server.Get("/me", unused.Token).Refused(problem.Unauthorized)
	require.NoError(t, server.Players.Tidy(t.Context()))
	server.Get("/me", used.Token).Expect(http.StatusOK)
	server.Get("/me", bot.Token).Expect(http.StatusOK)
	server.Clock.Advance(1000 * day)
	server.Get("/me", bot.Token).Expect(http.StatusOK)
}

func TestANewPasswordEndsTheOtherSessions(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Account("Ann")
	other := issueToken(server, ann.Token)
	patchMe(server, ann.Token, fields{"password": "a new password"}).Refused(problem.Forbidden)
	patchMe(server, ann.Token, fields{"password": "a new password", "old_password": "a wrong one"}).Refused(problem.Forbidden)
	patchMe(server, ann.Token, fields{"name": "Anna"}).Expect(http.StatusOK)
	server.Get("/me", other.Token).Expect(http.StatusOK)

	patchMe(server, ann.Token, fields{"password": "a new password", "old_password": apitest.Password}).Expect(http.StatusOK)
	server.Get("/me", other.Token).Refused(problem.Unauthorized)
	server.Get("/me", ann.Token).Expect(http.StatusOK)
	signIn(server, "Anna", apitest.Password).Refused(problem.Unauthorized)
	signIn(server, "Anna", "a new password").Expect(http.StatusCreated)
}

func TestGuessingIsSlowedForEachNameAndEachClient(t *testing.T) {
	server := limited(t, limit.Config{}, netip.MustParsePrefix("127.0.0.0/8"))
	server.Account("Ann")
	server.Account("Bo")
	from := func(host int, name, password string) *apitest.Response {
		return server.Do(apitest.Request{
			Method: http.MethodPost, Path: "/sessions", Body: fields{"name": name, "password": password},
			Header: map[string]string{"X-Forwarded-For": fmt.Sprint("192.0.2.", host)},
		})
	}
	for host := range 10 {
		from(host, []string{"Ann", "ＡＮＮ"}[host%2], "a guess").Refused(problem.Unauthorized)
	}
	slowed := from(99, "Ann", apitest.Password)
	slowed.Refused(problem.RateLimited)
	assert.Equal(t, "30", slowed.Header.Get("Retry-After"))

	for i := range 20 {
		from(50, fmt.Sprint("name ", i), "a guess").Refused(problem.Unauthorized)
	}
	from(50, "Bo", apitest.Password).Refused(problem.RateLimited)
	from(51, "Bo", apitest.Password).Expect(http.StatusCreated)
	server.Clock.Advance(30 * time.Second)
	from(50, "Ann", apitest.Password).Expect(http.StatusCreated)
}

func TestGuessesMadeAtOnceAreSlowedToo(t *testing.T) {
	server := apitest.Start(t)
	_, statuses := atOnce(40, func(int) *apitest.Response { return signIn(server, "Ann", "a guess") })
	const hashedAtOnce = 2
	assert.LessOrEqual(t, statuses[http.StatusUnauthorized], 10+hashedAtOnce-1)
	assert.Equal(t, 40, statuses[http.StatusUnauthorized]+statuses[http.StatusTooManyRequests])
}

func TestNeitherTheDatabaseNorTheLogHoldsASecret(t *testing.T) {
	db := testdb.SQLite(t)
	server := apitest.StartOn(t, db)
	ann := apitest.Read[wire.SignedIn](server.Do(apitest.Request{
		Method: http.MethodPost, Path: "/players", Body: fields{"name": "Ann Example", "password": apitest.Password},
		Header: map[string]string{"Idempotency-Key": "a key of sixteen or more"},
	}), http.StatusCreated)
	bot := issueToken(server, ann.Token)
	server.Stop()

	kept := server.Log.String()
	files, err := filepath.Glob(db + "*")
	require.NoError(t, err)
	for _, file := range files {
		bytes, err := os.ReadFile(file)
		require.NoError(t, err)
		kept += string(bytes)
	}
	assert.True(t, strings.Contains(kept, "Ann Example") && strings.Contains(kept, "$argon2id$"))
	for _, secret := range []string{apitest.Password, ann.Token, bot.Token} {
		assert.False(t, strings.Contains(kept, secret), secret)
	}
}
