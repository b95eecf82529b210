package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Import a pack of records
// @Description It takes up to 100 records and 3 MiB, in any mix of the forms that POST /replays reads, each starting on a new line: a file of Botzone's matches, say. The good ones are stored together, and the others are named. If none is good, the answer is the first one's problem. A charset in Content-Type states the encoding. Each new game counts towards the client's limit.
// @ID importPack
// @Tags replays
// @Security Operator
// @Accept plain
// @Param pack body string true "The records."
// @Param collection query string false "A collection's secret label, to file them under."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 200 {object} wire.ImportedPack "What became of each record."
// @Failure 422 {object} wire.Problem "bad_record, key_reused"
// @Router /api/v1/replays/import [post]
func (a *api) importPack(c *gin.Context) (any, error) {
	q := query{c: c}
	collection := q.collection()
	if q.err != nil {
		return nil, q.err
	}
	body, encoding, err := readText(c, archive.MaxPackBytes)
	if err != nil {
		return nil, err
	}
	key, err := idempotencyKey(c, store.Caller{}, append([]byte(collection+"\n"), body...))
	if err != nil {
		return nil, err
	}
	pack, err := pool.Charged(c.Request.Context(), func() (archive.Pack, error) { return archive.ReadPack(body, encoding) })
	if err != nil {
		return nil, err
	}
	return a.Archive.ImportPack(c.Request.Context(), pack, collection, key, language(c), func(games int) {
		if client, limited := c.Value(allowanceKey).(*limit.Client); limited {
			client.OweGames(games - 1) // the route has counted one
		}
	})
}

// @Summary Read records without storing them
// @Description It takes what POST /replays/import takes, and answers how each record is read: its game, as far as that goes, what was assumed, and any fault.
// @ID previewPack
// @Tags replays
// @Accept plain
// @Param pack body string true "The records."
// @Success 200 {object} wire.Preview "Each record, good or bad."
// @Failure 422 {object} wire.Problem "bad_record"
// @Router /api/v1/replays/preview [post]
func (a *api) previewPack(c *gin.Context) (any, error) {
	body, encoding, err := readText(c, archive.MaxPackBytes)
	if err != nil {
		return nil, err
	}
	return pool.Charged(c.Request.Context(), func() (*wire.Preview, error) {
		pack, err := archive.ReadPack(body, encoding)
		return pack.Preview(language(c)), err
	})
}
