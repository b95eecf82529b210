package handlers

import (
	"net/http"
	"strconv"

	"github.com/doudizhu/doudizhu/internal/store"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// @Summary Read a finished game's record
// @ID getRecord
// @Tags replays
// @Security Seat
// @Produce json,plain
// @Param format query string false "text gives the readable form, as text/plain." Enums(json, text) default(json)
// @Success 200 {object} replay.Record "All that is needed to rebuild the game."
// @Router /api/v1/replays/{id} [get]
func (a *api) getRecord(c *gin.Context, id string, caller store.Caller) (any, error) {
	q := query{c: c}
	format := q.word("format", "json", "text")
	if q.err != nil {
		return nil, q.err
	}
	record, err := a.Archive.Record(c.Request.Context(), id, caller)
	if err == nil && format == "text" {
		send(c, http.StatusOK, "text/plain; charset=utf-8", []byte(record.Text()))
		return nil, nil
	}
	return record, err
}

// @Summary See a finished game after some of its moves
// @Description The table is rebuilt from the seed and the moves.
// @ID getStep
// @Tags replays
// @Security Seat
// @Param n path integer true "How many moves have been made." minimum(0)
// @Success 200 {object} wire.Step "The caller's view as it was, and every hand."
// @Router /api/v1/replays/{id}/steps/{n} [get]
func (a *api) getStep(c *gin.Context, id string, caller store.Caller) (any, error) {
	n, err := strconv.Atoi(c.Param("n"))
	if err != nil || n < 0 {
		return nil, problem.New(problem.BadRequest, "step_not_a_number", "given", c.Param("n")).At("n")
	}
	return a.Archive.Step(c.Request.Context(), id, caller, n)
}

// @Summary Reshuffle and replay a finished game
// @ID verifyReplay
// @Tags replays
// @Security Seat
// @Success 200 {object} wire.Verdict "ok, or the first thing that differs from what is stored."
// @Router /api/v1/replays/{id}/verify [get]
func (a *api) verifyReplay(c *gin.Context, id string, caller store.Caller) (any, error) {
	return a.Archive.Verify(c.Request.Context(), id, caller, language(c))
}

// @Summary Start a new game from a step of a finished one
// @Description The fork has the same rules and cards, and its own seats and settings.
// @ID forkReplay
// @Tags replays
// @Security Seat
// @Security Operator
// @Param fork body wire.NewFork true "The step, and who plays on."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} wire.Created "The spectator's view of the fork, and its tokens."
// @Failure 422 {object} wire.Problem "key_reused, no_network"
// @Router /api/v1/replays/{id}/fork [post]
func (a *api) forkReplay(c *gin.Context, id string, caller store.Caller) (any, error) {
	var body wire.NewFork
	key, err := decodeKeyed(c, caller, &body)
	if err != nil {
		return nil, err
	}
	if body.Step == nil {
		return nil, wire.Missing("step")
	}
	created, err := a.Tables.Fork(c.Request.Context(), id, caller, *body.Step, body.Settings, key)
	return answerCreated(c, created, err)
}

// @Summary Import a record
// @Description It takes the JSON record, the readable text, a game typed by hand, one line of a public data set, or a Botzone match log; docs/records.md describes them. The form is told from the body, of at most 512 KiB, and a charset in Content-Type states its encoding. Every move is checked, as are the result and the seed. The game gets an id of its own, and is not public.
// @ID importRecord
// @Tags replays
// @Security Operator
// @Accept json,plain
// @Param record body replay.Record true "The record."
// @Param collection query string false "A collection's secret label, to file it under."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} replay.Record "The record as it is stored, with warnings if anything was assumed."
// @Success 200 {object} replay.Record "The same record was imported into this collection before."
// @Failure 422 {object} wire.Problem "bad_record, key_reused"
// @Router /api/v1/replays [post]
func (a *api) importRecord(c *gin.Context) (any, error) {
	q := query{c: c}
	collection := q.collection()
	if q.err != nil {
		return nil, q.err
	}
	body, encoding, err := readText(c, replay.MaxRecordBytes)
	if err != nil {
		return nil, err
	}
	key, err := idempotencyKey(c, store.Caller{}, append([]byte(collection+"\n"), body...))
	if err != nil {
		return nil, err
	}
	reading, err := pool.Charged(c.Request.Context(), func() (replay.Reading, error) { return encoding.Read(body) })
	if err != nil {
		return nil, err
	}
	imported, err := a.Archive.Import(c.Request.Context(), reading.Record, collection, key)
	if err != nil {
		return nil, err
	}
	c.Header("Location", basePath(c)+"/api/v1/replays/"+imported.ID)
	if imported.New {
		c.Status(http.StatusCreated)
	}
	stored, err := a.Archive.Record(c.Request.Context(), imported.ID, store.Caller{})
	if err == nil && len(reading.Warnings) > 0 {
		stored.Warnings = wire.WarningsOf(reading, language(c))
	}
	return stored, err
}
