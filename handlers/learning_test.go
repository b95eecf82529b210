package handlers_test

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// slipAt is the seq at which the landlord of [slipped] leads the 3 from 3R against a lone B, and loses.
const slipAt = 15

// slipped plays a short game. The player, who may be nobody, sits at the given seat, and seat 0 is the landlord.
func slipped(server *apitest.Server, token string, seat int, more fields) *apitest.Game {
	seats := []fields{{}, {}, {}}
	seats[seat]["me"] = token != ""
	deal := fields{"hands": []string{"333456789TJQK2222", "445566778899TTAAB", "3456789TJJJQQQKKK"}, "kitty": "AAR", "landlord": 0, "bid": 1}
	server.Clock.Advance(time.Second)
	game := server.Created(server.Post("/games", token, plus(fields{"rules": "one-deck", "deal": deal, "seats": seats}, more)))
	if token != "" {
		game.Tokens[seat] = token
	}
	for seq, cards := range []string{"33", "AA", "", "", "445566778899TT", "", "2222", "", "", "456789TJQK", "", "", "AA", "", "", "3", "B"} {
		if cards == "" {
			game.Move(seq%3, passMove)
		} else {
			game.Move(seq%3, playing(cards))
		}
	}
	return game
}

func TestProgressStartsNothingAndIsWholeOnceStored(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	game := slipped(server, "", 0, nil)
	progress := func() wire.ReviewProgress {
		return apitest.Read[wire.ReviewProgress](server.Get("/replays/"+game.ID+"/review/progress", ""), http.StatusOK)
	}
	assert.Equal(t, wire.ReviewProgress{Total: 17}, progress())
	assert.Equal(t, wire.ReviewProgress{Total: 17}, progress())
	reviewOf(server, game.ID)
	server.Restart()
	assert.Equal(t, wire.ReviewProgress{Done: 17, Total: 17}, progress())
	server.Get("/replays/"+server.Create(inPlay).ID+"/review/progress", "").Refused(problem.GameNotFinished)
}

func TestATryIsGradedAsTheReviewGrades(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	game := slipped(server, "", 0, nil)
	tries := "/replays/" + game.ID + "/review/tries"
	try := func(move any) wire.ReviewedMove {
		return apitest.Read[wire.ReviewedMove](server.Post(tries, "", fields{"seq": slipAt, "move": move}), http.StatusOK)
	}
	slip := reviewOf(server, game.ID).Moves[slipAt]
	require.Equal(t, wire.Blunder, slip.Grade)
	assert.Equal(t, *slip.Best, slip.Line[0])
	slip.LandlordWin, slip.Exact, slip.MissedWin = nil, false, nil
	assert.Equal(t, slip, try(playing("3")))
	assert.Equal(t, wire.Best, try(slip.Best).Grade)

	chinese := server.Do(apitest.Request{
		Method: "POST", Path: tries, Body: fields{"seq": slipAt, "move": playing("3")}, Header: map[string]string{"Accept-Language": "zh"},
	})
	assert.Contains(t, apitest.Read[wire.ReviewedMove](chinese, http.StatusOK).Reason.Text, "让农民")
}

func TestABadTryIsRefusedWithoutACore(t *testing.T) {
	t.Parallel()
	analysis := pool.New(1, 0)
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.Analysis = analysis })
	tries := "/replays/" + slipped(server, "", 0, nil).ID + "/review/tries"
	require.NoError(t, analysis.Offer(t.Context(), func() error { // which fills the pool
		for _, test := range []struct {
			seq, move any
			code      problem.Code
			cause     string
		}{
			{slipAt, playing("R"), problem.Unavailable, "too much"},
			{slipAt, playing("4"), problem.NotInHand, "4"},
			{slipAt, playing("3R"), problem.NotAPlay, ""},
			{slipAt, playing("%"), problem.BadCards, "%"},
			{slipAt, passMove, problem.MustLead, "lead"},
			{slipAt, fields{"action": "bid", "bid": 1}, problem.WrongPhase, "bid"},
			{slipAt, fields{"action": "play"}, problem.BadRequest, "cards"},
			{slipAt, plus(playing("R"), fields{"seat": 1}), problem.BadRequest, "turn"},
			{slipAt, plus(playing("R"), fields{"seq": 3}), problem.BadRequest, "seq 3"},
			{1, playing("4"), problem.DoesNotBeat, ""},
			{17, passMove, problem.BadRequest, "below 17"},
			{-1, passMove, problem.BadRequest, "negative"},
			{nil, passMove, problem.BadRequest, "seq"},
			{0, nil, problem.BadRequest, "move"},
		} {
			assert.Contains(t, server.Post(tries, "", fields{"seq": test.seq, "move": test.move}).Refused(test.code), test.cause)
		}
		return nil
	}))
	server.Post("/replays/"+server.Create(inPlay).ID+"/review/tries", "", fields{"seq": 0, "move": passMove}).Refused(problem.GameNotFinished)
}

