package arenacmd

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/pflag"

	"github.com/doudizhu/doudizhu/engine"
)

// RulesFlags are --rules, --preset and --options.
type RulesFlags struct {
	game, preset, options string
}

// AddRulesFlags says in the help which game is played if none is named.
func AddRulesFlags(set *pflag.FlagSet, leftOut string) *RulesFlags {
	var presets []string
	for _, preset := range engine.Presets() {
		presets = append(presets, preset.Name)
	}
	f := &RulesFlags{}
	set.StringVar(&f.game, "rules", "", "the game: two-deck or one-deck (default "+leftOut+")")
	set.StringVar(&f.preset, "preset", "", "a game with its house rules: "+strings.Join(presets, ", "))
	set.StringVar(&f.options, "options", "{}", "house rules, as a JSON object")
	return f
}

// Read uses the given preset if the flags name neither a game nor one of their own.
func (f *RulesFlags) Read(preset string) (engine.Rules, error) {
	var options engine.Options
	if text := strings.TrimSpace(strings.TrimPrefix(f.options, "\uFEFF")); text != "" {
		if err := json.Unmarshal([]byte(text), &options, json.RejectUnknownMembers(true)); err != nil {
			return engine.Rules{}, fmt.Errorf(`--options must be house rules in JSON, such as {"bidding": "grab"}: %w`, err)
		}
	}
	if f.game != "" || f.preset != "" {
		preset = f.preset
	}
	return engine.ChooseRules(preset, f.game, options)
}
