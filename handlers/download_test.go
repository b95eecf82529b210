package handlers_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

func linesOf[Row any](t *testing.T, response *apitest.Response) (rows []Row) {
	t.Helper()
	for line := range bytes.Lines(response.Expect(http.StatusOK).Body) {
		var row Row
		require.NoError(t, json.Unmarshal(line, &row))
		rows = append(rows, row)
	}
	return rows
}

func downloaded(t *testing.T, server *apitest.Server, query, token string) (ids []string) {
	t.Helper()
	for _, record := range linesOf[replay.Record](t, server.Get("/replays/export?"+query, token)) {
		ids = append(ids, record.ID)
	}
	return ids
}

func TestADownloadHasTheGamesThatItsCallerMayList(t *testing.T) {
	server := apitest.Start(t)
	ann, bo := server.Account("Ann"), server.Account("Bo")
	made := func(more fields) *apitest.Game {
		server.Clock.Advance(time.Second)
		return server.Created(server.Post("/games", ann.Token, plus(plus(inPlay, fields{"seats": []fields{{"me": true}, {}, {}}}), more)))
	}
	inClub := fields{"collection": strings.TrimPrefix(packClub, "collection=")}
	unlisted, public, club := made(nil).PlayOut().ID, made(fields{"public": true}).PlayOut().ID, made(inClub).PlayOut().ID
	live := made(plus(inClub, fields{"public": true}))

	anns := "player_id=" + ann.Player.ID
	assert.Equal(t, []string{club, public, unlisted}, downloaded(t, server, anns, ann.Token))
	assert.Equal(t, []string{public}, downloaded(t, server, anns, bo.Token))
	assert.Equal(t, []string{public}, downloaded(t, server, "player=ANN", ""))
	assert.Equal(t, []string{club}, downloaded(t, server, anns+"&"+packClub, ""))
	assert.Equal(t, []string{club}, downloaded(t, server, packClub, live.Tokens[1]))
	assert.Empty(t, downloaded(t, server, "rules=two-deck", ann.Token))
	assert.Empty(t, downloaded(t, server, "to=2025-01-01&"+packClub, ""))
	server.Get("/replays/export?rules=one-deck", "").Refused(problem.Unauthorized)
	server.Get("/replays/export?collection=", ann.Token).Refused(problem.BadRequest)
	assert.Contains(t, server.Get("/replays/export?format=csv", ann.Token).Refused(problem.BadRequest), "games or decisions")
}

func TestADecisionIsWhatTheSeatSawAtTheTable(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inBidding, fields{
		"options": fields{"kitty": "hidden", "doubling": true}, "collection": strings.TrimPrefix(packClub, "collection="),
	}))
	ranks := func(indices []int) string {
		cards, err := engine.OneDeck().FromPack(engine.Indices(indices...))
		require.NoError(t, err)
		return engine.OneDeck().Count(cards).String()
	}
	text := func(move replay.Move) string {
		if move.Play != nil {
			return move.Play.Text
		}
		return engine.Move{Action: move.Action, Bid: move.Bid}.String()
	}
	var want []fields
	history := []fields{}
	for view := game.View(nobody, ""); view.Turn != nil; view = game.View(nobody, "") {
		seat := *view.Turn
		view = game.View(seat, "")
		options := view.Options
		options.Wild, options.Shuffle, options.Showing, options.MaxDoublings, options.Banned = nil, "", nil, engine.Ceiling{}, nil
		seen := fields{
			"rules": view.Rules, "options": options, "phase": view.Phase, "hand": view.You.Text, "kitty": nil, "landlord": view.Landlord,
			"bid": 0, "doublings": view.Doublings, "to_beat": nil, "history": history,
		}
		var left []int
		var played, legal []string
		for _, other := range view.Seats {
			left, played = append(left, other.CardsLeft), append(played, ranks(other.Played))
		}
		if seen["cards_left"], seen["played"] = left, played; view.Bid != nil {
			seen["bid"] = *view.Bid
		}
		if view.Landlord != nil && *view.Landlord == seat {
			seen["kitty"] = "2BR"
		}
		if view.ToBeat != nil {
			seen["to_beat"] = fields{"seat": view.ToBeat.Seat, "move": text(*view.ToBeat)}
		}
		moves := apitest.Read[apitest.List[replay.Move]](game.Get(seat, "/legal-moves"), http.StatusOK).Data
		for _, move := range moves {
			legal = append(legal, text(move))
		}
		game.Move(seat, moves[0])
		want = append(want, fields{
			"format": 1, "game_id": game.ID, "seq": len(want), "seat": seat, "name": nil, "bot": nil, "by": "player",
			"view": seen, "legal_moves": legal, "move": legal[0],
		})
		history = append(history, fields{"seat": seat, "move": legal[0]})
	}

	result := game.PlayOut().Result
	rows := linesOf[json.RawMessage](t, server.Get("/replays/export?format=decisions&"+packClub, ""))
	require.Len(t, rows, len(want))
	for seq, row := range want {
		row["result"], row["score"] = result, result.Scores[row["seat"].(int)]
		written, err := json.Marshal(row)
		require.NoError(t, err)
		require.JSONEq(t, string(written), string(rows[seq]), fmt.Sprint("move ", seq))
	}
}

func TestADownloadIsChargedAsComputing(t *testing.T) {
	server := limited(t, limit.Config{CPUPerMinute: time.Microsecond, Loopback: true})
	server.Create(plus(inPlay, fields{"collection": strings.TrimPrefix(packClub, "collection=")})).PlayOut()
	server.Get("/replays/export?format=decisions&"+packClub, "").Expect(http.StatusOK)
	assert.Equal(t, "too_much_computing", reasonOf(server.Get("/replays/export?"+packClub, ""), http.StatusTooManyRequests))
}

func TestADownloadGoesOnPastItsFirstBatch(t *testing.T) {
	server := apitest.Start(t)
	server.Post("/replays/import?"+packClub, "", matchPack(t, 70)).Expect(http.StatusOK)
	assert.Len(t, downloaded(t, server, packClub, ""), 70)
}

func TestADownloadLeavesOutBoardsInPlay(t *testing.T) {
	server := apitest.Start(t)
	server.Create(plus(inPlay, fields{"public": true})).PlayOut()
	duel := server.Organise("", fields{"format": "duel", "rules": "one-deck", "boards": 2, "entrants": []fields{{"name": "Ann"}, {"name": "Bo"}}}).Start()
	query := "tournament=" + duel.ID
	var played []string
	for _, open := range []int{0, 2, 2} {
		game := duel.Tables(duel.Tokens...)[0]
		game.PlayAsSeats()
		played = append(played, game.ID)
		for _, token := range []string{"", duel.Organiser} {
			assert.ElementsMatch(t, played[:open], downloaded(t, server, query, token))
			decisions := server.Get("/replays/export?format=decisions&"+query, token).Expect(http.StatusOK).Body
			assert.Equal(t, open == len(played), bytes.Contains(decisions, []byte(game.ID)))
		}
		assert.ElementsMatch(t, played, downloaded(t, server, query, duel.Tokens[0]), "an entrant gets their own games")
	}
	duel.PlayOut(duel.Tokens...)
	assert.Len(t, downloaded(t, server, query, ""), 4)

	server.Get("/replays/export?tournament="+played[0], "").Refused(problem.NotFound)
	server.Get("/replays/export?tournament=", "").Refused(problem.NotFound)
	server.Get("/replays/export?player=Ann&"+query, "").Refused(problem.BadRequest)
}
