package handlers_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

const day = 24 * time.Hour

func patchMe(server *apitest.Server, token string, change fields) *apitest.Response {
	return server.Do(apitest.Request{Method: http.MethodPatch, Path: "/me", Token: token, Body: change})
}

func deleteAs(server *apitest.Server, token, path string) *apitest.Response {
	return server.Do(apitest.Request{Method: http.MethodDelete, Path: path, Token: token})
}

func signIn(server *apitest.Server, name, password string) *apitest.Response {
	return server.Post("/sessions", "", fields{"name": name, "password": password})
}

func TestAGuestBecomesAnAccountAndKeepsEverything(t *testing.T) {
	server := apitest.Start(t)
	guest := apitest.Read[wire.SignedIn](server.Post("/players", "", nil), http.StatusCreated)
	assert.True(t, guest.Player.Guest)
	assert.Nil(t, guest.Player.Name)
	game := seatedGame(server, guest)

	patchMe(server, guest.Token, fields{"password": apitest.Password}).Refused(problem.BadRequest)
	account := apitest.Read[wire.Account](patchMe(server, guest.Token, fields{"name": "张伟", "password": apitest.Password}), http.StatusOK)
	assert.Equal(t, []any{guest.Player.ID, "张伟", false}, []any{account.ID, *account.Name, account.Guest})

	server.Restart()
	phone := apitest.Read[wire.SignedIn](signIn(server, "张 伟", apitest.Password), http.StatusCreated)
	assert.NotEqual(t, guest.Token, phone.Token)
	for _, token := range []string{guest.Token, phone.Token} {
		assert.Equal(t, account, apitest.Read[wire.Account](server.Get("/me", token), http.StatusOK))
		assert.Equal(t, []string{game.ID}, myGames(server, token, ""))
	}
	assert.Equal(t, account, apitest.Read[wire.Account](server.Get("/players/"+strings.ToUpper(account.ID), ""), http.StatusOK))
}

func TestAnAccountsNameIsNobodyElsesInAnyForm(t *testing.T) {
	server := apitest.Start(t)
	for name, forms := range map[string][]string{
		"Bob": {"bob", "ＢＯＢ", " Bob ", "B o b", "Bob\u200b", "Bob\u3164"},
		"张伟":  {"张 伟", "张\u3000伟", "张\ufe0f伟"},
		"Zoë": {"Zoe\u0308", "ZOË"},
	} {
		server.Account(name)
		guest := server.Guest("")
		for _, form := range forms {
			server.Post("/players", "", fields{"name": form, "password": apitest.Password}).Refused(problem.NameTaken)
			server.Post("/players", "", fields{"name": form}).Refused(problem.NameTaken)
			patchMe(server, guest.Token, fields{"name": form}).Refused(problem.NameTaken)
		}
	}
	assert.NotEqual(t, server.Guest("Cy").Player.ID, server.Guest("Cy").Player.ID, "guests may share a label")
	server.Account("Cy")
}

func TestOneOfThoseWhoAskForANameAtOnceGetsIt(t *testing.T) {
	server := apitest.Start(t)
	servers := []*apitest.Server{server, server.Another()}
	_, statuses := atOnce(6, func(i int) *apitest.Response {
		return servers[i%2].Post("/players", "", fields{"name": "Ann", "password": apitest.Password})
	})
	assert.Equal(t, map[int]int{http.StatusCreated: 1, http.StatusConflict: 5}, statuses)
}

func TestABadNameOrPasswordIsRefusedByItsCause(t *testing.T) {
	server := apitest.Start(t)
	for _, c := range []struct{ name, password, reason, field string }{
		{"Ann", "", "secret_length", "password"},
		{"Ann", "1234567", "secret_length", "password"},
		{"Ann", strings.Repeat("密", 257), "secret_length", "password"},
		{"Ann", "1234\x005678", "password_not_text", "password"},
		{"\u2800", apitest.Password, "name_not_visible", "name"},
		{strings.Repeat("李", 33), apitest.Password, "name_too_long", "name"},
	} {
		refusal := apitest.Read[struct{ Reason, Field string }](server.Post("/players", "", fields{"name": c.name, "password": c.password}), http.StatusBadRequest)
		assert.Equal(t, []string{c.reason, c.field}, []string{refusal.Reason, refusal.Field})
	}
	server.Post("/players", "", fields{"name": strings.Repeat("李", 32), "password": "caf\u00e9 noir"}).Expect(http.StatusCreated)
	signIn(server, strings.Repeat("李", 32), "cafe\u0301 noir").Expect(http.StatusCreated)
}

