package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

func forkOf(client *apitest.Client, id string, body fields) *apitest.Game {
	return client.Created(client.Post("/replays/"+id+"/fork", "", body))
}

// finishFork plays a fork out, and checks that it is a game like any other.
func finishFork(t *testing.T, fork *apitest.Game, parent replay.Record, step int) replay.Record {
	record := fork.PlayOut()
	require.NoError(t, record.Verify())
	assert.JSONEq(t, `{"ok": true}`, string(fork.Client.Get("/replays/"+fork.ID+"/verify", "").Body))
	assert.Equal(t, replay.SourceFork, record.Source)
	assert.Equal(t, parent.Options, record.Options)
	assert.Equal(t, parent.Seed, record.Seed)
	for seq, move := range parent.Moves[:step] {
		move.At = record.Moves[seq].At
		assert.Equal(t, move, record.Moves[seq])
	}
	return record
}

func TestAForkStartsAtAnyStep(t *testing.T) {
	server := apitest.Start(t)
	redealt := server.Create(fields{"rules": "one-deck", "options": fields{"doubling": true, "kitty": "hidden"}, "seats": threeOpen})
	for seat := range 3 {
		redealt.Join(fields{"entropy": fmt.Sprint("salt ", seat)})
	}
	for range 3 {
		redealt.Move(*redealt.View(nobody, "").Turn, passMove)
	}
	for name, parent := range map[string]replay.Record{
		"redealt, with entropy": redealt.PlayOut(),
		"two decks":             server.Create(fields{"seed": "7", "options": fields{"bidding": "grab"}}).PlayOut(),
		"imported":              imported(server.Client, "/replays", typedGame, http.StatusCreated),
	} {
		t.Run(name, func(t *testing.T) {
			client := server.In(t)
			for step := 0; step < len(parent.Moves); step += 1 + step/12 {
				fork, seat := forkOf(client, parent.ID, fields{"step": step}), parent.Moves[step].Seat
				then := apitest.Read[wire.Step](client.Get(fmt.Sprintf("/replays/%s/steps/%d", parent.ID, step), ""), http.StatusOK)
				view := fork.View(seat, "")
				assert.Equal(t, then.Hands[seat], view.You.Hand, "step %d", step)
				assert.Equal(t, []any{step, &seat, then.Phase, then.Landlord}, []any{view.Seq, view.Turn, view.Phase, view.Landlord})
				assert.Nil(t, view.Seed)
				assert.Nil(t, view.Commitment, "it would point to the parent")
				fork.Move(seat, parent.Moves[step])
			}
			last := len(parent.Moves) - 1
			fork := forkOf(client, parent.ID, fields{"step": last})
			fork.Move(parent.Moves[last].Seat, parent.Moves[last])
			again := finishFork(t, fork, parent, last)
			assert.Equal(t, parent.Result, again.Result)
			finishFork(t, forkOf(client, again.ID, fields{"step": last - 3}), again, last-3)
			assert.Equal(t, parent, apitest.Read[replay.Record](client.Get("/replays/"+parent.ID, ""), http.StatusOK))
		})
	}
}

func TestAForkHasItsOwnSeatsAndSettings(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(fields{"rules": "one-deck", "seed": "7", "public": true, "turn_seconds": 9, "seats": []fields{{"name": "Ann"}, {}, {}}})
	parent := game.PlayOut()

	bots := forkOf(server.Client, parent.ID, fields{"step": 6, "seats": []fields{{"bot": "easy"}, {"bot": "random"}, {"bot": "strong"}}})
	record := finishFork(t, bots, parent, 6)
	assert.Equal(t, replay.ByBot, *record.Moves[6].By)
	assert.Nil(t, record.Seats[0].Name)
	assert.Nil(t, bots.View(nobody, "").TurnSeconds)
	assert.Equal(t, []string{parent.ID}, listed(server.Client, "/replays"))

	open := forkOf(server.Client, parent.ID, fields{"step": 6, "public": true, "seats": []fields{{"open": true}, {"open": true}, {"bot": "easy"}}})
	assert.Equal(t, []string{open.ID}, listed(server.Client, "/games?open=true"))
	server.Get("/games/"+open.ID, game.Tokens[0]).Refused(problem.Unauthorized)
	open.Post(open.Join(fields{"entropy": "this must not reshuffle"}), "/leave", nil).Expect(http.StatusOK)
	open.Join(fields{"name": "Bob", "entropy": "nor this"})
	assert.Equal(t, engine.PhaseWaiting, open.View(0, "").Phase)
	server.Restart()
	open.Join(nil)
	assert.Equal(t, parent.Deal, finishFork(t, open, parent, 6).Deal)
}

func TestAnAbandonedGameIsForkedWhereItStopped(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	version := game.Move(0, playing("33")).Version
	server.Clock.Advance(apitest.AbandonAfter)
	require.Equal(t, engine.Abandoned, game.Await(version).Result.Reason)

	record := finishFork(t, forkOf(server.Client, game.ID, fields{"step": 1}), game.PlayOut(), 1)
	assert.Equal(t, engine.PlayedOut, record.Result.Reason)
}

