package wire

import (
	"cmp"
	"strconv"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// RulesChoice is the part of a body that names a game.
type RulesChoice struct {
	// A name for a game and some options. Options given beside it win.
	Preset  string         `json:"preset" enums:"botzone,botzone-1,happy,wild,no-shuffle,shanghai" validate:"optional"`
	Rules   string         `json:"rules" enums:"two-deck,one-deck" default:"two-deck" validate:"optional"`
	Options engine.Options `json:"options" validate:"optional"`
}

// ReadRules returns the game that is named.
func (r RulesChoice) ReadRules() (engine.Rules, error) {
	return engine.ChooseRules(r.Preset, r.Rules, r.Options)
}

// DealtRules is the part of a body that names a game, for a question about its card play.
type DealtRules struct {
	RulesChoice
	// The rank whose cards are wild: 0 for 3, up to 12 for 2. It implies the option wild.
	WildRank *WildRank `json:"wild_rank" swaggertype:"integer" minimum:"0" maximum:"12" validate:"optional"`
}

// ReadRules returns the game that is named, with the wild rank that a wild game must have.
func (r DealtRules) ReadRules() (engine.Rules, error) {
	rules, err := r.ReadRulesInAnyPhase()
	if err == nil && rules.Wild() && r.WildRank == nil {
		err = Missing("wild_rank")
	}
	return rules, err
}

// ReadRulesInAnyPhase is ReadRules where the wild rank may still be a secret.
func (r DealtRules) ReadRulesInAnyPhase() (engine.Rules, error) {
	if r.WildRank == nil {
		return r.RulesChoice.ReadRules()
	}
	if r.Options.Wild = cmp.Or(r.Options.Wild, new(true)); r.Preset == "" {
		r.Rules = cmp.Or(r.Rules, engine.OneDeck().Name())
	}
	rules, err := r.RulesChoice.ReadRules()
	if err != nil {
		return rules, err
	}
	return rules.WithWildRank(engine.Rank(*r.WildRank))
}

// WildRank is a wild rank in a request.
type WildRank engine.Rank

// UnmarshalJSON takes no card's name, since "7" and 7 would be different ranks.
func (w *WildRank) UnmarshalJSON(data []byte) error {
	rank, err := strconv.ParseUint(string(data), 10, 8)
	if err != nil || engine.Rank(rank) > engine.Two {
		return phrase.Refuse(engine.ErrBadSetup, "wild_rank_range")
	}
	*w = WildRank(rank)
	return nil
}

type RulesList struct {
	// The games, the default first.
	Data       []GameRules `json:"data"`
	NextCursor *string     `json:"next_cursor" extensions:"x-nullable"`
	// The built-in bots, weakest first.
	Bots    []string `json:"bots" example:"random,easy,strong,expert"`
	Presets []Preset `json:"presets"`
}

// Preset is a name for a game with some house rules.
type Preset struct {
	Name string `json:"name" example:"botzone"`
	// The name by which players know it, and one line about it, in the language of Accept-Language.
	Title       string         `json:"title" example:"Botzone"`
	Description string         `json:"description"`
	Rules       string         `json:"rules" enums:"two-deck,one-deck"`
	Options     engine.Options `json:"options"`
	// Whether matchmaking has a pool of this name.
	HasPool bool `json:"has_pool"`
	// The built-in bots that can play it, weakest first.
	Bots []string `json:"bots" example:"random,easy,strong,expert"`
}

type GameRules struct {
	Name      string      `json:"name" example:"two-deck"`
	Decks     int         `json:"decks" example:"2"`
	Seats     int         `json:"seats" example:"4"`
	HandSize  int         `json:"hand_size" example:"25"`
	KittySize int         `json:"kitty_size" example:"8"`
	Options   []HouseRule `json:"options"`
}

type HouseRule struct {
	Name        string `json:"name" example:"bidding"`
	Description string `json:"description"`
	Type        string `json:"type" enums:"string,boolean,integer,array"`
	Default     any    `json:"default" extensions:"x-nullable"`
	// The values that fit this game. Those of an array may be joined.
	Values []any `json:"values" extensions:"x-nullable-items"`
	// The other options that any value but the default needs.
	Requires engine.Options `json:"requires"`
}

type Health struct {
	Status string `json:"status" enums:"ok"`
}
