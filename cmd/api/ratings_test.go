package main_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const seekOneDeck = `{"pool": "one-deck"}`

func threeAccounts(server *apitest.Client) []wire.SignedIn {
	return []wire.SignedIn{server.Account("Ann"), server.Account("Bo"), server.Account("Cy")}
}

func awaitGame(server *apitest.Client, seek wire.Seek, token string) string {
	return *apitest.Read[wire.Seek](server.Get("/seeks/"+seek.ID+"?wait=60", token), http.StatusOK).GameID
}

// playToTheLastMove returns the request that would end a game.
func playToTheLastMove(game *apitest.Game) apitest.Request {
	for view := game.View(apitest.Spectator, ""); ; {
		move := apitest.Read[apitest.List[replay.Move]](game.Get(*view.Turn, "/legal-moves?limit=1"), http.StatusOK).Data[0]
		if len(move.Cards) == view.Seats[*view.Turn].CardsLeft {
			return apitest.Request{Method: http.MethodPost, Path: "/games/" + game.ID + "/moves", Token: game.Tokens[*view.Turn], Body: move}
		}
		view = game.Move(*view.Turn, move)
	}
}

func TestKillsNeitherSeatNorRateAnybodyTwice(t *testing.T) {
	t.Parallel()
	db, random := testdb.New(t), rand.New(rand.NewPCG(1, 2))
	server, behind := apitest.Launch(t, db), testdb.Connect(t, db)
	// A delay grows while the kill comes before the answer, and shrinks otherwise, so kills gather around the commit on any machine.
	seekDelay, moveDelay := longestKillDelay, longestKillDelay
	cutOff := func(request apitest.Request, delay *time.Duration) {
		time.AfterFunc(time.Duration(float64(*delay)*(0.5+random.Float64())), server.Kill)
		if _, err := server.Try(request); err != nil {
			*delay += *delay / 2
		} else {
			*delay -= *delay / 3
		}
		server.Kill()
		server = apitest.Launch(t, db)
	}
	players, games, endedBeforeTheKill := threeAccounts(server.Client), *kills/2, 0
	// counted returns the finished games, and each table's count of the times that they were rated.
	counted := func() string {
		return testdb.Column[string](t, behind, `SELECT count(finished_at) || ' ' || (SELECT count(*) FROM rating_changes) || ' ' ||
			(SELECT coalesce(sum(games), 0) FROM ratings) || ' ' || (SELECT count(rating_change) FROM seats) FROM games`)[0]
	}
	after := func(games int) string { return fmt.Sprint(games, 3*games, 3*games, 3*games) }
	for played := range games {
		server.Seek(players[0], seekOneDeck)
		server.Seek(players[1], seekOneDeck)
		cutOff(apitest.Request{Method: http.MethodPost, Path: "/seeks", Token: players[2].Token, Body: seekOneDeck}, &seekDelay)
		game := server.GameOf(awaitGame(server.Client, server.Seek(players[2], seekOneDeck), players[2].Token), players...)

		last := playToTheLastMove(game)
		cutOff(last, &moveDelay)
		left := counted()
		require.Contains(t, []string{after(played), after(played + 1)}, left)
		if left != after(played) {
			endedBeforeTheKill++
		}
		require.Equal(t, engine.PlayedOut, apitest.Read[wire.View](server.Do(last), http.StatusOK).Result.Reason)
		require.Equal(t, after(played+1), counted())
	}
	server.Kill()
	printed, err := runOnDatabase(t, db, "verify")
	require.NoError(t, err, printed)
	assert.Regexp(t, fmt.Sprintf(`(?m)^%d games verified\n3 players verified`, games), printed)
	t.Logf("%d rated games, of which %d had ended before the kill", games, endedBeforeTheKill)
}

func TestRatingsAndSeeksGoOnAfterABackupOrACopy(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"backup", "copy"} {
		t.Run(command, func(t *testing.T) {
			from, to := testdb.SQLite(t), testdb.SQLite(t)
			if command == "copy" {
				to = testdb.Postgres(t)
			}
			old := apitest.Launch(t, from)
			players := threeAccounts(old.Client)
			ann := players[0]
			old.Match("one-deck", players...).PlayOut()
			old.Seek(players[1], seekOneDeck)
			old.Seek(players[2], seekOneDeck)
			live := old.GameOf(awaitGame(old.Client, old.Seek(ann, seekOneDeck), ann.Token), players...)
			history := "/players/" + ann.Player.ID + "/ratings?pool=one-deck"
			puzzle := old.Puzzle("next", ann.Token).ID
			old.Attempt(ann.Token, puzzle, `{"show_solution": true}`)
			answers := map[string][]byte{"/puzzles/" + puzzle: nil, "/me": nil, "/leaderboard?pool=one-deck": nil, history: nil, "/seeks/" + old.Seek(ann, nil).ID: nil}
			for path := range answers {
				answers[path] = old.Get(path, ann.Token).Expect(http.StatusOK).Body
			}
			old.Kill()
			printed, err := runOnDatabase(t, from, command, to)
			require.NoError(t, err, printed)

			server := apitest.Launch(t, to)
			for path, want := range answers {
				assert.JSONEq(t, string(want), string(server.Get(path, ann.Token).Body), path)
			}
			live.Via(server.Client).PlayOut()
			assert.Len(t, apitest.Read[wire.RatingChangeList](server.Get(history, ""), http.StatusOK).Data, 2)
			printed, err = runOnDatabase(t, to, "verify")
			assert.NoError(t, err, printed)
		})
	}
}

func TestVerifyFindsATamperedRating(t *testing.T) {
	t.Parallel()
	const notAsPlayed, notFromItsGames = "does not have this game as it was played", "is not what its games give"
	for statement, want := range map[string]string{
		"UPDATE ratings SET rating = rating + 1":          notFromItsGames,
		"UPDATE ratings SET wins = wins + 1":              notFromItsGames,
		"UPDATE puzzle_ratings SET rating = rating + 1":   "is not what its attempts give",
		"DELETE FROM ratings":                             "but no rating",
		"UPDATE rating_changes SET rating = rating + 1":   "does not follow from its game number 1",
		"DELETE FROM rating_changes":                      notAsPlayed,
		"UPDATE seats SET rating = 1400 WHERE seat = 0":   notAsPlayed,
		"UPDATE seats SET rating_change = -rating_change": notAsPlayed,
	} {
		server := apitest.Start(t)
		server.Match("one-deck", threeAccounts(server.Client)...).PlayOut()
		server.Attempt(server.Guest("").Token, server.Puzzle("daily", "").ID, `{"show_solution": true}`)
		testdb.Exec(t, testdb.Connect(t, server.DB), statement)
		printed, err := runOnDatabase(t, server.DB, "verify")
		assert.Error(t, err, statement)
		assert.Contains(t, printed, want, statement)
	}
}
