package handlers

import (
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/internal/store"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const maxWaitSeconds = 60

var waitParameters = []string{"wait", "after", "after_version", "until", "include"}

// @Summary Make a game
// @Description Every field is optional: {} is a two-deck game whose four seats are all the creator's. Cards are dealt once no seat is open.
// @ID createGame
// @Tags games
// @Security Operator
// @Security Player
// @Param game body wire.NewGame false "The rules, the cards and the seats."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} wire.Created "The spectator's view, and the tokens."
// @Failure 422 {object} wire.Problem "bad_cards, key_reused, no_network"
// @Router /api/v1/games [post]
func (a *api) createGame(c *gin.Context) (any, error) {
	var body wire.NewGame
	caller, callerErr := a.caller(c)
	key, err := decodeKeyed(c, caller, &body)
	if err != nil {
		return nil, err
	}
	if callerErr != nil && slices.ContainsFunc(body.Seats, func(seat wire.SeatChoice) bool { return seat.Me }) {
		return nil, callerErr // any other game is made whoever asks
	}
	setup, err := body.Setup()
	if err != nil {
		return nil, err
	}
	created, err := a.Tables.Create(c.Request.Context(), caller, setup, body.Settings, key)
	return answerCreated(c, created, err)
}

func answerCreated(c *gin.Context, created *wire.Created, err error) (any, error) {
	if err == nil {
		c.Header("Location", basePath(c)+"/api/v1/games/"+created.ID)
		c.Status(http.StatusCreated)
	}
	return created, err
}

// @Summary Read a game, or wait for it to change
// @Description A seat sees its own hand, and a spectator none. With wait, the answer comes when one of the conditions holds or the time is up, and is 200 either way.
// @ID getGame
// @Tags games
// @Security Seat
// @Param wait query number false "The most seconds to wait. It needs after, after_version or until." minimum(0) maximum(60)
// @Param after query integer false "Wait for more moves than this, or the end."
// @Param after_version query integer false "Wait for a version above this."
// @Param until query string false "Wait for the caller's turn, or the end." Enums(my_turn)
// @Param include query []string false "Lists to add to the view." Enums(legal_moves, moves) collectionFormat(csv)
// @Success 200 {object} wire.View "The caller's view."
// @Router /api/v1/games/{id} [get]
func (a *api) getGame(c *gin.Context, id string, caller store.Caller) (any, error) {
	return a.answerView(c, func(wait table.Wait, include table.Include) (*wire.View, error) {
		return a.Tables.View(c.Request.Context(), id, caller, wait, include)
	})
}

// answerView serves a route that can be a long poll.
func (a *api) answerView(c *gin.Context, get func(table.Wait, table.Include) (*wire.View, error)) (any, error) {
	switch wait, include, err := readWait(c); {
	case err != nil:
		return nil, err
	case wait.For == 0:
		return get(wait, include)
	default:
		return a.holdOpen(c, func() (any, error) { return get(wait, include) })
	}
}

func (q *query) wait() time.Duration {
	text := q.text("wait")
	if text == "" {
		return 0
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if inRange := seconds >= 0 && seconds <= maxWaitSeconds; err != nil || !inRange {
		q.refuse("wait", "wait_out_of_range", "most", maxWaitSeconds, "given", text)
	}
	return time.Duration(seconds * float64(time.Second))
}

func readWait(c *gin.Context) (wait table.Wait, include table.Include, err error) {
	q := query{c: c}
	wait.AfterSeq, wait.AfterVersion = q.number("after", -1, math.MaxInt32), q.number("after_version", -1, math.MaxInt32)
	wait.MyTurn = q.word("until", "my_turn") != ""
	wait.For = q.wait()
	if wait.For > 0 && wait.AfterSeq == nil && wait.AfterVersion == nil && !wait.MyTurn {
		q.refuse("wait", "wait_for_nothing")
	}
	for name := range strings.SplitSeq(strings.Join(c.QueryArray("include"), ","), ",") {
		switch fold(name) {
		case "legal_moves":
			include.LegalMoves = true
		case "moves":
			include.Moves = true
		case "":
		default:
			q.refuse("include", "unknown_include", "given", name)
		}
	}
	return wait, include, q.err
}
