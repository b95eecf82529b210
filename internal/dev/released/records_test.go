package released_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/replay"
)

// Imports are recognised by a hash of these bytes.
func TestEachReleasesRecordsAreWrittenAsTheyWere(t *testing.T) {
	for _, release := range releases(t) {
		var lines, texts strings.Builder
		for line := range strings.Lines(readFile(t, release, "records.jsonl")) {
			record, err := replay.Parse([]byte(line))
			require.NoError(t, err)
			lines.Write(jsonio.Line(record))
			texts.WriteString(record.Text() + "\n")
		}
		assert.Equal(t, readFile(t, release, "records.jsonl"), lines.String(), release)
		assert.Equal(t, readFile(t, release, "records.txt"), texts.String(), release)
	}
}

// description is as much of a release's Swagger as says which fields it reads.
type description struct {
	Definitions map[string]struct{ Properties map[string]any }
}

// unknown returns the members of an object that a definition lacks.
func (d description) unknown(definition string, object map[string]any) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(object)), func(name string) bool { return d.Definitions[definition].Properties[name] != nil })
}

// Every release refuses a field or an option that it does not know. So a record must name each
// later option that it uses, in both forms, and must otherwise have nothing new.
func TestAReleaseCanReadARecordOnlyIfItKnowsItsRules(t *testing.T) {
	described := map[string]description{}
	for _, release := range releases(t) {
		var old description
		require.NoError(t, json.Unmarshal([]byte(readFile(t, release, "swagger.json")), &old))
		described[release] = old
	}
	optionsHeader := regexp.MustCompile(`\[Options ".*"\]`)
	enginetest.Check(t, func(t *rapid.T) {
		setup, random := enginetest.Setup(t), enginetest.Rand(t)
		game, err := engine.NewGame(setup)
		require.NoError(t, err)
		for game.Result() == nil {
			enginetest.Step(t, game, random)
		}
		record, err := replay.New(setup, game)
		require.NoError(t, err)
		written := jsonio.As[struct {
			Options map[string]any `json:"options"`
			Deal    map[string]any `json:"deal"`
			Moves   []struct {
				Play map[string]any `json:"play"`
			} `json:"moves"`
		}](record)
		plain, err := engine.NewRules(record.Rules, engine.Options{})
		require.NoError(t, err)
		used, defaults := jsonio.As[map[string]any](setup.Rules.Options()), jsonio.As[map[string]any](plain.Options())
		maps.DeleteFunc(used, func(name string, value any) bool { return assert.ObjectsAreEqual(defaults[name], value) })

		for release, old := range described {
			later := old.unknown("Options", used)
			require.ElementsMatch(t, later, old.unknown("Options", written.Options), release)
			for _, name := range later {
				require.Contains(t, optionsHeader.FindString(record.Text()), name+"=", release)
			}
			if len(later) == 0 {
				require.Empty(t, old.unknown("Deal", written.Deal), release)
				for _, move := range written.Moves {
					require.Empty(t, old.unknown("Play", move.Play), release)
				}
			}
		}
	})
}
