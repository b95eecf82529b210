package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/puzzle"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const highestPuzzleRating = 4000

// @Summary Get a puzzle to solve
// @Description It is drawn from the 20 nearest to the caller's puzzle rating, among those at which no attempt of theirs has ended.
// @ID getNextPuzzle
// @Tags puzzles
// @Security Player
// @Param rules query string false "The game. Left out, either." Enums(two-deck, one-deck)
// @Param theme query string false "Only puzzles with this theme." Enums(landlord, farmer, split, break_bomb, high_first, chain, kicker, lose_lead, hold_back, bomb, partner_out)
// @Param rating query integer false "A rating to use in place of the caller's, which for a stranger is 1500." minimum(1) maximum(4000)
// @Success 200 {object} wire.Puzzle "Without its answer."
// @Failure 404 {object} wire.Problem "not_found"
// @Router /api/v1/puzzles/next [get]
func (a *api) getNextPuzzle(c *gin.Context) (any, error) {
	q := query{c: c}
	filter := store.PuzzleFilter{Rules: q.rules(), Theme: q.word("theme", puzzle.Themes()...)}
	if rating := q.number("rating", 1, highestPuzzleRating); rating != nil {
		filter.Rating = float64(*rating)
	}
	caller, err := a.caller(c)
	if q.keep(err); q.err != nil {
		return nil, q.err
	}
	return a.Puzzles.Next(c.Request.Context(), caller.Player, filter)
}

// @Summary Get the puzzle of the day
// @Description Each game has one for each day, by UTC. It is the same on every server.
// @ID getDailyPuzzle
// @Tags puzzles
// @Security Player
// @Param rules query string false "The game." Enums(two-deck, one-deck) default(two-deck)
// @Success 200 {object} wire.Puzzle "Without its answer."
// @Router /api/v1/puzzles/daily [get]
func (a *api) getDailyPuzzle(c *gin.Context) (any, error) {
	q := query{c: c}
	rules, err := engine.NewRules(q.rules(), engine.Options{})
	q.keep(err)
	caller, err := a.caller(c)
	if q.keep(err); q.err != nil {
		return nil, q.err
	}
	return a.Puzzles.Daily(c.Request.Context(), caller.Player, rules)
}

// @Summary Read a puzzle
// @ID getPuzzle
// @Tags puzzles
// @Security Player
// @Param id path string true "The puzzle."
// @Success 200 {object} wire.Puzzle "Without its answer."
// @Router /api/v1/puzzles/{id} [get]
func (a *api) getPuzzle(c *gin.Context, id string, caller store.Caller) (any, error) {
	return a.Puzzles.Get(c.Request.Context(), caller.Player, id)
}

// @Summary Try moves in a puzzle
// @Description Any move that still wins is right. The same moves always get the same replies, so send all of them each time.
// @Description A player's first answer of solved or failed in a puzzle is rated, and no other, so a request is safe to repeat.
// @ID attemptPuzzle
// @Tags puzzles
// @Security Player
// @Param id path string true "The puzzle."
// @Param attempt body wire.NewAttempt true "The player's moves so far."
// @Success 200 {object} wire.Attempt "How the attempt stands."
// @Failure 409 {object} wire.Problem "game_over"
// @Failure 422 {object} wire.Problem "bad_cards, not_in_hand, not_a_play, does_not_beat, must_lead, wrong_phase"
// @Router /api/v1/puzzles/{id}/attempts [post]
func (a *api) attemptPuzzle(c *gin.Context, id string, caller store.Caller) (any, error) {
	var attempt wire.NewAttempt
	if _, err := decode(c, &attempt); err != nil {
		return nil, err
	}
	return a.Puzzles.Attempt(c.Request.Context(), caller.Player, id, &attempt)
}
