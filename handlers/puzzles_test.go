package handlers_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/study/puzzle"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// holdBack is a shipped puzzle: the landlord leads from 7799QBR, against TJJKK22 and 52.
const holdBack = "io7rg5kzf7nyyqge3jez"

var (
	passing      = fields{"action": "pass"}
	showSolution = fields{"show_solution": true}
	wrongTry     = fields{"moves": []fields{playing("Q")}}
)

func tried(moves ...any) fields { return fields{"moves": append([]any{}, moves...)} }

func textsOf(moves []replay.Move) (texts string) {
	for _, move := range moves {
		if move.Play == nil {
			texts += " pass"
		} else {
			texts += " " + move.Play.Text
		}
	}
	return strings.TrimSpace(texts)
}

func TestAPuzzleIsPlayedMoveByMove(t *testing.T) {
	server := apitest.Start(t)
	got := server.Puzzle(strings.ToUpper(holdBack), "")
	assert.Equal(t, []string{"landlord", "lose_lead", "hold_back"}, got.Themes)
	proof := apitest.Read[wire.Solution](server.Post("/hands/solve", "", fields{"rules": got.Rules, "hands": got.Hands, "landlord": got.Landlord}), http.StatusOK)
	require.Equal(t, "77 99", textsOf(proof.WinningMoves), "one idea, since no other hand has a 7, an 8 or a 9")
	for _, move := range proof.WinningMoves {
		answer := server.Attempt("", holdBack, tried(move))
		assert.Equal(t, []any{wire.AttemptPlaying, "JJ pass"}, []any{answer.State, textsOf(answer.Replies)})
		assert.Subset(t, got.Hands[1], answer.Replies[0].Cards)
		assert.Nil(t, answer.Solution)
	}

	moves := server.Solution(holdBack)
	for n := range len(moves) {
		assert.Equal(t, wire.AttemptPlaying, server.Attempt("", holdBack, fields{"moves": moves[:n]}).State)
	}
	assert.Equal(t, wire.Attempt{State: wire.AttemptSolved, Replies: []replay.Move{}}, server.Attempt("", holdBack, fields{"moves": moves}))
	server.Post("/puzzles/"+holdBack+"/attempts", "", fields{"moves": append(moves, moves[0])}).Refused(problem.GameOver)

	failed := server.Attempt("", holdBack, plus(tried(playing("99"), playing("BR"), playing("77")), showSolution))
	assert.Equal(t, []any{wire.AttemptFailed, new(1), "pass pass"}, []any{failed.State, failed.WrongMove, textsOf(failed.Replies)})
	assert.Regexp(t, "^99 JJ pass pass .* 77$", textsOf(failed.Solution), "it goes on from the last move that was right")
}

func TestABadAttemptIsRefusedByNameAndIsNotRated(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Guest("")
	for _, c := range []struct {
		body          any
		code          problem.Code
		reason, field string
	}{
		{nil, problem.BadRequest, "missing", "moves"},
		{tried(slices.Repeat([]any{passing}, 65)...), problem.BadRequest, "attempt_too_long", "moves"},
		{tried(playing("77"), fields{"action": "play"}), problem.BadRequest, "missing", "moves.1"},
		{tried(playing("77"), plus(playing("JJ"), fields{"seat": 1})), problem.BadRequest, "attempt_seat", "moves.1"},
		{tried(fields{"action": "bid", "bid": 1}), problem.WrongPhase, "wrong_phase", "moves.0"},
		{tried(passing), problem.MustLead, "must_lead", "moves.0"},
		{tried(playing("KK")), problem.NotInHand, "too_few_held", "moves.0"},
		{tried(playing([]int{200})), problem.BadCards, "no_such_card", "moves.0"},
		{tried(playing("?")), problem.BadCards, "", "moves.0"},
		{tried(playing("79")), problem.NotAPlay, "", "moves.0"},
		{tried(playing("")), problem.NotAPlay, "", "moves.0"},
		{tried(playing("77"), playing("99")), problem.DoesNotBeat, "rank_too_low", "moves.1"},
	} {
		refusal := apitest.Read[wire.Problem](server.Post("/puzzles/"+holdBack+"/attempts", ann.Token, c.body), c.code.Status())
		assert.Equal(t, []any{c.code, c.field}, []any{refusal.Code, refusal.Field}, refusal.Detail)
		assert.Contains(t, refusal.Reason, c.reason)
	}
	assert.Nil(t, server.Puzzle(holdBack, ann.Token).FirstAttempt)
	for _, id := range []string{"nonsense", strings.Repeat("a", 20)} {
		server.Get("/puzzles/"+id, "").Refused(problem.NotFound)
		server.Post("/puzzles/"+id+"/attempts", "", showSolution).Refused(problem.NotFound)
	}
	for _, query := range []string{"theme=fork", "rules=three-deck", "rating=0", "level=1"} {
		server.Get("/puzzles/next?"+query, "").Refused(problem.BadRequest)
	}
}

