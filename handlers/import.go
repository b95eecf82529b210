package handlers

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/replay"
)

// @Summary Import a record
// @Description It takes the JSON record, the readable text, a game typed by hand, or one line of a public data set; docs/records.md describes them. The form is told from the body, of at most 512 KiB. Every move is checked, as are the result and the seed. The game gets an id of its own, and is not public.
// @ID importRecord
// @Tags replays
// @Security Operator
// @Accept json,plain
// @Param record body replay.Record true "The record."
// @Param collection query string false "A collection's secret label, to file it under."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} replay.Record "The record as it is stored."
// @Success 200 {object} replay.Record "The same record was imported into this collection before."
// @Failure 422 {object} wire.Problem "bad_record, key_reused"
// @Router /api/v1/replays [post]
func (a *api) importRecord(c *gin.Context) (any, error) {
	q := query{c: c}
	collection := q.collection()
	if q.err != nil {
		return nil, q.err
	}
	body, err := readBody(c, replay.MaxRecordBytes)
	if err != nil {
		return nil, err
	}
	key, err := idempotencyKey(c, append([]byte(collection+"\n"), body...))
	if err != nil {
		return nil, err
	}
	record, err := replay.Parse(body)
	if err != nil {
		return nil, err
	}
	imported, err := a.Archive.Import(c.Request.Context(), record, collection, key)
	if err != nil {
		return nil, err
	}
	c.Header("Location", "/api/v1/replays/"+imported.ID)
	if imported.New {
		c.Status(http.StatusCreated)
	}
	return a.Archive.Record(c.Request.Context(), imported.ID, "")
}
