package handlers

import (
	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// rulesChoice is the part of a body that names a game.
type rulesChoice struct {
	Rules   string         `json:"rules" enums:"two-deck,one-deck" default:"two-deck" validate:"optional"`
	Options engine.Options `json:"options" validate:"optional"`
}

func (r rulesChoice) read() (engine.Rules, error) { return engine.NewRules(r.Rules, r.Options) }

type rulesList struct {
	// The games, the default first.
	Data       []gameRules `json:"data"`
	NextCursor *string     `json:"next_cursor" extensions:"x-nullable"`
	// The built-in bots, weakest first.
	Bots []string `json:"bots" example:"random,easy,strong"`
} // @name RulesList

type gameRules struct {
	Name      string      `json:"name" example:"two-deck"`
	Decks     int         `json:"decks" example:"2"`
	Seats     int         `json:"seats" example:"4"`
	HandSize  int         `json:"hand_size" example:"25"`
	KittySize int         `json:"kitty_size" example:"8"`
	Options   []houseRule `json:"options"`
} // @name GameRules

type houseRule struct {
	Name        string `json:"name" example:"bidding"`
	Description string `json:"description"`
	Type        string `json:"type" enums:"string,boolean,integer"`
	Default     any    `json:"default"`
	// The values that fit this game.
	Values []any `json:"values"`
	// The other options that any value but the default needs.
	Requires engine.Options `json:"requires"`
} // @name HouseRule

var houseRules = []houseRule{
	{
		Name: "bidding", Type: "string", Values: []any{engine.BiddingPoints, engine.BiddingGrab},
		Description: "How the landlord is chosen: by bids of 1 to 3, or by calling and grabbing.",
	},
	{
		Name: "doubling", Type: "boolean", Values: []any{false, true},
		Description: "Farmers may double before the play, and the landlord may redouble.",
	},
	{
		Name: "kitty", Type: "string", Values: []any{engine.KittyShown, engine.KittyHidden},
		Description: "Whether everybody sees the kitty once it is taken, or the landlord alone.",
	},
	{
		Name: "kickers", Type: "string", Values: []any{engine.KickersStandard, engine.KickersDistinct, engine.KickersConsecutive},
		Description: "Which cards may be attached: any, single cards of distinct ranks, or pairs in a run.",
	},
	{
		Name: "smallest_doubling_bomb", Type: "integer", Values: []any{4, 5, 6, 7, 8},
		Description: "The fewest cards in a bomb that doubles the score. The rocket always does.",
	},
	{
		Name: "spring", Type: "boolean", Values: []any{false, true},
		Description: "Shutting the other side out doubles the score.",
	},
	{
		Name: "bomb_limit", Type: "boolean", Values: []any{false, true}, Requires: engine.Options{Bidding: engine.BiddingPoints},
		Description: "A farmer who passed or bid 1 may play one bomb, and one who bid 2 two.",
	},
}

// @Summary	List the games, their house rules and the bots
// @ID			listRules
// @Tags		server
// @Success	200	{object}	rulesList	"Enough to build a form for a new game."
// @Router		/api/v1/rules [get]
func (a *api) listRules(c *gin.Context) error {
	list := rulesList{Bots: bot.Names()}
	for _, rules := range engine.Games() {
		options, err := houseRulesOf(rules)
		if err != nil {
			return err
		}
		list.Data = append(list.Data, gameRules{rules.Name(), rules.Decks(), rules.Seats(), rules.HandSize(), rules.KittySize(), options})
	}
	return answer(c, list, nil)
}

// houseRulesOf asks the engine for the defaults, and for which values fit.
func houseRulesOf(rules engine.Rules) ([]houseRule, error) {
	var defaults map[string]any
	if err := json.Unmarshal(jsonio.Bytes(rules.Options()), &defaults); err != nil {
		return nil, err
	}
	fitting := make([]houseRule, len(houseRules))
	for i, rule := range houseRules {
		fitting[i] = rule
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
