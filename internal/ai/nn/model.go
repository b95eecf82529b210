package nn

import (
	"embed"
	"io"
	"sync"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

//go:embed weights/*.safetensors
var weightFiles embed.FS

// model is one game's networks, each loaded on first use.
type model struct {
	defaults      engine.Rules // the rules that they were trained under
	actions       actionTable
	player, judge func() *network
}

// models has the plain and the wild model of each game, by the game's name.
var models = map[string]*struct{ plain, wild model }{}

func modelFor(rules engine.Rules) *model {
	if rules.Wild() {
		return &models[rules.Name()].wild
	}
	return &models[rules.Name()].plain
}

func init() {
	embedded := func(rules engine.Rules) model {
		return newModel(rules, func() io.ReaderAt { return WeightsFor(rules) })
	}
	for _, rules := range engine.Games() {
		models[rules.Name()] = &struct{ plain, wild model }{plain: embedded(rules)}
		if wild, err := rules.With(engine.Options{Wild: new(true)}); err == nil {
			*modelFor(wild) = embedded(wild)
		}
	}
}

func newModel(defaults engine.Rules, weights func() io.ReaderAt) model {
	lazily := func(name string) func() *network {
		return sync.OnceValue(func() *network { return openTensors(weights()).network(name) })
	}
	return model{defaults, newActionTable(defaults), lazily("player"), lazily("judge")}
}

// WeightsFor returns the safetensors file that is embedded for a game.
func WeightsFor(rules engine.Rules) *io.SectionReader {
	if err := tuning.CheckNetworks(rules, "package nn"); err != nil {
		panic(err)
	}
	file, err := weightFiles.Open(tuning.For(rules).Networks)
	mustLoad(err)
	info, err := file.Stat()
	mustLoad(err)
	return io.NewSectionReader(file.(io.ReaderAt), 0, info.Size())
}

// Substitute runs a game on another safetensors file, until restore is called.
// It is for tests: no network may be running at either moment.
func Substitute(rules engine.Rules, weights io.ReaderAt) (restore func()) {
	current := modelFor(rules)
	before := *current
	*current = newModel(before.defaults, func() io.ReaderAt { return weights })
	return func() { *current = before }
}