func TestARefusedForkStoresNothing(t *testing.T) {
	server := apitest.Start(t)
	parent := imported(server.Client, "/replays", oneLineGame, http.StatusCreated)
	path := "/replays/" + parent.ID + "/fork"
	for body, cause := range map[string]string{
		`{}`: "step is missing", `{"step": -1}`: "0 to 6", `{"step": 7}`: "0 to 6", `{"step": "1"}`: "step must be",
		`{"step": 1, "seed": "1"}`: "unknown field", `{"step": 1, "seats": [{}]}`: "3 entries",
		`{"step": 1, "seats": [{}, {}, {"bot": "best"}]}`: "best", `{"step": 1, "turn_seconds": 0}`: "turn_seconds",
	} {
		assert.Contains(t, server.Post(path, "", body).Refused(problem.BadRequest), cause)
	}
	server.Post(path, "no such token", fields{"step": 0}).Refused(problem.Unauthorized)
	server.Post("/replays/aaaaaaaaaaaaaaaaaaaa/fork", "", fields{"step": 0}).Refused(problem.NotFound)
	live := server.Create(inPlay)
	server.Post("/replays/"+live.ID+"/fork", live.Tokens[0], fields{"step": 0}).Refused(problem.GameNotFinished)
	assert.Equal(t, 2, storedGames(t, server))

	const key = "a key for one fork only"
	first := keyed(server.Client, path, key, fields{"step": 2}).Expect(http.StatusCreated)
	assert.Equal(t, first.Body, keyed(server.Client, path, key, fields{"step": 2}).Expect(http.StatusCreated).Body)
	keyed(server.Client, path, key, fields{"step": 3}).Refused(problem.KeyReused)
	assert.Equal(t, 3, storedGames(t, server))
}

// routesNaming returns the routes whose raw answer about a game holds some text.
// It asks every GET route that Swagger has, in each of its formats.
func routesNaming(t *testing.T, text string, game *apitest.Game, seat int) (routes []string) {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	asked := []string{"/games/{id}?include=moves,legal_moves", "/replays/{id}?format=text", "/stats?source=all&format=csv"}
	for route, item := range description.Paths.Map() {
		if route, underAPI := strings.CutPrefix(route, "/api/v1"); underAPI && item.Get != nil {
			asked = append(asked, route)
		}
	}
	for _, route := range asked {
		var raw string
		if path := strings.NewReplacer("{id}", game.ID, "{n}", "1").Replace(route); strings.HasSuffix(path, "/events") {
			raw = fmt.Sprint(follow(t, game, seat, "0").untilView())
		} else {
			answer := game.Client.Get(path, game.Token(seat))
			raw = fmt.Sprint(answer.Header, string(answer.Body))
		}
		if strings.Contains(raw, text) {
			routes = append(routes, route)
		}
	}
	return routes
}

func TestAForkNamesItsParentOnlyOnceFinishedAndToThoseWhoMayKnow(t *testing.T) {
	for _, public := range []bool{false, true} {
		t.Run(fmt.Sprint("public parent: ", public), func(t *testing.T) {
			server := apitest.Start(t)
			parent := server.Create(fields{"rules": "one-deck", "public": public}).PlayOut()
			var lists []string // where a public parent stands on its own account
			if public {
				lists = []string{"/games", "/replays"}
			}
			step := len(parent.Moves) - 2
			created := server.Post("/replays/"+parent.ID+"/fork", "", fields{"step": step, "public": true, "seats": []fields{{}, {}, {"open": true}}})
			fork := server.Created(created)
			staysSecret := func(answer *apitest.Response) {
				for _, secret := range []string{parent.ID, *parent.Seed, *parent.Commitment} {
					assert.NotContains(t, fmt.Sprint(answer.Header, string(answer.Body)), secret)
				}
				for _, seat := range []int{nobody, 0} {
					assert.ElementsMatch(t, lists, routesNaming(t, parent.ID, fork, seat))
					assert.Empty(t, routesNaming(t, *parent.Commitment, fork, seat))
				}
			}
			staysSecret(created)
			fork.Join(nil)
			staysSecret(fork.Post(parent.Moves[step].Seat, "/moves", parent.Moves[step]).Expect(http.StatusOK))

			last := fork.Move(parent.Moves[step+1].Seat, parent.Moves[step+1])
			assert.Equal(t, &replay.Fork{GameID: parent.ID, Step: step}, last.ForkedFrom)
			told := append([]string{
				"/games/{id}", "/games/{id}?include=moves,legal_moves", "/games/{id}/events", "/replays/{id}", "/replays/{id}?format=text",
			}, lists...)
			for range 2 {
				assert.Subset(t, routesNaming(t, parent.ID, fork, 2), told)
				if public {
					assert.Subset(t, routesNaming(t, parent.ID, fork, nobody), told)
				} else {
					assert.Empty(t, routesNaming(t, parent.ID, fork, nobody))
				}
				server.Restart()
			}
			assert.NotContains(t, string(fork.Post(0, "/rematch", nil).Expect(http.StatusOK).Body), parent.ID)
		})
	}
}
