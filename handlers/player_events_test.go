package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func followPlayer(t *testing.T, server *apitest.Server, player wire.SignedIn) *eventReader {
	return openStream(t, server.Client, apitest.Request{Method: http.MethodGet, Path: "/me/events", Token: player.Token})
}

func (r *eventReader) expect(name string, game *apitest.Game) {
	r.t.Helper()
	require.Equal(r.t, game.ID, dataOf[wire.GameEvent](r.t, r.next(), name, "").GameID)
}

func (r *eventReader) expectNothingYet() {
	r.t.Helper()
	require.Equal(r.t, sentEvent{comment: "still here"}, r.next())
}

// peerOf returns a second server on PostgreSQL, and the same one on SQLite, which is for one server.
func peerOf(server *apitest.Server) *apitest.Server {
	if testdb.IsPostgres(server.DB) {
		return server.Another()
	}
	return server
}

// tableOf makes a game in which the player has one seat, and the test all the others.
func tableOf(server *apitest.Server, player wire.SignedIn, seat int, body fields) *apitest.Game {
	seats := []fields{{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}}
	seats[seat]["me"] = true
	return server.Created(server.Post("/games", player.Token, plus(body, fields{"seats": seats})))
}

func TestAPlayerHearsOfTheDealAndOfEachTurnOnAnyServer(t *testing.T) {
	server := apitest.Start(t)
	peer, bo := peerOf(server), server.Guest("Bo")
	stream := followPlayer(t, peer, bo)
	stream.expectNothingYet()

	server.Create(inPlay).Step()
	game := server.Create(plus(inPlay, fields{"seats": []fields{{}, {"open": true}, {"open": true}}}))
	game.Tokens[1] = bo.Token
	game.Post(1, "/join", nil).Expect(http.StatusOK)
	game.Join(nil)
	stream.expect("game_started", game)
	for _, cards := range []string{"3", "4"} {
		game.Move(0, playing(cards))
		stream.expect("your_turn", game)
		game.Move(1, passMove)
		stream.expect("turn_ended", game)
		game.Move(2, passMove)
	}

	dealtAtOnce := tableOf(server, bo, 0, inPlay)
	stream.expect("game_started", dealtAtOnce)
	stream.expect("your_turn", dealtAtOnce)
	server.Clock.Advance(15 * time.Second)
	stream.expectNothingYet()
}

func TestAPlayerHearsWhenAGameOrAnOfferEnds(t *testing.T) {
	server := apitest.Start(t)
	bo := server.Guest("Bo")
	game := tableOf(server, bo, 1, inPlay)
	stream := followPlayer(t, peerOf(server), bo)
	stream.expectNothingYet()
	game.PlayOut()
	event := stream.next()
	for event.name == "your_turn" || event.name == "turn_ended" {
		event = stream.next()
	}
	assert.Equal(t, game.ID, dataOf[wire.GameEvent](t, event, "game_ended", "").GameID)

	next := askedBy(0, game)
	dataOf[wire.RematchOffer](t, stream.next(), "rematch_offered", "")
	next.Post(0, "/leave", nil).Expect(http.StatusOK)
	stream.expect("offer_ended", next)
}

func TestANewStreamTellsTheTurnsAndOffersThatHold(t *testing.T) {
	server := apitest.Start(t)
	bo := server.Guest("Bo")
	offered, withdrawn := tableOf(server, bo, 1, inPlay), tableOf(server, bo, 1, inPlay)
	offered.PlayOut()
	withdrawn.PlayOut()
	watching := followPlayer(t, server, bo)
	watching.expectNothingYet()

	next := apitest.Read[wire.View](offered.Post(2, "/rematch", nil), http.StatusOK)
	offer := wire.RematchOffer{GameID: next.ID, PreviousGameID: offered.ID, Name: new("Cy")}
	assert.Equal(t, offer, dataOf[wire.RematchOffer](t, watching.next(), "rematch_offered", ""))
	withdrawn.ID = apitest.Read[wire.View](withdrawn.Post(0, "/rematch", nil), http.StatusOK).ID
	withdrawn.Post(0, "/leave", nil).Expect(http.StatusOK)
	server.Clock.Advance(time.Second)
	tableOf(server, bo, 1, inPlay)
	damaged, toMove := tableOf(server, bo, 0, inPlay), tableOf(server, bo, 0, inPlay)
	server.Stop()
	testdb.Exec(t, testdb.Connect(t, server.DB), "UPDATE games SET seq = 9 WHERE id = '"+damaged.ID+"'")
	server.Resume()

	stream := followPlayer(t, server, bo)
	assert.Equal(t, offer, dataOf[wire.RematchOffer](t, stream.next(), "rematch_offered", ""))
	stream.expect("your_turn", toMove)
	server.Clock.Advance(15 * time.Second)
	stream.expectNothingYet()
}

func TestAPlayersStreamEndsWithItsSession(t *testing.T) {
	server := apitest.Start(t)
	bo := server.Guest("Bo")
	server.Get("/me/events", "").Refused(problem.Unauthorized)
	stream := followPlayer(t, server, bo)
	stream.expectNothingYet()
	peerOf(server).Do(apitest.Request{Method: http.MethodDelete, Path: "/sessions/current", Token: bo.Token}).Expect(http.StatusNoContent)
	server.Clock.Advance(15 * time.Second)
	assert.Zero(t, stream.next())
	awaitMetric(t, server, "doudizhu_open_streams 0")
}

func TestAPlayerMissesNothingWhileTheirServerIsNotListening(t *testing.T) {
	t.Parallel()
	here := apitest.StartOn(t, testdb.Postgres(t))
	bo := here.Guest("Bo")
	stream := followPlayer(t, here.Another(), bo)
	stream.expectNothingYet()
	first := tableOf(here, bo, 1, inPlay)
	stream.expect("game_started", first)

	require.NotEmpty(t, testdb.Column[bool](t, testdb.Connect(t, here.DB),
		"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'doudizhu listener' AND datname = current_database()"))
	game := tableOf(here, bo, 0, inPlay)
	stream.expect("game_started", game)
	stream.expect("your_turn", game)
}
