package tuning

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func TestEveryGameHasAWholeRow(t *testing.T) {
	var games []engine.Rules
	for _, game := range engine.Games() {
		for _, shuffle := range []string{engine.ShuffleFull, engine.ShuffleClumped} {
			for _, wild := range []bool{false, true} {
				if rules, err := game.With(engine.Options{Shuffle: shuffle, Wild: &wild}); err == nil {
					games = append(games, rules)
				}
			}
		}
	}
	assert.Len(t, table, len(games))
	for _, rules := range games {
		row := For(rules)
		require.NotNil(t, row, rules)
		if CheckNetworks(rules, "review") == nil {
			assert.FileExists(t, filepath.Join("..", "nn", row.Networks))
		}
		for field, value := range reflect.ValueOf(*row).Fields() {
			assert.False(t, value.IsZero() && (field.Name != "Networks" || !rules.Wild()), "%v lacks %s", rules, field.Name)
		}
	}
}
