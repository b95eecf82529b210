package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func advice(client *apitest.Client, position any) []wire.Hint {
	return apitest.Read[apitest.List[wire.Hint]](client.Post("/hands/advise", "", position), http.StatusOK).Data
}

// atARealTable is what the second farmer of plainDeal knows.
func atARealTable(moves ...fields) fields {
	return fields{"rules": "one-deck", "seat": 2, "hand": "JJ QQQQ KKKK AAAA 222", "kitty": "2 小王 大王", "landlord": 0, "bid": 2, "moves": moves}
}

func TestAdviceIsTheHintOfALiveGame(t *testing.T) {
	for name, rules := range map[string]fields{
		"one deck":                  {"rules": "one-deck", "options": fields{"doubling": true}},
		"two decks, a hidden kitty": {"rules": "two-deck", "options": fields{"kitty": "hidden"}},
	} {
		t.Run(name, func(t *testing.T) {
			server := apitest.Start(t)
			game := server.Create(plus(rules, fields{"seed": "11"}))
			start := game.View(nobody, "")
			var dealt [][]int
			for seat := range start.Seats {
				dealt = append(dealt, game.View(seat, "").You.Hand)
			}
			game.Move(*start.Turn, fields{"action": "bid", "bid": 1})
			for now := game.View(nobody, ""); now.Phase != engine.PhaseFinished; now = game.Step() {
				if now.Seq > 8 && now.Seq%7 != 0 {
					continue
				}
				seat := *now.Turn
				known := game.View(seat, "include=moves")
				position := plus(rules, fields{"seat": seat, "hand": dealt[seat], "kitty": known.Kitty, "moves": known.Moves})
				hints := apitest.Read[apitest.List[wire.Hint]](game.Get(seat, "/hint"), http.StatusOK).Data
				require.NotEmpty(t, hints)
				require.Equal(t, hints, advice(server.Client, position), "move %d", now.Seq)
			}
		})
	}
}

func TestAdviceWithoutTheOrderOfTheMoves(t *testing.T) {
	server := apitest.Start(t)
	seen := fields{"rules": "one-deck", "seat": 2, "landlord": 0, "hand": "对K 3", "cards_left": []int{2, 12, 3}, "against": "对Q", "against_seat": 0}
	piles := []string{"34567 8888 TTT AA 22 QQ", "34567", "34567 999 JJJJ AA"}
	for _, played := range []fields{{"played_by": piles}, {"played": piles}} {
		hints := advice(server.Client, plus(seen, played))
		require.Len(t, hints, 2)
		assert.Equal(t, "KK", hints[0].Play.Text, "a pass would let the landlord lead")
		assert.Zero(t, hints[0].Seq)
		assert.Equal(t, "strong", apitest.Read[wire.HintList](server.Post("/hands/advise", "", plus(seen, played)), http.StatusOK).Bot)
	}
	for cause, change := range map[string]fields{
		"were played":           {},
		"give moves":            {"moves": []fields{passMove}},
		"give played or":        {"played": piles, "played_by": piles},
		"each of the 3 seats":   {"played_by": piles[:1]},
		"landlord is missing":   {"landlord": nil},
		"cards_left is missing": {"cards_left": nil},
		"against is missing":    {"against": nil},
	} {
		assert.Contains(t, server.Post("/hands/advise", "", plus(seen, change)).Refused(problem.BadRequest), cause)
	}
}

func TestAdviceFromRanksAloneIsLegalAtTheTable(t *testing.T) {
	server := apitest.Start(t)
	moves := []fields{playing("4 4"), playing([]string{"10", "t"})}
	hints := advice(server.Client, atARealTable(moves...))
	require.NotEmpty(t, hints)
	assert.LessOrEqual(t, len(hints), 5)
	assert.Zero(t, storedGames(t, server))
	for _, hint := range hints {
		assert.NotEmpty(t, hint.Reason.Code)
		game := server.Create(inPlay)
		game.Move(0, moves[0])
		game.Move(1, moves[1])
		move := passMove
		if hint.Play != nil {
			move = playing(hint.Play.Text)
		}
		assert.Equal(t, hint.Seq+1, game.Move(hint.Seat, move).Seq)
	}

	assert.JSONEq(t, `{"data": []}`, string(server.Post("/hands/advise", "", atARealTable(moves[0])).Body), "out of turn")
	opening := advice(server.Client, fields{"rules": "one-deck", "hand": "QQQQ KKKK AAAA 222 BR"})
	assert.Equal(t, engine.ActionBid, opening[0].Action)
}

