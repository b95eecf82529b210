// Package handlers is the HTTP API. Each handler decodes a request, calls one
// thing, and encodes the answer; errors become statuses in answer.go alone.
package handlers

import (
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/gin-gonic/gin"
	"github.com/rs/cors"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/match"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/player"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/puzzle"
	"github.com/doudizhu/doudizhu/internal/study/review"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/tournament"
	"github.com/doudizhu/doudizhu/internal/web"
)

// Config is what the API stands on. Only this module's commands can fill it.
type Config struct {
	Tables      *table.Service
	Archive     *archive.Archive
	Players     *player.Service
	Matches     *match.Service
	Tournaments *tournament.Service
	Puzzles     *puzzle.Service
	Store       *store.Store
	// Bots runs hints, beside the tables' bots, and Analysis the other heavy work that clients ask for.
	Bots, Analysis *pool.Pool
	Log            *slog.Logger
	Limits         *limit.Limiter
	// TrustedProxies are the networks whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// Origins may call the API from a browser.
	Origins []string
	// OperatorKey may be "". With RequireKey, only its holders make games.
	OperatorKey string
	RequireKey  bool
	// RateSharedAddresses lets players at one address meet in rated games.
	RateSharedAddresses bool
}

type api struct {
	Config
	metrics *metrics
	reviews *review.Service
}

var errNoRoute = problem.New(problem.NotFound, "no_such_route")

var getAndHead = []string{http.MethodGet, http.MethodHead}

func init() { gin.SetMode(gin.ReleaseMode) }

// New returns the whole server's handler.
func New(config Config) http.Handler {
	a := &api{Config: config, metrics: newMetrics(config), reviews: review.NewService(config.Store, config.Analysis, config.Log)}
	router := gin.New()
	router.HandleMethodNotAllowed = true
	router.Use(a.observe, a.heedProxies())
	router.NoRoute(a.handle(func(*gin.Context) (any, error) { return nil, errNoRoute }))
	router.NoMethod(a.handle(func(c *gin.Context) (any, error) {
		return nil, problem.New(problem.MethodNotAllowed, "wrong_method", "allowed", c.Writer.Header().Get("Allow"))
	}))

	router.Match(getAndHead, "/healthz", a.handle(a.health))
	router.Match(getAndHead, "/metrics", a.handle(a.serveMetrics))
	router.Match(getAndHead, "/swagger/*file", a.handle(a.countRequest), a.handle(serveSwagger()))
	router.Match(getAndHead, "/openapi.json", a.handle(a.countRequest), a.handle(serveOpenAPI))
	// Each file has a route of its own, so that any other path gets a problem document.
	for path, file := range web.Routes() {
		router.Match(getAndHead, path, gin.WrapH(file))
	}
	a.addRoutes(router.Group("/api/v1", a.handle(a.countRequest)))
	if len(config.Origins) == 0 {
		return router
	}
	return cors.New(cors.Options{
		AllowedOrigins: config.Origins, AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPatch, http.MethodDelete}, MaxAge: 3600,
		AllowedHeaders: []string{"Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID", "X-API-Key"},
		ExposedHeaders: []string{"Location", "Retry-After", requestIDHeader},
	}).Handler(router)
}

