package handlers

import (
	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/phrase"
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
}

// @Summary	List the games, their house rules and the bots
// @ID			listRules
// @Tags		server
// @Success	200	{object}	wire.RulesList	"Enough to build a form for a new game."
// @Router		/api/v1/rules [get]
func (a *api) listRules(c *gin.Context) error {
	list, language := wire.RulesList{Bots: bot.Names()}, language(c)
	for _, rules := range engine.Games() {
		options, err := houseRulesOf(rules, language)
		if err != nil {
			return err
		}
		list.Data = append(list.Data, wire.GameRules{
			Name: rules.Name(), Decks: rules.Decks(), Seats: rules.Seats(), HandSize: rules.HandSize(), KittySize: rules.KittySize(), Options: options,
		})
	}
	return answer(c, list, nil)
}

// houseRulesOf asks the engine for the defaults, and for which values fit.
func houseRulesOf(rules engine.Rules, language phrase.Language) ([]wire.HouseRule, error) {
	var defaults map[string]any
	if err := json.Unmarshal(jsonio.Bytes(rules.Options()), &defaults); err != nil {
		return nil, err
	}
	fitting := make([]wire.HouseRule, len(houseRules))
	for i, rule := range houseRules {
		fitting[i] = rule.HouseRule
		fitting[i].Description = phrase.New(rule.about).In(language)
		fitting[i].Default, fitting[i].Values = defaults[rule.Name], nil
		for _, value := range rule.Values {
			var options engine.Options
			if err := json.Unmarshal(jsonio.Bytes(map[string]any{rule.Name: value}), &options); err != nil {
				return nil, err
			}
			if _, err := rules.With(options); err == nil {
				fitting[i].Values = append(fitting[i].Values, value)
			}
		}
	}
	return fitting, nil
}
