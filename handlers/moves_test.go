package handlers_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

func TestCardsComeInThreeForms(t *testing.T) {
	server := apitest.Start(t)
	for _, cards := range []any{[]int{29, 28}, "10 10", "ｔ，t", []string{"10", "T"}, []string{"♥10", "10♦"}} {
		view := server.Create(inPlay).Move(0, fields{"action": " PLAY ", "cards": cards})
		assert.Equal(t, []int{28, 29}, view.ToBeat.Cards, cards)
		assert.Equal(t, &replay.Play{Kind: "pair", Type: 2, Rank: 7, Chain: 1, Size: 2, Text: "TT"}, view.ToBeat.Play)
		assert.Equal(t, replay.ByPlayer, *view.ToBeat.By)
		assert.Equal(t, view.ToBeat, view.Seats[0].LastMove)
		assert.Equal(t, 18, view.Seats[0].CardsLeft)
	}
}

func TestAnyMoveThatTheServerGaveOutIsAccepted(t *testing.T) {
	game := apitest.Start(t).Create(fields{"rules": "one-deck", "seed": "7", "options": fields{"doubling": true}})
	for view := game.View(nobody, ""); view.Phase != engine.PhaseFinished; {
		seat, path := *view.Turn, []string{"/legal-moves", "/hint"}[view.Seq%2]
		offered := apitest.Read[apitest.List[json.RawMessage]](game.Get(seat, path), http.StatusOK).Data
		assert.Empty(t, apitest.Read[apitest.List[any]](game.Get((seat+1)%3, path), http.StatusOK).Data)
		view = game.Move(seat, offered[0])
		assert.Equal(t, view, game.Move(seat, view.Seats[seat].LastMove), "a stored move is a retry")
	}
}

func TestOnlyTheSameMoveAtItsSeqIsARetry(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	three := plus(playing("3"), fields{"seq": 0})
	game.Move(0, three)
	game.Move(1, passMove)
	game.Move(2, passMove)
	server.Restart()

	assert.Equal(t, 3, game.Move(0, three).Seq, "the text is read against the hand as it was, so no second 3 is played")
	assert.Equal(t, 3, game.Move(0, plus(playing([]int{0}), fields{"seq": 0})).Seq)
	game.Post(0, "/moves", plus(playing([]int{1}), fields{"seq": 0})).Refused(problem.StaleMove)
	game.Post(0, "/moves", plus(three, fields{"seq": 4})).Refused(problem.StaleMove)
	game.Post(2, "/moves", plus(passMove, fields{"seq": 1})).Refused(problem.StaleMove)

	record := game.PlayOut()
	assert.Equal(t, engine.PhaseFinished, game.Move(0, three).Phase)
	game.Post(1, "/moves", plus(passMove, fields{"seq": 0})).Refused(problem.StaleMove)
	game.Post(1, "/moves", plus(passMove, fields{"seq": len(record.Moves)})).Refused(problem.GameOver)
	game.Post(1, "/moves", passMove).Refused(problem.GameOver)
}

func TestOfMovesRacedAtOneSeqOneWins(t *testing.T) {
	server := apitest.Start(t)
	clients := []*apitest.Client{server.Client, server.Another().Client}
	for range 5 {
		game := server.Create(inPlay)
		game.Via(clients[1]).View(nobody, "") // both servers hold it in memory
		_, statuses := atOnce(8, func(i int) *apitest.Response {
			return game.Via(clients[i%2]).Post(0, "/moves", plus(playing("3456789T"[i:i+1]), fields{"seq": 0}))
		})
		assert.Equal(t, map[int]int{http.StatusOK: 1, http.StatusConflict: 7}, statuses)

		_, statuses = atOnce(8, func(i int) *apitest.Response {
			return game.Via(clients[i%2]).Post(1, "/moves", plus(playing("J"), fields{"seq": 1}))
		})
		assert.Equal(t, map[int]int{http.StatusOK: 8}, statuses)
		for _, client := range clients {
			assert.Len(t, game.Via(client).View(nobody, "include=moves").Moves, 2)
		}
	}
}

func TestAServerNeverAnswersFromAnOldCache(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inPlay, fields{"seats": []fields{{}, {}, {"open": true}}}))
	elsewhere := game.Via(server.Another().Client)
	elsewhere.Join(nil)
	game.Post(2, "/moves", passMove).Refused(problem.NotYourTurn)
	elsewhere.Move(0, playing("3"))
	game.Move(1, playing("4"))
	assert.Equal(t, 2, elsewhere.View(nobody, "").Seq)
}

func TestMovesComeInPages(t *testing.T) {
	game := apitest.Start(t).Create(inPlay)
	all := game.View(0, "include=legal_moves").LegalMoves
	var paged []replay.Move
	for cursor := new(""); cursor != nil; {
		page := apitest.Read[apitest.List[replay.Move]](game.Get(0, "/legal-moves?limit=7&cursor="+*cursor), http.StatusOK)
		require.LessOrEqual(t, len(page.Data), 7)
		paged, cursor = append(paged, page.Data...), page.NextCursor
	}
	assert.Equal(t, all, paged)
	assert.JSONEq(t, `{"data": [], "next_cursor": null}`, string(game.Get(nobody, "/moves").Body))
	assert.Contains(t, string(game.Get(1, "?include=legal_moves,moves").Body), `"legal_moves":[],"moves":[]`)
}

func TestHouseRulesHoldOverHTTP(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inBidding, fields{"options": fields{"bidding": "grab", "doubling": true, "kitty": "hidden"}}))
	call := fields{"action": "bid", "bid": 1}
	game.Post(0, "/moves", fields{"action": "bid", "bid": 2}).Refused(problem.BadBid)
	for seat, move := range []fields{call, call, passMove, passMove, {"action": "double"}, passMove, {"action": "double"}} {
		game.Move([]int{0, 1, 2, 0, 2, 0, 1}[seat], move)
	}
	server.Restart()
	landlord, farmer := game.View(1, ""), game.View(2, "")
	assert.Equal(t, engine.PhasePlaying, landlord.Phase)
	assert.Equal(t, 1, landlord.Doublings)
	assert.Len(t, landlord.Kitty, 3)
	assert.Nil(t, farmer.Kitty)
	record := game.PlayOut()
	assert.Equal(t, 4*record.Result.Scores[0], record.Result.Scores[2], "a double and a redouble")
	assert.NoError(t, record.Verify())
}

func TestTheBombLimitIsShownAndEnforced(t *testing.T) {
	hands := []string{"33333333 44444444 55555555 6", "6666666 77777777 88888888 99", "999999 TTTTTTTT JJJJJJJJ QQQ", "QQQQQ KKKKKKKK AAAAAAAA 2222"}
	game := apitest.Start(t).Create(fields{
		"options": fields{"bomb_limit": true}, "deal": fields{"hands": hands, "kitty": "2222BBRR", "first_bidder": 1},
	})
	game.Move(1, passMove)
	game.Move(2, fields{"action": "bid", "bid": 3})
	game.Move(2, playing("9"))
	game.Move(3, passMove)
	game.Move(0, passMove)
	view := game.Move(1, playing("6666"))
	assert.Equal(t, 0, *view.Seats[1].BombsLeft)
	assert.Nil(t, view.Seats[0].BombsLeft)
	for _, seat := range []int{2, 3, 0} {
		game.Move(seat, passMove)
	}
	game.Post(1, "/moves", playing("7777")).Refused(problem.BombLimit)
}
