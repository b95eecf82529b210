package engine

// Preset is a name for a game with some house rules.
type Preset struct {
	Name  string
	Rules Rules
}

// Presets returns every preset.
func Presets() []Preset {
	happy, wild, noShuffle, shanghai := OneDeck(), OneDeck(), OneDeck(), TwoDeck()
	happy.grab, happy.doubling, happy.showing = true, true, true
	wild.grab, wild.doubling, wild.wild = true, true, true
	noShuffle.grab, noShuffle.doubling, noShuffle.clumped = true, true, true
	shanghai.hiddenKitty, shanghai.consecutiveKickers, shanghai.bombLimit, shanghai.capped = true, true, true, true
	botzone := func(shuttleWings uint8) Rules {
		rules := OneDeck()
		rules.distinctKickers, rules.jokerKickers, rules.neverRedeals, rules.shuttleWings = true, true, true, shuttleWings
		return rules
	}
	return []Preset{
		{"botzone", botzone(2)}, {"botzone-1", botzone(1)},
		{"happy", happy}, {"wild", wild}, {"no-shuffle", noShuffle}, {"shanghai", shanghai},
	}
}

// ChooseRules returns a preset's rules with the given options changed. The game's
// name may be "", and must otherwise be the preset's. With no preset it is [NewRules].
func ChooseRules(preset, name string, options Options) (Rules, error) {
	if fold(preset) == "" {
		return NewRules(name, options)
	}
	var names []string
	for _, known := range Presets() {
		if names = append(names, known.Name); known.Name != fold(preset) {
			continue
		}
		if game := fold(name); game != "" && game != known.Rules.name {
			return Rules{}, refuse(ErrBadSetup, "preset_of_other_game", "preset", known.Name, "rules", known.Rules.name, "given", name).At("rules")
		}
		return known.Rules.With(options)
	}
	return Rules{}, refuse(ErrBadSetup, "unknown_preset", "allowed", names, "given", preset).At("preset")
}