func TestAPuzzleThatWasAlteredIsNotServed(t *testing.T) {
	server := apitest.Start(t)
	server.Puzzle(holdBack, "")
	for _, hands := range []string{"7799QBR TJJKK22 53", "7799QBR", "3 4 5 6 7", "?"} {
		testdb.Exec(t, testdb.Connect(t, server.DB), "UPDATE puzzles SET hands = $1 WHERE id = $2", hands, holdBack)
		server.Get("/puzzles/"+holdBack, "").Refused(problem.Internal)
		server.Post("/puzzles/"+holdBack+"/attempts", "", wrongTry).Refused(problem.Internal)
	}
	assert.Contains(t, server.Log.String(), holdBack+" is damaged")
}

func TestAttemptsAreChargedAsComputing(t *testing.T) {
	server := limited(t, limit.Config{CPUPerMinute: time.Microsecond, Loopback: true})
	server.Attempt("", holdBack, wrongTry)
	assert.Equal(t, "too_much_computing", reasonOf(server.Post("/puzzles/"+holdBack+"/attempts", "", wrongTry), http.StatusTooManyRequests))
}

func TestTheNextPuzzleFitsAndIsNew(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Guest("")
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	assert.ElementsMatch(t, puzzle.Themes(), description.Paths.Find("/api/v1/puzzles/next").Get.Parameters.GetByInAndName("query", "theme").Schema.Value.Enum)
	for _, theme := range puzzle.Themes() {
		got := server.Puzzle("next?rules=two-deck&theme="+theme, "")
		assert.Contains(t, got.Themes, theme)
		assert.Equal(t, []any{"two-deck", 4}, []any{got.Rules, len(got.Hands)})
	}
	assert.InDelta(t, 1500, server.Puzzle("next", "").Rating, 50)
	assert.InDelta(t, 1900, server.Puzzle("next?rating=1900", ann.Token).Rating, 100)
	lowered := server.Attempt(ann.Token, server.Puzzle("next", ann.Token).ID, showSolution).PlayerRating.Rating
	require.Less(t, lowered, 1400)
	assert.InDelta(t, lowered, server.Puzzle("next", ann.Token).Rating, 50)

	const rare = "/puzzles/next?rules=two-deck&theme=kicker"
	seen := map[string]bool{}
	for answer := server.Get(rare, ann.Token); answer.Status != http.StatusNotFound; answer = server.Get(rare, ann.Token) {
		id := apitest.Read[wire.Puzzle](answer, http.StatusOK).ID
		require.False(t, seen[id])
		seen[id] = server.Attempt(ann.Token, id, showSolution).Rated
	}
	assert.NotEmpty(t, seen)
	server.Get(rare, "").Expect(http.StatusOK)
}

func TestThePuzzleOfTheDayIsTheSameEverywhereAllDay(t *testing.T) {
	server, other := apitest.Start(t), apitest.Start(t)
	today := server.Puzzle("daily?rules=one-deck", "")
	assert.Equal(t, []string{"one-deck", "two-deck"}, []string{today.Rules, server.Puzzle("daily", "").Rules})
	_, err := other.Store.AddPuzzles(t.Context(), models.Puzzle{ID: strings.Repeat("2", 20), Rules: "one-deck"})
	require.NoError(t, err)
	now := other.Clock.Now()
	other.Clock.Advance(now.Truncate(day).Add(day - time.Second).Sub(now))
	assert.Equal(t, today, other.Puzzle("daily?rules=one-deck", ""))
	other.Clock.Advance(time.Second)
	assert.NotEqual(t, today.ID, other.Puzzle("daily?rules=one-deck", "").ID)
}