func TestAKeyMakesOnePlayer(t *testing.T) {
	server := apitest.Start(t)
	request := apitest.Request{
		Method: http.MethodPost, Path: "/players", Body: fields{"name": "Ann", "password": apitest.Password, "bot": true},
		Header: map[string]string{"Idempotency-Key": "a key of sixteen or more"},
	}
	first := apitest.Read[wire.SignedIn](server.Do(request), http.StatusCreated)
	assert.True(t, first.Player.Bot)
	assert.Equal(t, first, apitest.Read[wire.SignedIn](server.Do(request), http.StatusCreated))
}

func TestMakingPlayersIsLimited(t *testing.T) {
	server := limited(t, limit.Config{PlayersPerHour: 3, Loopback: true})
	_, statuses := atOnce(10, func(int) *apitest.Response { return server.Post("/players", "", nil) })
	assert.Equal(t, map[int]int{http.StatusCreated: 3, http.StatusTooManyRequests: 7}, statuses)
	server.Clock.Advance(20 * time.Minute)
	server.Guest("")
}

func TestOnlyGuestsWhoNeverPlayedAreDropped(t *testing.T) {
	server := apitest.Start(t)
	idle, played, account := server.Guest("idle"), server.Guest("played"), server.Account("Ann")
	seatedGame(server, played).PlayOut()
	server.Clock.Advance(29 * day)
	require.NoError(t, server.Players.Tidy(t.Context()))
	server.Get("/me", idle.Token).Expect(http.StatusOK)

	server.Clock.Advance(day)
	require.NoError(t, server.Players.Tidy(t.Context()))
	server.Get("/me", idle.Token).Refused(problem.Unauthorized)
	server.Get("/players/"+idle.Player.ID, "").Refused(problem.NotFound)
	server.Get("/me", played.Token).Expect(http.StatusOK)
	server.Get("/me", account.Token).Expect(http.StatusOK)
}

func TestDeletingAPlayerTakesTheirNameOffEveryGame(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Account("Ann Example")
	finished, live := seatedGame(server, ann), seatedGame(server, ann)
	record := finished.PlayOut()
	server.Get("/replays/"+finished.ID+"/review", "").Expect(http.StatusOK)
	paths := []string{
		"/games", "/games/" + live.ID, "/games/" + finished.ID, "/replays/" + finished.ID, "/replays/" + finished.ID + "?format=text", "/stats",
	}
	for _, path := range paths {
		require.Contains(t, string(server.Get(path, "").Body), "Ann Example", path)
	}

	deleteAs(server, ann.Token, "/me").Expect(http.StatusNoContent)
	server.Get("/me", ann.Token).Refused(problem.Unauthorized)
	signIn(server, "Ann Example", apitest.Password).Refused(problem.Unauthorized)
	server.Get("/players/"+ann.Player.ID, "").Refused(problem.NotFound)
	for _, path := range append(paths, "/replays/"+finished.ID+"/review") {
		body := string(server.Get(path, "").Expect(http.StatusOK).Body)
		assert.NotContains(t, body, "Ann Example", path)
		assert.NotContains(t, body, ann.Player.ID, path)
	}
	assert.True(t, live.View(nobody, "").Seats[0].AutoPlay, "the others are not left waiting")
	assert.Equal(t, record.Moves, apitest.Read[replay.Record](server.Get("/replays/"+finished.ID, ""), http.StatusOK).Moves)
	assert.True(t, apitest.Read[struct{ OK bool }](server.Get("/replays/"+finished.ID+"/verify", ""), http.StatusOK).OK)
	server.Account("Ann Example")
}

func TestADeletionThatWasCutOffIsEnded(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Account("Ann")
	game := seatedGame(server, ann)
	game.PlayOut()
	before, err := server.Store.Player(t.Context(), ann.Player.ID)
	require.NoError(t, err)
	now := store.Some(server.Clock.Now().UnixMicro())
	require.NoError(t, server.Store.ChangePlayer(t.Context(), *before, models.Player{ID: before.ID, ClosedAt: now, DropAt: now}, ""))

	server.Restart()
	game = game.Via(server.Client)
	require.NotNil(t, game.View(nobody, "").Seats[0].Name)
	require.NoError(t, server.Players.Tidy(t.Context()))
	assert.Nil(t, game.View(nobody, "").Seats[0].Name)
}