func (a *api) addRoutes(v1 *gin.RouterGroup) {
	get := func(path string, handler handler, parameters ...string) {
		v1.Match(getAndHead, path, a.handle(checkQuery(parameters, handler)))
	}
	post := func(path string, handler handler, parameters ...string) {
		v1.POST(path, a.handle(checkQuery(parameters, handler)))
	}
	remove := func(path string, handler handler) { v1.DELETE(path, a.handle(checkQuery(nil, handler))) }
	makesGame := func(handler handler) handler {
		return a.forOperator(a.RequireKey, counted((*limit.Client).MakeGame, handler))
	}

	get("/rules", a.listRules)

	post("/players", counted((*limit.Client).MakePlayer, a.createPlayer))
	get("/players/:id", a.getPlayer)
	post("/sessions", a.signIn)
	get("/sessions", a.asPlayer(a.listSessions))
	remove("/sessions/:id", a.asPlayer(a.endSession))
	get("/me", a.asPlayer(a.getMe))
	v1.PATCH("/me", a.handle(checkQuery(nil, a.asPlayer(a.changeMe))))
	remove("/me", a.asPlayer(a.deleteMe))
	get("/me/games", a.asPlayer(a.listMyGames), listParameters...)
	get("/me/events", a.asPlayer(a.streamMyEvents))
	post("/me/tokens", a.asPlayer(a.createToken))
	post("/me/claims", a.asPlayer(a.claimSeats))

	post("/seeks", makesGame(a.asPlayer(a.createSeek)))
	get("/seeks/:id", a.asPlayer(a.getSeek), "wait")
	remove("/seeks/:id", a.asPlayer(a.deleteSeek))
	get("/players/:id/ratings", a.listRatingChanges, historyParameters...)
	get("/leaderboard", a.getLeaderboard, leaderboardParameters...)

	post("/tournaments", a.forOperator(a.RequireKey, counted((*limit.Client).MakeTournament, a.createTournament)))
	get("/tournaments", a.listTournaments, tournamentListParameters...)
	get("/tournaments/daily", a.getDailyTournament, "rules", "day", "limit")
	get("/tournaments/:id", a.onTournament(a.getTournament), "wait", "after_version", "limit", "format")
	post("/tournaments/:id/join", a.onTournament(a.joinTournament))
	post("/tournaments/:id/start", a.onTournament(a.startTournament))
	post("/tournaments/:id/finish", a.onTournament(a.finishTournament))
	remove("/tournaments/:id/entrants/:n", a.onTournament(a.removeEntrant))
	get("/tournaments/:id/next", a.onTournament(a.getNextGame), "wait")
	get("/tournaments/:id/boards/:n", a.onTournament(a.listPlayings), pageParameters...)

	get("/puzzles/next", a.getNextPuzzle, "rules", "theme", "rating")
	get("/puzzles/daily", a.getDailyPuzzle, "rules")
	get("/puzzles/:id", a.onID(store.ErrNoPuzzle, a.getPuzzle))
	post("/puzzles/:id/attempts", a.onID(store.ErrNoPuzzle, a.attemptPuzzle))

	post("/games", makesGame(a.createGame))
	get("/games", a.listGames, listParameters...)
	get("/games/:id", a.onGame(a.getGame), waitParameters...)
	remove("/games/:id", a.forOperator(true, a.onGame(a.deleteGame)))
	get("/games/:id/events", a.onGame(a.streamEvents))
	post("/games/:id/join", a.onGame(a.join))
	post("/games/:id/leave", asSeat(a, a.leave))
	post("/games/:id/bots", asSeat(a, a.fillWithBots))
	post("/games/:id/auto-play", asSeat(a, a.setAutoPlay))
	post("/games/:id/rematch", counted((*limit.Client).MakeGame, asSeat(a, a.rematch)))
	post("/games/:id/free-seat", asSeat(a, a.freeSeat))
	post("/games/:id/stand-in", asSeat(a, a.standIn))
	post("/games/:id/phrases", asSeat(a, a.sayPhrase))
	get("/games/:id/moves", a.onGame(a.listMoves), pageParameters...)
	post("/games/:id/moves", asSeat(a, a.makeMove), waitParameters...)
	get("/games/:id/legal-moves", a.onGame(a.listLegalMoves), pageParameters...)
	get("/games/:id/hint", a.onGame(a.getHints))

	post("/hands/validate", withBody(a.validateCards))
	post("/hands/plays", withBody(a.listPlays), pageParameters...)
	post("/hands/arrange", withBody(a.arrangeHand))
	post("/hands/solve", a.outsideContests(withBody(a.solveEndgame)))
	post("/hands/advise", a.outsideContests(withBody(a.advise)))

	get("/replays", a.listReplays, listParameters...)
	post("/replays", makesGame(a.importRecord), "collection")
	post("/replays/import", makesGame(a.importPack), "collection")
	post("/replays/preview", a.previewPack)
	get("/replays/export", a.downloadGames, downloadParameters...)
	get("/replays/:id", a.onGame(a.getRecord), "format")
	get("/replays/:id/steps/:n", a.onGame(a.getStep))
	get("/replays/:id/verify", a.onGame(a.verifyReplay))
	post("/replays/:id/fork", makesGame(a.onGame(a.forkReplay)))
	get("/replays/:id/review", a.onGame(a.getReview))
	get("/replays/:id/review/progress", a.onGame(a.getReviewProgress))
	post("/replays/:id/review/tries", a.onGame(a.tryMove))
	get("/players/:id/accuracy", a.onID(store.ErrNoPlayer, a.getAccuracy), "rules")

	get("/stats", a.getStats, statsParameters...)
}
