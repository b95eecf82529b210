package load

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/store"
)

// ServeEcho is the baseline: a Gin handler that decodes a move and encodes it
// again, with no middleware, log or time-out. It writes its address to log, and
// serves until ctx ends.
func ServeEcho(ctx context.Context, log io.Writer) error {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.POST(gamesPath+"/:id/moves", func(c *gin.Context) {
		var move moveBody
		if c.BindJSON(&move) == nil {
			c.JSON(http.StatusOK, move)
		}
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: router}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Fprintf(log, "serving url=http://%s\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// echoer sends the requests of one game to the echo, over and over.
type echoer struct {
	conn *conn
	game game
	sent int
}

func (r *run) echoersOf(ctx context.Context, echo *process) []*echoer {
	echoers := make([]*echoer, r.Connections)
	for i := range echoers {
		echoers[i] = &echoer{
			conn: newConn(ctx, echo.addr),
			game: game{script: r.scripts[i%len(r.scripts)], path: gamesPath + "/" + store.NewID()},
		}
		for range r.Rules.Seats() {
			echoers[i].game.tokens = append(echoers[i].game.tokens, rand.Text())
		}
	}
	return echoers
}

func (e *echoer) step() (bool, error) {
	e.game.seq = e.sent % len(e.game.script.Moves)
	e.sent++
	_, err := e.conn.expect(http.StatusOK, e.game.nextMove())
	return true, err
}
