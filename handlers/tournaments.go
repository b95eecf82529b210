package handlers

import (
	"math"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/tournament"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

const standingsListed, maxStandingsListed = 200, 5000

var tournamentListParameters = append([]string{"mine", "state"}, pageParameters...)

// onTournament gives a handler the tournament in the path, and the caller.
func (a *api) onTournament(handler func(c *gin.Context, id string, caller store.Caller) (any, error)) handler {
	return a.onID(store.ErrNoTournament, handler)
}

// @Summary Make a tournament
// @Description Only format is required. It waits until its organiser starts it. A player who makes it is its organiser too. docs/tournaments.md describes the formats.
// @ID createTournament
// @Tags tournaments
// @Security Operator
// @Security Player
// @Param tournament body wire.NewTournament true "The format, the rules, the boards and the first entrants."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} wire.CreatedTournament "The tournament, and its tokens."
// @Failure 422 {object} wire.Problem "key_reused, no_network"
// @Router /api/v1/tournaments [post]
func (a *api) createTournament(c *gin.Context) (any, error) {
	var body wire.NewTournament
	caller, callerErr := a.caller(c)
	key, err := decodeKeyed(c, caller, &body)
	if err != nil {
		return nil, err
	}
	if callerErr != nil && slices.ContainsFunc(body.Entrants, func(entrant wire.NewEntrant) bool { return entrant.Me }) {
		return nil, callerErr // any other tournament is made whoever asks
	}
	created, err := a.Tournaments.Create(c.Request.Context(), caller, &body, key)
	if err == nil {
		c.Header("Location", basePath(c)+"/api/v1/tournaments/"+created.ID)
		c.Status(http.StatusCreated)
	}
	return created, err
}

// @Summary List the public tournaments, or the caller's own
// @ID listTournaments
// @Tags tournaments
// @Security Entrant
// @Param mine query boolean false "Those that the caller has entered or organises, public or not, with the daily boards."
// @Param state query string false "Only tournaments in this state." Enums(waiting, running, finished)
// @Param limit query integer false "The most tournaments in the page." minimum(1) maximum(1000) default(50)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.TournamentList "Newest first."
// @Router /api/v1/tournaments [get]
func (a *api) listTournaments(c *gin.Context) (any, error) {
	q := query{c: c}
	filter := store.TournamentFilter{State: q.word("state", models.Waiting, models.Running, models.Finished)}
	if mine := q.flag("mine"); mine != nil && *mine {
		caller, err := a.caller(c)
		if q.keep(err); caller == (store.Caller{}) {
			q.keep(problem.New(problem.Unauthorized, "sign_in_needed"))
		}
		filter.Of = &caller
	}
	after, limit := q.gameCursor(), q.limit(rowsToAPage, largestPage)
	if q.err != nil {
		return nil, q.err
	}
	return chargedIfLong(c, limit, func() (wire.TournamentList, error) {
		tournaments, next, err := a.Tournaments.List(c.Request.Context(), filter, after, limit)
		list := wire.TournamentList{Data: tournaments}
		if next != nil {
			list.NextCursor = writeCursor(next.CreatedAt, next.ID)
		}
		return list, err
	})
}

// @Summary Read the daily boards
// @Description They are a solo that the server makes for each day, by UTC, and only accounts may join. Yesterday's has its boards' seeds, for anybody to practise on.
// @ID getDailyTournament
// @Tags tournaments
// @Security Entrant
// @Param rules query string false "The game." Enums(two-deck, one-deck) default(two-deck)
// @Param day query string false "The day." Enums(today, yesterday) default(today)
// @Param limit query integer false "The most rows of standings." minimum(1) maximum(5000) default(200)
// @Success 200 {object} wire.Tournament "As the caller may see it."
// @Router /api/v1/tournaments/daily [get]
func (a *api) getDailyTournament(c *gin.Context) (any, error) {
	q := query{c: c}
	day, limit := q.word("day", "today", "yesterday"), q.limit(standingsListed, maxStandingsListed)
	rules, err := engine.NewRules(q.rules(), engine.Options{})
	q.keep(err)
	caller, err := a.caller(c)
	if q.keep(err); q.err != nil {
		return nil, q.err
	}
	id, err := a.Tournaments.Daily(c.Request.Context(), rules, day == "yesterday")
	if err != nil {
		return nil, err
	}
	return a.Tournaments.View(c.Request.Context(), id, caller, limit)
}

// @Summary Read a tournament and its standings, or wait for it to change
// @Description The standings count only the boards that the caller may see.
// @ID getTournament
// @Tags tournaments
// @Security Entrant
// @Produce json,text/csv
// @Param wait query number false "The most seconds to wait for a change, or the end. The answer is 200 either way." minimum(0) maximum(60)
// @Param after_version query integer false "Wait for a version above this, and not above the present one."
// @Param limit query integer false "The most rows of standings. By default csv has all." minimum(1) maximum(5000) default(200)
// @Param format query string false "csv gives the standings, as text/csv." Enums(json, csv) default(json)
// @Success 200 {object} wire.Tournament "As the caller may see it."
// @Router /api/v1/tournaments/{id} [get]
func (a *api) getTournament(c *gin.Context, id string, caller store.Caller) (any, error) {
	q := query{c: c}
	wait, after, asCSV := q.wait(), q.number("after_version", -1, math.MaxInt32), q.word("format", "json", "csv") == "csv"
	limit := q.limit(standingsListed, maxStandingsListed)
	if asCSV {
		limit = q.limit(maxStandingsListed, maxStandingsListed)
	}
	if q.err == nil && wait > 0 {
		_, q.err = a.holdOpen(c, func() (any, error) { return nil, a.Tournaments.Await(c.Request.Context(), id, after, wait) })
	}
	if q.err != nil {
		return nil, q.err
	}
	view, err := a.Tournaments.View(c.Request.Context(), id, caller, limit)
	if err != nil || !asCSV {
		return view, err
	}
	c.Header("Content-Disposition", `attachment; filename="doudizhu-standings.csv"`)
	send(c, http.StatusOK, "text/csv; charset=utf-8", tournament.CSV(view.Standings))
	return nil, nil
}

// @Summary List the finished games of a board
// @ID listPlayings
// @Tags tournaments
// @Security Entrant
// @Param n path integer true "The board, from 0." minimum(0)
// @Param limit query integer false "The most games in the page." minimum(1) maximum(1000) default(1000)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.PlayingList "Oldest first."
// @Failure 403 {object} wire.Problem "board_in_play"
// @Router /api/v1/tournaments/{id}/boards/{n} [get]
func (a *api) listPlayings(c *gin.Context, id string, caller store.Caller) (any, error) {
	q := query{c: c}
	page := q.span()
	if q.err != nil {
		return nil, q.err
	}
	playings, err := a.Tournaments.Playings(c.Request.Context(), id, caller, c.Param("n"))
	data, next := cut(playings, page)
	return wire.PlayingList{Data: data, NextCursor: next}, err
}
