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
	assert.Len(t, byName, len(engine.Games()))
	for _, rules := range engine.Games() {
		row := For(rules)
		require.NotNil(t, row, rules.Name())
		assert.FileExists(t, filepath.Join("..", "nn", row.Networks))
		for field, value := range reflect.ValueOf(*row).Fields() {
			assert.False(t, value.IsZero(), "%s lacks %s", rules.Name(), field.Name)
		}
	}
}
