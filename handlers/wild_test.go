package handlers_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// In plainDeal with tens wild, seats 0 and 1 hold two wild cards each.
var (
	wildOneDeck = fields{"rules": "one-deck", "options": fields{"wild": true}}
	wildDeal    = plus(plainDeal, fields{"wild_rank": engine.Ten})
	wildTens    = plus(wildOneDeck, fields{"wild_rank": engine.Ten})
)

func readingsIn(plays []replay.Play) (texts []string) {
	for _, play := range plays {
		texts = append(texts, play.Text)
	}
	return texts
}

func TestAWildGame(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(wildOneDeck, fields{"deal": wildDeal}))
	assert.Nil(t, game.View(0, "").WildRank)
	assert.Equal(t, new(7), game.Move(0, fields{"action": "bid", "bid": 3}).WildRank)

	refusal := apitest.Read[wire.Problem](game.Post(0, "/moves", playing("4567T")), http.StatusUnprocessableEntity)
	assert.Equal(t, []any{problem.AmbiguousPlay, "as", []string{"34567", "45678"}}, []any{refusal.Code, refusal.Field, readingsIn(refusal.Readings)})
	assert.Equal(t, "a wild card cannot be a joker", game.Post(0, "/moves", playing("BT")).Refused(problem.NotAPlay))
	assert.Contains(t, game.Post(0, "/moves", plus(passMove, fields{"as": "3"})).Refused(problem.BadRequest), "has no cards")

	lowStraight := plus(playing("4567T"), fields{"play": refusal.Readings[0], "seq": 1})
	assert.Equal(t, "34567", game.Move(0, lowStraight).ToBeat.Play.Text)
	game.Move(0, lowStraight)
	game.Post(0, "/moves", plus(lowStraight, fields{"as": "45678"})).Refused(problem.StaleMove)

	game = game.Via(server.Another().Client) // which must take the reading from the database
	assert.Equal(t, "45678", game.Move(1, playing("4567T")).ToBeat.Play.Text, "only one reading beats")
	view := game.Move(2, playing("QQQQ"))
	assert.Equal(t, []any{engine.GradeHard, 2}, []any{view.ToBeat.Play.Grade, view.Doublings})
	assert.Equal(t, "a soft bomb does not beat a hard one",
		game.Post(0, "/moves", plus(playing("333T"), fields{"as": "3333"})).Refused(problem.DoesNotBeat))

	hints := apitest.Read[wire.HintList](game.Get(0, "/hint"), http.StatusOK)
	assert.Equal(t, "easy", hints.Bot)
	game.Move(0, hints.Data[0])
	record := game.PlayOut()
	requireStoredSoundly(t, server, game.ID)
	assert.Contains(t, server.Get("/replays/"+game.ID+"/review", "").Refused(problem.NoNetwork), "a review needs a trained network")

	fork := server.Created(server.Post("/replays/"+game.ID+"/fork", "", fields{"step": 2})).View(1, "")
	assert.Equal(t, []any{new(7), record.Moves[1].Play}, []any{fork.WildRank, fork.ToBeat.Play})
}

func TestAPlainPlayHasANullGradeExceptInItsRecord(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	assert.Contains(t, string(game.Post(0, "/moves", playing("3")).Body), `"text":"3","grade":null`)
	game.PlayOut()
	assert.NotRegexp(t, "grade|wild|shuffle|showing|max_doublings|banned", string(server.Get("/replays/"+game.ID, "").Body))
}

func TestAWaitingTableKeepsItsWildRankSecret(t *testing.T) {
	game := apitest.Start(t).Create(plus(wildOneDeck, fields{
		"deal": plus(wildDeal, fields{"landlord": 0, "bid": 1}), "seats": []fields{{}, {}, {"open": true}},
	}))
	assert.Nil(t, game.View(0, "").WildRank)
	assert.Contains(t, game.Post(0, "/bots", fields{"bot": "expert"}).Refused(problem.NoNetwork), "the expert bot needs a trained network")
	game.Post(0, "/bots", nil).Expect(http.StatusOK)
	assert.Equal(t, new(7), game.View(nobody, "").WildRank)
}

func TestWildSetupsThatAreRefused(t *testing.T) {
	server := apitest.Start(t)
	for cause, body := range map[string]fields{
		"needs its wild rank":   plus(wildOneDeck, fields{"deal": plainDeal}),
		"needs the option wild": {"rules": "one-deck", "deal": wildDeal},
		"never a joker":         plus(wildOneDeck, fields{"deal": plus(plainDeal, fields{"wild_rank": 13})}),
		"0 (for 3) to 12":       plus(wildOneDeck, fields{"deal": plus(plainDeal, fields{"wild_rank": 256})}),
		"(for 2)":               plus(wildOneDeck, fields{"deal": plus(plainDeal, fields{"wild_rank": -256})}),
		"is a number, from 0":   plus(wildOneDeck, fields{"deal": plus(plainDeal, fields{"wild_rank": "T"})}),
		"wild needs one deck":   {"options": fields{"wild": true}},
		"kickers to be":         {"preset": "wild", "options": fields{"kickers": "distinct"}},
		"or null for no limit":  {"options": fields{"max_doublings": "3"}},
		"must be a list":        {"options": fields{"banned": "triple_pair"}},
	} {
		assert.Contains(t, server.Post("/games", "", body).Refused(problem.BadRequest), cause)
	}
	server.Post("/games", "", fields{"preset": "wild", "seats": []fields{{}, {}, {"bot": " Strong"}}}).Refused(problem.NoNetwork)
	server.Post("/tournaments", "", fields{"preset": "wild", "format": "solo", "entrants": []fields{{"bot": "strong"}}}).Refused(problem.NoNetwork)
}

