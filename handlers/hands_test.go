package handlers_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/replay"
)

type playWithCards struct {
	Text  string
	Cards []int
}

func TestValidate(t *testing.T) {
	server := apitest.Start(t)
	for _, scenario := range []struct {
		body fields
		want string
	}{
		{fields{"cards": "34567"}, "true straight <nil> <nil>"},
		{fields{"cards": "3334"}, "false  <nil> a triple takes one pair, not 4"},
		{fields{"cards": "3334", "rules": "one-deck"}, "true triple_single <nil> <nil>"},
		{fields{"cards": "333444 55", "rules": "one-deck", "options": fields{"kickers": "distinct"}}, "false  <nil> in this game attached cards must all differ in rank"},
		{fields{"cards": "99", "against": "JJ"}, "true pair false 99 does not beat JJ"},
		{fields{"cards": "33333", "against": "2222"}, "true bomb true <nil>"},
		{fields{"cards": "34", "against": "3"}, "false  false 3 and 4 are not a pair"},
		{fields{"cards": "777", "hand": "77 8"}, "false  <nil> you hold two 7s, not three"},
		{fields{"cards": []int{7}, "hand": "3"}, "true single <nil> <nil>"},
		{fields{"cards": []int{7}, "hand": []int{0}}, "false  <nil> you do not hold card 7 (♣3')"},
	} {
		got := apitest.Read[struct {
			Valid         bool
			Play          replay.Play
			Beats, Reason any
		}](server.Post("/hands/validate", "", scenario.body), http.StatusOK)
		assert.Equal(t, scenario.want, fmt.Sprintf("%v %v %v %v", got.Valid, got.Play.Kind, got.Beats, got.Reason))
	}
}

func TestPlaysOfAHand(t *testing.T) {
	server := apitest.Start(t)
	beating := apitest.Read[apitest.List[playWithCards]](server.Post("/hands/plays", "", fields{"hand": "33 99 KKKK", "against": "88"}), http.StatusOK)
	assert.Equal(t, []playWithCards{{"99", []int{48, 49}}, {"KK", []int{80, 81}}, {"KKKK", []int{80, 81, 82, 83}}}, beating.Data)

	distinct := map[string]bool{}
	for cursor := new(""); cursor != nil; {
		response := server.Post("/hands/plays?cursor="+*cursor, "", fields{"hand": engine.TwoDeck().Pack().Indices()})
		page := apitest.Read[apitest.List[playWithCards]](response, http.StatusOK)
		require.True(t, len(page.Data) == 1000 || page.NextCursor == nil)
		for _, play := range page.Data {
			distinct[play.Text] = true
		}
		cursor = page.NextCursor
	}
	assert.Len(t, distinct, 9079)
}

func TestArrangeUsesEachCardOnce(t *testing.T) {
	response := apitest.Start(t).Post("/hands/arrange", "", fields{"rules": "one-deck", "hand": "34567 789TJ"})
	assert.ElementsMatch(t, []string{"34567", "789TJ"}, func() (texts []string) {
		var used engine.CardSet
		for _, play := range apitest.Read[struct{ Plays []playWithCards }](response, http.StatusOK).Plays {
			texts = append(texts, play.Text)
			for _, card := range play.Cards {
				used = used.With(engine.Card(card))
			}
		}
		assert.Equal(t, 10, used.Len())
		return texts
	}())
}

func TestSolve(t *testing.T) {
	server := apitest.Start(t)
	type solution struct {
		Solved, Wins bool
		Winning      []replay.Move `json:"winning_moves"`
		Line         []replay.Move
	}
	solve := func(body fields) solution {
		return apitest.Read[solution](server.Post("/hands/solve", "", plus(body, fields{"rules": "one-deck"})), http.StatusOK)
	}
	won := solve(fields{"hands": []string{"3455KK", "345522"}})
	require.True(t, won.Solved && won.Wins)
	assert.ElementsMatch(t, []string{"4", "5"}, []string{won.Winning[0].Play.Text, won.Winning[1].Play.Text})
	var own []int
	for _, move := range won.Line {
		if move.Seat == 0 {
			own = append(own, move.Cards...)
		}
	}
	assert.ElementsMatch(t, []int{0, 4, 8, 9, 40, 41}, own)

	farmer := solve(fields{"hands": []string{"45", "K", "3"}, "landlord": 1, "against": "2"})
	require.Len(t, farmer.Winning, 1)
	assert.Equal(t, engine.ActionPass, farmer.Winning[0].Action, "the partner's 2 holds, and it goes out")
	lost := solve(fields{"hands": []string{"45", "K", "3"}, "landlord": 1, "against": "2", "against_seat": 1})
	assert.True(t, lost.Solved && !lost.Wins)
}

func TestEveryValueThatRulesListsMakesAGame(t *testing.T) {
	server := apitest.Start(t)
	games := apitest.Read[apitest.List[struct {
		Name    string
		Options []struct {
			Name    string
			Default any
			Values  []any
		}
	}]](server.Get("/rules", ""), http.StatusOK).Data
	require.Len(t, games, 2)
	optionsOf := func(body fields) fields {
		return apitest.Read[struct{ Options fields }](server.Post("/games", "", body), http.StatusCreated).Options
	}
	for _, game := range games {
		defaults := fields{}
		for _, option := range game.Options {
			defaults[option.Name] = option.Default
			assert.Contains(t, option.Values, option.Default)
			for _, value := range option.Values {
				assert.Equal(t, value, optionsOf(fields{"rules": game.Name, "options": fields{option.Name: value}})[option.Name])
			}
		}
		assert.Equal(t, optionsOf(fields{"rules": game.Name}), defaults)
	}
}