func TestAccuracySumsUpTheStoredReviewsThatTheCallerMaySee(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann, bo := server.Guest("Ann"), server.Guest("Bo")
	path := "/players/" + ann.Player.ID + "/accuracy"
	accuracy := func(token, query string) wire.PlayerAccuracy {
		return apitest.Read[wire.PlayerAccuracy](server.Get(path+query, token), http.StatusOK)
	}
	assert.JSONEq(t, `{"games": [], "landlord": null, "farmer": null, "reasons": [], "unreviewed": []}`, string(server.Get(path, "").Body))

	public, private := slipped(server, ann.Token, 0, fields{"public": true}), slipped(server, ann.Token, 1, nil)
	fork := server.Created(server.Post("/replays/"+public.ID+"/fork", ann.Token, fields{"step": slipAt, "seats": []fields{{"me": true}, {}, {}}}))
	fork.Tokens[0] = ann.Token
	fork.PlayOut()
	seatedGame(server, ann) // which goes on
	assert.Equal(t, []string{public.ID, private.ID}, accuracy(ann.Token, "").Unreviewed)

	review := reviewOf(server, public.ID)
	reviewOf(server, private.ID)
	own := accuracy(ann.Token, "")
	require.Len(t, own.Games, 2)
	assert.Empty(t, own.Unreviewed)
	assert.Equal(t, wire.GameAccuracy{
		GameID: public.ID, FinishedAt: public.PlayOut().FinishedAt, Rules: "one-deck", Role: "landlord", Accuracy: *review.Seats[0].Accuracy,
	}, own.Games[0])
	assert.Equal(t, []*float64{review.Seats[0].Accuracy, review.Seats[1].Accuracy}, []*float64{own.Landlord, own.Farmer})
	assert.Contains(t, own.Reasons, wire.ReasonCount{Code: wire.LetFarmerOut, Count: 1})
	assert.Empty(t, accuracy(ann.Token, "?rules=two-deck").Games)

	for _, token := range []string{"", bo.Token} {
		seen, faults := accuracy(token, ""), 0
		assert.Equal(t, own.Games[:1], seen.Games)
		assert.Nil(t, seen.Farmer)
		for _, reason := range seen.Reasons {
			faults += reason.Count
		}
		grades := review.Seats[0].Grades
		assert.Equal(t, grades.Inaccuracy+grades.Mistake+grades.Blunder, faults)
	}

	_, err := testdb.Connect(t, server.DB).Exec("UPDATE reviews SET version = version - 1")
	require.NoError(t, err)
	assert.Equal(t, []string{public.ID}, accuracy("", "").Unreviewed)
	server.Get(path+"?rules=three-deck", "").Refused(problem.BadRequest)
	server.Get("/players/aaaaaaaaaaaaaaaaaaaa/accuracy", "").Refused(problem.NotFound)
}

func TestAccuracyLeavesOutMovesMadeForThePlayer(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann := server.Guest("Ann")
	review := reviewOf(server, slipped(server, ann.Token, 0, nil).ID)
	accuracyAfter := func(change string) wire.PlayerAccuracy {
		_, err := testdb.Connect(t, server.DB).Exec(change)
		require.NoError(t, err)
		return apitest.Read[wire.PlayerAccuracy](server.Get("/players/"+ann.Player.ID+"/accuracy", ann.Token), http.StatusOK)
	}
	timedOut := accuracyAfter("UPDATE moves SET made_by = 'clock' WHERE seq = " + strconv.Itoa(slipAt))
	assert.Greater(t, *timedOut.Landlord, *review.Seats[0].Accuracy)
	assert.NotContains(t, timedOut.Reasons, wire.ReasonCount{Code: wire.LetFarmerOut, Count: 1})
	assert.Empty(t, accuracyAfter("UPDATE moves SET made_by = 'bot'").Games)
}

func TestAccuracyReadsOnlyTheLatest50GamesThatCanBeReviewed(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann := server.Guest("Ann")
	deal := fields{"hands": []string{"33344455566677789", "34567889TTTTJJJJQ", "QQQKKKKAAAA2222BR"}, "kitty": "899", "landlord": 0, "bid": 1}
	var ids []string
	for range 51 {
		server.Clock.Advance(time.Second)
		game := server.Created(server.Post("/games", ann.Token, fields{"rules": "one-deck", "deal": deal, "seats": []fields{{"me": true}, {}, {}}}))
		game.Tokens[0], ids = ann.Token, append(ids, game.ID)
		game.Move(0, playing("33344455566677788999"))
	}
	deal["wild_rank"] = 12
	wild := server.Created(server.Post("/games", ann.Token, fields{"rules": "one-deck", "options": fields{"wild": true}, "deal": deal, "seats": []fields{{"me": true}, {}, {}}}))
	wild.Tokens[0] = ann.Token
	wild.Move(0, playing("33344455566677788999"))
	assert.Equal(t, ids[1:], apitest.Read[wire.PlayerAccuracy](server.Get("/players/"+ann.Player.ID+"/accuracy", ann.Token), http.StatusOK).Unreviewed)
}