func TestValidateWildCards(t *testing.T) {
	server := apitest.Start(t)
	for _, scenario := range []struct {
		body fields
		want string
	}{
		{fields{"cards": "4567T"}, "true  [34567 45678] [34567 45678] <nil> ambiguous_play"},
		{fields{"cards": "4567T", "as": "45678"}, "true 45678 [34567 45678] [34567 45678] <nil> <nil>"},
		{fields{"cards": "4567T", "against": "34567"}, "true 45678 [34567 45678] [45678] true <nil>"},
		{fields{"cards": "4567T", "against": "4567T", "against_as": "45678"}, "true  [34567 45678] [] false does_not_beat"},
		{fields{"cards": "9T", "against": "JJ"}, "true 99 [99] [] false does_not_beat"},
		{fields{"cards": "BT"}, "false  [] [] <nil> not_a_play"},
		{fields{"cards": "9T", "hand": "99"}, "false  [] [] <nil> not_in_hand"},
	} {
		got := apitest.Read[struct {
			Valid         bool
			Play          replay.Play
			Readings      []replay.Play
			LegalReadings []replay.Play `json:"legal_readings"`
			Beats, Code   any
		}](server.Post("/hands/validate", "", plus(wildTens, scenario.body)), http.StatusOK)
		assert.Equal(t, scenario.want, fmt.Sprintf("%v %v %v %v %v %v", got.Valid, got.Play.Text, readingsIn(got.Readings), readingsIn(got.LegalReadings), got.Beats, got.Code))
	}
	refusal := apitest.Read[wire.Problem](server.Post("/hands/validate", "", plus(wildTens, fields{"cards": "3", "against": "333T"})), http.StatusUnprocessableEntity)
	assert.Equal(t, []any{"against_as", []string{"333T", "3333"}}, []any{refusal.Field, readingsIn(refusal.Readings)})
	assert.Contains(t, server.Post("/hands/validate", "", fields{"preset": "wild", "cards": "3"}).Refused(problem.BadRequest), "wild_rank")
}

func TestQuestionsAboutWildHands(t *testing.T) {
	server := apitest.Start(t)
	ask := func(path string, body fields) *apitest.Response {
		return server.Post("/hands/"+path, "", plus(fields{"wild_rank": engine.Ten}, body)) // which says the game too
	}
	plays := apitest.Read[apitest.List[playWithCards]](ask("plays", fields{"hand": "99TK", "against": "8T"}), http.StatusOK)
	assert.Equal(t, []playWithCards{{"99", []int{24, 25}}, {"KK", []int{28, 40}}}, plays.Data)

	arranged := apitest.Read[wire.Arrangement](ask("arrange", fields{"hand": "3467TKKT"}), http.StatusOK)
	assert.Len(t, arranged.Plays, 2)

	solved := apitest.Read[wire.Solution](ask("solve", fields{"hands": []string{"AT3", "4"}, "against": "KK"}), http.StatusOK)
	require.Len(t, solved.WinningMoves, 1)
	assert.Equal(t, "AA", solved.WinningMoves[0].Play.Text)
	solved = apitest.Read[wire.Solution](ask("solve", fields{"hands": []string{"AAT", "4"}, "against": "KK"}), http.StatusOK)
	assert.Len(t, solved.WinningMoves, 1, "AA wins with the wild card too")

	told := fields{"seat": 1, "landlord": 0, "hand": "3 44 55 66 77 888 99 TT J"}
	for _, position := range []fields{
		{"moves": []fields{plus(playing("4567T"), fields{"as": "45678"})}},
		{"cards_left": []int{15, 17, 17}, "against": "4567T", "against_as": "45678"},
	} {
		advice := apitest.Read[wire.HintList](ask("advise", plus(told, position)), http.StatusOK)
		require.Equal(t, "easy", advice.Bot)
		for _, hint := range advice.Data {
			assert.True(t, hint.Play == nil || hint.Play.Rank > 1 || hint.Play.Grade != "", hint.Play)
		}
	}
	unclear := apitest.Read[wire.Problem](ask("advise", plus(told, fields{"cards_left": []int{15, 17, 17}, "against": "4567T"})), http.StatusUnprocessableEntity)
	assert.Equal(t, []any{"against_as", []string{"34567", "45678"}}, []any{unclear.Field, readingsIn(unclear.Readings)})
	inBidding := fields{"preset": "wild", "wild_rank": nil, "hand": told["hand"]}
	assert.NotEmpty(t, apitest.Read[wire.HintList](ask("advise", inBidding), http.StatusOK).Data)
	assert.Contains(t, ask("advise", plus(inBidding, told)).Refused(problem.BadRequest), "wild_rank")
}
