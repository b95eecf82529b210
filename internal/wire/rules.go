package wire

import "github.com/doudizhu/doudizhu/engine"

// RulesChoice is the part of a body that names a game.
type RulesChoice struct {
	// A name for a game and some options. Options given beside it win.
	Preset  string         `json:"preset" enums:"botzone,botzone-1" validate:"optional"`
	Rules   string         `json:"rules" enums:"two-deck,one-deck" default:"two-deck" validate:"optional"`
	Options engine.Options `json:"options" validate:"optional"`
}

// ReadRules returns the game that is named.
func (r RulesChoice) ReadRules() (engine.Rules, error) {
	return engine.ChooseRules(r.Preset, r.Rules, r.Options)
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
	Name    string         `json:"name" example:"botzone"`
	Rules   string         `json:"rules" enums:"two-deck,one-deck"`
	Options engine.Options `json:"options"`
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
	Type        string `json:"type" enums:"string,boolean,integer"`
	Default     any    `json:"default"`
	// The values that fit this game.
	Values []any `json:"values"`
	// The other options that any value but the default needs.
	Requires engine.Options `json:"requires"`
}

type Health struct {
	Status string `json:"status" enums:"ok"`
}