func TestAdviceRefusesAPositionThatCannotBe(t *testing.T) {
	server := apitest.Start(t)
	for _, c := range []struct {
		position fields
		code     problem.Code
		cause    string
	}{
		{fields{}, problem.BadRequest, "hand is missing"},
		{plus(atARealTable(), fields{"rules": "bridge"}), problem.BadRequest, "rules must be"},
		{plus(atARealTable(), fields{"seat": 3}), problem.BadRequest, "seat must be 0 to 2"},
		{plus(atARealTable(), fields{"landlord": 3}), problem.BadRequest, "landlord"},
		{plus(atARealTable(), fields{"landlord": -1}), problem.BadRequest, "landlord"},
		{plus(atARealTable(), fields{"bid": 4}), problem.BadRequest, "bid"},
		{plus(atARealTable(), fields{"landlord": nil, "bid": nil, "first_bidder": 9}), problem.BadRequest, "first_bidder"},
		{plus(atARealTable(), fields{"hand": "JJ"}), problem.BadRequest, "17 cards"},
		{plus(atARealTable(), fields{"hand": "JJ ?"}), problem.BadCards, "hand"},
		{plus(atARealTable(), fields{"kitty": "2"}), problem.BadRequest, "3 cards"},
		{plus(atARealTable(), fields{"kitty": "QBR"}), problem.BadCards, "hand and kitty"},
		{plus(atARealTable(), fields{"hands": []string{}}), problem.BadRequest, "unknown field"},
		{atARealTable(fields{"action": "fold"}), problem.BadRequest, "move 0"},
		{atARealTable(passMove), problem.MustLead, "move 0"},
		{atARealTable(playing("34")), problem.NotAPlay, "move 0"},
		{atARealTable(playing("Q")), problem.BadCards, "move 0"},
		{atARealTable(fields{"action": "bid", "bid": 3}), problem.WrongPhase, "move 0"},
		{atARealTable(plus(playing("3"), fields{"seat": 1})), problem.NotYourTurn, "move 0"},
		{atARealTable(playing("55"), playing("44")), problem.DoesNotBeat, "move 1"},
		{atARealTable(playing("5"), playing("R")), problem.NotInHand, "move 1"},
		{atARealTable(playing("5"), passMove, playing("9")), problem.NotInHand, "move 2"},
		{fields{"rules": "one-deck", "hand": "JJ QQQQ KKKK AAAA 222", "moves": []fields{{"action": "bid", "bid": 2}, {"action": "bid", "bid": 1}}}, problem.BadBid, "move 1"},
	} {
		assert.Contains(t, server.Post("/hands/advise", "", c.position).Refused(c.code), c.cause, "%v", c.position)
	}
}

func TestAdviceAfterTheLastCard(t *testing.T) {
	server := apitest.Start(t)
	record := imported(server.Client, "/replays", oneLineGame, http.StatusCreated)
	position := fields{"rules": "one-deck", "hand": record.Deal.Hands[0], "kitty": record.Deal.Kitty, "landlord": 0}
	last := len(record.Moves) - 1
	assert.Equal(t, record.Moves[last].Cards, advice(server.Client, plus(position, fields{"moves": record.Moves[:last]}))[0].Cards)
	assert.Empty(t, advice(server.Client, plus(position, fields{"moves": record.Moves})))
	server.Post("/hands/advise", "", plus(position, fields{"moves": append(record.Moves, record.Moves[1])})).Refused(problem.GameOver)
}
