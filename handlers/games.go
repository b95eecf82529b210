package handlers

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/table"
)

const maxWaitSeconds = 60

var waitParameters = []string{"wait", "after", "after_version", "until", "include"}

// @Summary	Read a game, or wait for it to change
// @Description	A seat sees its own hand, and a spectator none. With wait, the answer comes when one of the conditions holds or the time is up, and is 200 either way.
// @ID			getGame
// @Tags		games
// @Security	Seat
// @Param		id				path		string		true	"The game."
// @Param		wait			query		number		false	"The most seconds to wait. It needs after, after_version or until."	minimum(0)	maximum(60)
// @Param		after			query		integer		false	"Wait for more moves than this, or the end."
// @Param		after_version	query		integer		false	"Wait for a version above this."
// @Param		until			query		string		false	"Wait for the caller's turn, or the end."	Enums(my_turn)
// @Param		include			query		[]string	false	"Lists to add to the view."					Enums(legal_moves, moves)	collectionFormat(csv)
// @Success	200				{object}	table.View	"The caller's view."
// @Router		/api/v1/games/{id} [get]
func (a *api) getGame(c *gin.Context) error {
	id, token, err := caller(c)
	if err != nil {
		return err
	}
	return a.answerView(c, func(wait table.Wait, include table.Include) (*table.View, error) {
		return a.Tables.View(c.Request.Context(), id, token, wait, include)
	})
}

// answerView serves a route that can be a long poll.
func (a *api) answerView(c *gin.Context, get func(table.Wait, table.Include) (*table.View, error)) error {
	wait, include, err := readWait(c)
	if err != nil {
		return err
	}
	serve := func() error {
		view, err := get(wait, include)
		return answer(c, view, err)
	}
	if wait.For == 0 {
		return serve()
	}
	return a.holdOpen(c, serve)
}

func readWait(c *gin.Context) (wait table.Wait, include table.Include, err error) {
	q := query{c: c}
	wait.AfterSeq, wait.AfterVersion = q.number("after", -1, math.MaxInt32), q.number("after_version", -1, math.MaxInt32)
	wait.MyTurn = q.word("until", "my_turn") != ""
	if text := q.text("wait"); text != "" {
		seconds, err := strconv.ParseFloat(text, 64)
		if inRange := seconds >= 0 && seconds <= maxWaitSeconds; err != nil || !inRange {
			q.refuse("wait must be 0 to %d seconds, not %.40q", maxWaitSeconds, text)
		}
		wait.For = time.Duration(seconds * float64(time.Second))
	}
	if wait.For > 0 && wait.AfterSeq == nil && wait.AfterVersion == nil && !wait.MyTurn {
		q.refuse("wait needs something to wait for: after, after_version or until")
	}
	for name := range strings.SplitSeq(strings.Join(c.QueryArray("include"), ","), ",") {
		switch fold(name) {
		case "legal_moves":
			include.LegalMoves = true
		case "moves":
			include.Moves = true
		case "":
		default:
			q.refuse("include takes legal_moves and moves, not %.40q", name)
		}
	}
	return wait, include, q.err
}
