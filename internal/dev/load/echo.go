package load

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"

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

// echoersOf returns clients that each send the moves of one game, over and over.
func (r *run) echoersOf(ctx context.Context, echo *process) []*repeater {
	echoers := make([]*repeater, r.Connections)
	for i := range echoers {
		g := game{script: r.scripts[i%len(r.scripts)], path: gamesPath + "/" + store.NewID()}
		g.tokens = slices.Repeat([]string{rand.Text()}, r.Rules.Seats())
		echoers[i] = &repeater{conn: newConn(ctx, echo.addr), next: func(sent int) request {
			g.seq = sent % len(g.script.Moves)
			return g.nextMove()
		}}
	}
	return echoers
}
