package handlers_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

type sentEvent struct{ id, name, data, comment string }

type eventReader struct {
	t     *testing.T
	lines *bufio.Scanner
	body  io.Closer
}

// follow opens a game's stream. lastEventID may be "".
func follow(t *testing.T, game *apitest.Game, seat int, lastEventID string) *eventReader {
	return openStream(t, game.Client, apitest.Request{
		Method: http.MethodGet, Path: "/games/" + game.ID + "/events", Token: game.Token(seat),
		Header: map[string]string{"Last-Event-ID": lastEventID},
	})
}

func openStream(t *testing.T, client *apitest.Client, request apitest.Request) *eventReader {
	response, err := client.Open(request) //nolint:bodyclose // closed by the cleanup
	require.NoError(t, err)
	t.Cleanup(func() { response.Body.Close() })
	require.Equal(t, http.StatusOK, response.StatusCode)
	require.Equal(t, "text/event-stream", response.Header.Get("Content-Type"))
	return &eventReader{t, bufio.NewScanner(response.Body), response.Body}
}

// next returns the zero event at the end of the stream.
func (r *eventReader) next() (event sentEvent) {
	for r.lines.Scan() && r.lines.Text() != "" {
		field, value, _ := strings.Cut(r.lines.Text(), ": ")
		*map[string]*string{"id": &event.id, "event": &event.name, "data": &event.data, "": &event.comment}[field] = value
	}
	require.NoError(r.t, r.lines.Err())
	return event
}

// untilView reads up to a view, and closes the stream.
func (r *eventReader) untilView() (events []sentEvent) {
	defer r.body.Close()
	for len(events) == 0 || events[len(events)-1].name == "move" {
		events = append(events, r.next())
	}
	return events
}

func dataOf[T any](t *testing.T, event sentEvent, name, id string) (data T) {
	t.Helper()
	require.Equal(t, []string{name, id}, []string{event.name, event.id})
	require.NoError(t, json.Unmarshal([]byte(event.data), &data))
	return data
}

func TestAStreamTellsEveryChangeAsItsReaderMaySeeIt(t *testing.T) {
	game := apitest.Start(t).Create(plus(inPlay, fields{"seats": []fields{{}, {}, {"open": true}}}))
	seated, watching := follow(t, game, 1, ""), follow(t, game, nobody, "")
	assert.Equal(t, engine.PhaseWaiting, dataOf[wire.View](t, seated.next(), "view", "0").Phase)
	game.Join(nil)
	assert.Equal(t, game.View(1, ""), dataOf[wire.View](t, seated.next(), "view", ""))

	for view := game.View(1, ""); view.Phase != engine.PhaseFinished; {
		game.Step()
		view = game.View(1, "")
		move := dataOf[replay.Move](t, seated.next(), "move", strconv.Itoa(view.Seq))
		assert.Equal(t, view.Seats[move.Seat].LastMove, &move)
		assert.Equal(t, view, dataOf[wire.View](t, seated.next(), "view", ""))
	}
	assert.Zero(t, seated.next(), "it closes at the end")
	for event := watching.next(); event != (sentEvent{}); event = watching.next() {
		assert.NotContains(t, event.data, `"hand"`)
	}
}

func TestAResumedStreamLosesAndRepeatsNothing(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	first := follow(t, game, 0, "")
	first.next()
	game.Step()
	lastID := first.next().id
	game.Step()
	game.Step()
	server.Restart()
	game.Step()

	events := follow(t, game, 0, lastID).untilView()
	require.Len(t, events, 4)
	for i, event := range events[:3] {
		assert.Equal(t, i+1, dataOf[replay.Move](t, event, "move", strconv.Itoa(i+2)).Seq)
	}
	assert.Equal(t, game.View(0, ""), dataOf[wire.View](t, events[3], "view", ""))

	end := strconv.Itoa(len(game.PlayOut().Moves))
	server.Do(apitest.Request{Method: http.MethodGet, Path: "/games/" + game.ID + "/events", Header: map[string]string{"Last-Event-ID": end}}).
		Expect(http.StatusNoContent)
	afresh := follow(t, game, nobody, "")
	assert.NotNil(t, dataOf[wire.View](t, afresh.next(), "view", end).Result)
	assert.Zero(t, afresh.next())
}

func TestAQuietStreamGetsAComment(t *testing.T) {
	server := apitest.Start(t)
	stream := follow(t, server.Create(inPlay), nobody, "")
	stream.next()
	server.Clock.Advance(15 * time.Second)
	assert.NotEmpty(t, stream.next().comment)
}

func TestAStreamEndsWhenItsSeatIsGivenUp(t *testing.T) {
	game := apitest.Start(t).Create(fields{"rules": "one-deck", "seats": []fields{{}, {}, {"open": true}}})
	stream := follow(t, game, 0, "")
	stream.next()
	game.Post(0, "/leave", nil).Expect(http.StatusOK)
	game.Join(nil)
	game.Join(nil)
	assert.Zero(t, stream.next(), "or it would show the newcomer's hand")
}

func TestVanishedReadersLeaveNoGoroutine(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	game.View(nobody, "")
	before := goleak.IgnoreCurrent()
	for range 20 {
		follow(t, game, nobody, "").untilView()
	}
	awaitMetric(t, server, "doudizhu_open_streams 0")
	server.HTTP.CloseIdleConnections()
	goleak.VerifyNone(t, before)
}

func TestAStreamResumedOnAnAbandonedGameGetsTheFinalViewOnce(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	moved := game.Step()
	server.Clock.Advance(apitest.AbandonAfter)
	require.Equal(t, engine.Abandoned, game.Await(moved.Version).Result.Reason)

	for _, lastID := range []string{"1", ""} {
		stream := follow(t, game, 0, lastID)
		assert.Equal(t, game.View(0, ""), dataOf[wire.View](t, stream.next(), "view", "2"))
		assert.Zero(t, stream.next())
	}
	resume := func(lastID string) *apitest.Response {
		return server.Do(apitest.Request{Method: http.MethodGet, Path: "/games/" + game.ID + "/events", Header: map[string]string{"Last-Event-ID": lastID}})
	}
	resume("2").Expect(http.StatusNoContent)
	resume("3").Expect(http.StatusBadRequest)
}
