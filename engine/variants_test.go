package engine_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func optionsIn(t *testing.T, text string) (options engine.Options) {
	require.NoError(t, json.Unmarshal([]byte(text), &options))
	return options
}

func TestShowing(t *testing.T) {
	rules := must(oneDeck.With(engine.Options{Showing: new(true), Doubling: new(true)}))
	game := dealt(rules, "3333446BR", "59999")
	for _, script := range []string{"", "=2 - -"} {
		requireRefusal(t, try(run(t, game, script), "!"), engine.ErrWrongPhase, "only the landlord may show, just before the first lead")
	}
	view := run(t, game, "- -").View(0)
	assert.Contains(t, view.LegalMoves(), engine.Move{Action: engine.ActionShow})
	assert.Zero(t, game.View(1).Seats[0].Hand)

	led := run(t, game.Clone(), "4 - -")
	requireRefusal(t, try(led, "!"), engine.ErrWrongPhase, "only the landlord may show, just before the first lead")
	assert.Equal(t, []int{8, -4, -4}, runAway(t, led).Scores)

	view = run(t, game, "!").View(0)
	assert.True(t, view.MyTurn())
	assert.NotContains(t, view.LegalMoves(), engine.Move{Action: engine.ActionShow})
	requireRefusal(t, try(game, "!"), engine.ErrWrongPhase, "the hand is shown already")
	seen := run(t, game, "4").View(engine.NoSeat).Seats
	assert.Equal(t, []engine.CardSet{game.Hand(0), {}, {}}, []engine.CardSet{seen[0].Hand, seen[1].Hand, seen[2].Hand})
	assert.Equal(t, []int{16, -8, -8}, runAway(t, game).Scores)

	requireRefusal(t, try(run(t, dealt(oneDeck), "=3"), "!"), engine.ErrWrongPhase, "this game is played without showing")
}

func TestTheCeilingHoldsForEachFarmerWithTheirDoubles(t *testing.T) {
	for ceiling, want := range map[string][]int{"null": {60, -48, -12}, "3": {36, -24, -12}, "1": {12, -6, -6}, "0": {6, -3, -3}} {
		rules := must(oneDeck.With(optionsIn(t, `{"doubling": true, "max_doublings": `+ceiling+`}`)))
		game := run(t, dealt(rules, "3333446BR", "59999"), "=3 x - x 3333")
		assert.Equal(t, want, runAway(t, game).Scores, ceiling)
	}
}

func TestNullLiftsAPresetsCeiling(t *testing.T) {
	for options, want := range map[string]int{`{}`: 3, `{"max_doublings": 2}`: 12, `{"max_doublings": null}`: 96} {
		assert.Equal(t, want, must(engine.ChooseRules("shanghai", "", optionsIn(t, options))).Payment(3, 5), options)
	}
}

func TestABannedKindIsRefusedByName(t *testing.T) {
	options := optionsIn(t, `{"banned": [" Triple_Pair", "triple_single"]}`)
	_, err := must(oneDeck.With(options)).Classify(counts("33344"))
	requireRefusal(t, err, engine.ErrNotAPlay, "in this game you may not play the triple with pair")

	wild := must(wildTens.With(options))
	_, err = wild.Classify(counts("3344T"))
	requireRefusal(t, err, engine.ErrNotAPlay, "in this game you may not play the triple with pair")
	assert.Equal(t, engine.GradeSoft, play(wild, "333T").Grade(), "it is the one reading left")
}

func TestVariantsThatDoNotFitAreRefusedByName(t *testing.T) {
	for _, test := range []struct{ rules, options, sentence string }{
		{"two-deck", `{"wild": true}`, "option wild needs one deck"},
		{"one-deck", `{"wild": true, "kickers": "distinct"}`, "option wild needs kickers to be standard"},
		{"one-deck", `{"wild": true, "joker_kickers": true}`, "option wild needs joker_kickers to be false"},
		{"one-deck", `{"wild": true, "shuttles": "one_wing"}`, "option wild needs shuttles to be none"},
		{"one-deck", `{"wild": true, "smallest_doubling_bomb": 5}`, "option wild needs smallest_doubling_bomb to be 4"},
		{"one-deck", `{"shuffle": "none"}`, `option shuffle must be full or clumped, not "none"`},
		{"one-deck", `{"max_doublings": 21}`, "option max_doublings must be 0 to 20, not 21"},
		{"one-deck", `{"max_doublings": -1}`, "option max_doublings must be 0 to 20, not -1"},
		{"one-deck", `{"banned": ["shuttle_pairs"]}`, "option banned names shuttle_pairs, a play that this game does not have"},
		{"two-deck", `{"banned": ["four_pairs"]}`, "option banned names four_pairs, a play that this game does not have"},
		{"one-deck", `{"banned": ["bomb"]}`, "option banned must be triple_single or triple_pair or airplane_singles or airplane_pairs " +
			`or four_singles or four_pairs or shuttle_singles or shuttle_pairs, not "bomb"`},
	} {
		_, err := engine.NewRules(test.rules, optionsIn(t, test.options))
		requireRefusal(t, err, engine.ErrBadSetup, test.sentence)
	}
}

func TestPresetsOfTheVariants(t *testing.T) {
	for name, want := range map[string]struct{ rules, options string }{
		"happy":      {"one-deck", `{"bidding": "grab", "doubling": true, "showing": true}`},
		"wild":       {"one-deck", `{"bidding": "grab", "doubling": true, "wild": true}`},
		"no-shuffle": {"one-deck", `{"bidding": "grab", "doubling": true, "shuffle": "clumped"}`},
		"shanghai":   {"two-deck", `{"kitty": "hidden", "kickers": "consecutive", "bomb_limit": true, "max_doublings": 0}`},
	} {
		assert.Equal(t, must(engine.NewRules(want.rules, optionsIn(t, want.options))), must(engine.ChooseRules(name, "", engine.Options{})), name)
	}
}

func TestAClumpedDealHasManyMoreBombs(t *testing.T) {
	const deals = 3000
	for _, test := range []struct {
		rules         engine.Rules
		size          int
		full, clumped float64
	}{{oneDeck, 4, 0.3, 1.9}, {twoDeck, 6, 0.08, 0.6}} {
		for shuffle, want := range map[string]float64{engine.ShuffleFull: test.full, engine.ShuffleClumped: test.clumped} {
			rules, bombs := must(test.rules.With(engine.Options{Shuffle: shuffle})), 0.0
			for seed := range deals {
				for _, hand := range rules.Shuffle(fmt.Sprint(seed), nil, 0).Hands {
					held := rules.Count(hand)
					for rank := range engine.SmallJoker {
						bombs += float64(min(held.Of(rank)/test.size, 1))
					}
				}
			}
			assert.InEpsilon(t, want, bombs/deals, 0.15, "%s %s", rules.Name(), shuffle)
		}
	}
}
