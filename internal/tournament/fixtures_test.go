package tournament_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

type fields = map[string]any

func named(n int) (entrants []fields) {
	for i := range n {
		entrants = append(entrants, fields{"name": fmt.Sprint("entrant ", i)})
	}
	return entrants
}

// organise makes a one-deck tournament, which waits for its start.
func organise(server *apitest.Server, format string, boards int, entrants []fields, more ...fields) *apitest.Tournament {
	body := fields{"format": format, "rules": "one-deck", "boards": boards, "entrants": entrants}
	for _, extra := range more {
		maps.Copy(body, extra)
	}
	return server.Organise("", body)
}

func join(cup *apitest.Tournament, token string, body any) wire.Entered {
	return apitest.Read[wire.Entered](cup.Post(token, "/join", body), http.StatusOK)
}

func remove(cup *apitest.Tournament, token string, entrant any) *apitest.Response {
	return cup.Client.Do(apitest.Request{Method: http.MethodDelete, Path: fmt.Sprintf("/tournaments/%s/entrants/%v", cup.ID, entrant), Token: token})
}

func finish(cup *apitest.Tournament) wire.Tournament {
	return apitest.Read[wire.Tournament](cup.Post(cup.Organiser, "/finish", nil), http.StatusOK)
}

func recordOf(client *apitest.Client, id string) replay.Record {
	return apitest.Read[replay.Record](client.Get("/replays/"+id, ""), http.StatusOK)
}

func reasonOf(response *apitest.Response, status int) string {
	return string(apitest.Read[wire.Problem](response, status).Reason)
}

func standingsByEntrant(view wire.Tournament) map[int]wire.Standing {
	rows := map[int]wire.Standing{}
	for _, row := range view.Standings {
		rows[row.Entrant.Entrant] = row
	}
	return rows
}

// peerOf returns a second server on PostgreSQL, and the same one on SQLite, which is for one server.
func peerOf(server *apitest.Server) *apitest.Server {
	if testdb.IsPostgres(server.DB) {
		return server.Another()
	}
	return server
}

// letTimePass moves the clock in steps that no server takes for an outage, until something holds.
func letTimePass(t *testing.T, server *apitest.Server, until func() bool) {
	t.Helper()
	for began := time.Now(); !until(); time.Sleep(2 * time.Millisecond) {
		require.Less(t, time.Since(began), 2*time.Minute)
		server.Clock.Advance(500 * time.Millisecond)
	}
}
