package handlers

import (
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/wire"
)

var houseRules = []struct {
	about phrase.Reason
	wire.HouseRule
}{
	{"about_bidding", wire.HouseRule{Name: "bidding", Type: "string", Values: []any{engine.BiddingPoints, engine.BiddingGrab}}},
	{"about_doubling", wire.HouseRule{Name: "doubling", Type: "boolean", Values: []any{false, true}}},
	{"about_kitty", wire.HouseRule{Name: "kitty", Type: "string", Values: []any{engine.KittyShown, engine.KittyHidden}}},
	{"about_kickers", wire.HouseRule{Name: "kickers", Type: "string", Values: []any{engine.KickersStandard, engine.KickersDistinct, engine.KickersConsecutive}}},
	{"about_smallest_doubling_bomb", wire.HouseRule{Name: "smallest_doubling_bomb", Type: "integer", Values: []any{4, 5, 6, 7, 8}}},
	{"about_spring", wire.HouseRule{Name: "spring", Type: "boolean", Values: []any{false, true}}},
	{"about_bomb_limit", wire.HouseRule{Name: "bomb_limit", Type: "boolean", Values: []any{false, true}, Requires: engine.Options{Bidding: engine.BiddingPoints}}},
	{"about_all_pass", wire.HouseRule{Name: "all_pass", Type: "string", Values: []any{engine.AllPassRedeal, engine.AllPassFirstBidder}}},
	{"about_joker_kickers", wire.HouseRule{Name: "joker_kickers", Type: "boolean", Values: []any{false, true}}},
	{"about_shuttles", wire.HouseRule{Name: "shuttles", Type: "string", Values: []any{engine.ShuttlesNone, engine.ShuttlesOneWing, engine.ShuttlesTwoWings}}},
	{"about_wild", wire.HouseRule{Name: "wild", Type: "boolean", Values: []any{false, true}, Requires: engine.Options{
		Kickers: engine.KickersStandard, JokerKickers: new(false), Shuttles: engine.ShuttlesNone, SmallestDoublingBomb: new(4),
	}}},
	{"about_shuffle", wire.HouseRule{Name: "shuffle", Type: "string", Values: []any{engine.ShuffleFull, engine.ShuffleClumped}}},
	{"about_showing", wire.HouseRule{Name: "showing", Type: "boolean", Values: []any{false, true}}},
	{"about_max_doublings", wire.HouseRule{Name: "max_doublings", Type: "integer", Values: ceilings()}},
	{"about_banned", wire.HouseRule{Name: "banned", Type: "array", Values: singleBans()}},
}

func ceilings() []any {
	values := []any{nil}
	for doublings := range engine.HighestCeiling + 1 {
		values = append(values, doublings)
	}
	return values
}

func singleBans() []any {
	values := []any{[]engine.Kind{}}
	for _, kind := range engine.KindsWithKickers() {
		values = append(values, []engine.Kind{kind})
	}
	return values
}

var presetWords = map[string]struct{ title, about phrase.Reason }{
	"botzone":    {"preset_botzone", "about_preset_botzone"},
	"botzone-1":  {"preset_botzone_1", "about_preset_botzone_1"},
	"happy":      {"preset_happy", "about_preset_happy"},
	"wild":       {"preset_wild", "about_preset_wild"},
	"no-shuffle": {"preset_no_shuffle", "about_preset_no_shuffle"},
	"shanghai":   {"preset_shanghai", "about_preset_shanghai"},
}

// @Summary List the games, their house rules, the presets and the bots
// @ID listRules
// @Tags server
// @Success 200 {object} wire.RulesList "Enough to build a form for a new game."
// @Router /api/v1/rules [get]
func (a *api) listRules(c *gin.Context) (any, error) {
	list, language := wire.RulesList{Bots: bot.Names()}, language(c)
	for _, rules := range engine.Games() {
		list.Data = append(list.Data, wire.GameRules{
			Name: rules.Name(), Decks: rules.Decks(), Seats: rules.Seats(), HandSize: rules.HandSize(), KittySize: rules.KittySize(),
			Options: houseRulesOf(rules, language),
		})
	}
	for _, preset := range engine.Presets() {
		words := presetWords[preset.Name]
		list.Presets = append(list.Presets, wire.Preset{
			Name: preset.Name, Title: phrase.New(words.title).In(language), Description: phrase.New(words.about).In(language),
			Rules: preset.Rules.Name(), Options: preset.Rules.Options(), Bots: bot.NamesFor(preset.Rules), HasPool: rating.PoolNamed(preset.Name) != nil,
		})
	}
	return list, nil
}

// houseRulesOf asks the engine for the defaults, and for which values fit.
func houseRulesOf(rules engine.Rules, language phrase.Language) (fitting []wire.HouseRule) {
	defaults := jsonio.As[map[string]any](rules.Options())
	for _, rule := range houseRules {
		rule.Description, rule.Default = phrase.New(rule.about).In(language), defaults[rule.Name]
		rule.Values = slices.DeleteFunc(slices.Clone(rule.Values), func(value any) bool {
			_, err := rules.With(jsonio.As[engine.Options](map[string]any{rule.Name: value}))
			return err != nil
		})
		fitting = append(fitting, rule.HouseRule)
	}
	return fitting
}
