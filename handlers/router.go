// Package handlers is the HTTP API. Each handler decodes a request, calls one
// thing, and encodes the answer; errors become statuses in problem.go alone.
package handlers

import (
	"log/slog"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/pool"
	"github.com/doudizhu/doudizhu/internal/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
)

// Config is what the API stands on. Only this module's commands can fill it.
type Config struct {
	Tables *table.Service
	Store  *store.Store
	// Analysis runs the heavy work that clients ask for.
	Analysis *pool.Pool
	Log      *slog.Logger
}

type api struct{ Config }

func init() { gin.SetMode(gin.ReleaseMode) }

// New returns the whole server's handler.
func New(config Config) http.Handler {
	a := &api{config}
	router := gin.New()
	router.HandleMethodNotAllowed = true
	router.ForwardedByClientIP = false
	router.Use(a.observe)
	router.NoRoute(a.handle(func(*gin.Context) error {
		return problem.New(problem.NotFound, "there is no such route; /swagger/index.html lists them")
	}))
	router.NoMethod(a.handle(func(c *gin.Context) error {
		return problem.New(problem.MethodNotAllowed, "this route takes %s", c.Writer.Header().Get("Allow"))
	}))

	router.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", a.handle(a.health))
	router.GET("/swagger/*file", serveSwagger())
	a.addRoutes(router.Group("/api/v1"))
	return router
}

func (a *api) addRoutes(v1 *gin.RouterGroup) {
	get := func(path string, handler func(*gin.Context) error, parameters ...string) {
		v1.GET(path, a.handle(checkQuery(parameters, handler)))
	}
	post := func(path string, handler func(*gin.Context) error, parameters ...string) {
		v1.POST(path, a.handle(checkQuery(parameters, handler)))
	}
	get("/rules", a.listRules)

	post("/games", a.createGame)
	get("/games", a.listGames, listParameters...)
	get("/games/:id", a.getGame, waitParameters...)
	get("/games/:id/events", a.streamEvents)
	post("/games/:id/join", a.join)
	post("/games/:id/leave", a.leave)
	post("/games/:id/bots", a.fillWithBots)
	post("/games/:id/auto-play", a.setAutoPlay)
	post("/games/:id/rematch", a.rematch)
	get("/games/:id/moves", a.listMoves, pageParameters...)
	post("/games/:id/moves", a.makeMove, waitParameters...)
	get("/games/:id/legal-moves", a.listLegalMoves, pageParameters...)
	get("/games/:id/hint", a.getHints)

	post("/hands/validate", a.validateCards)
	post("/hands/plays", a.listPlays, pageParameters...)
	post("/hands/arrange", a.arrangeHand)
	post("/hands/solve", a.solveEndgame)
	post("/hands/advise", a.advise)

	get("/replays", a.listReplays, listParameters...)
	post("/replays", a.importRecord, "collection")
	get("/replays/:id", a.getRecord, "format")
	get("/replays/:id/steps/:n", a.getStep)
	get("/replays/:id/verify", a.verifyReplay)
	post("/replays/:id/fork", a.forkReplay)
}
