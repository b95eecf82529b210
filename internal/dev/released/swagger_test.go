package released_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// prose may change freely, unless it is the name of a field.
var prose = []string{"description", "summary", "example", "tags", "info", "x-enum-varnames", "x-enum-comments", "x-enum-descriptions"}

// facts flattens a description into lines such as "/definitions/Move/properties/seq/type=integer".
func facts(path string, node any, into map[string]bool) {
	switch node := node.(type) {
	case map[string]any:
		for key, value := range node {
			if strings.HasSuffix(path, "/properties") || !slices.Contains(prose, key) {
				into[path+"/"+key] = into[path+"/"+key] || key != "allOf"
				facts(strings.TrimSuffix(path+"/"+key, "/allOf"), value, into) // a comment wraps a $ref in allOf
			}
		}
	case []any:
		for _, item := range node {
			if parameter, ok := item.(map[string]any); ok && strings.HasSuffix(path, "/parameters") {
				facts(fmt.Sprint(path, "/", parameter["name"]), item, into)
			} else {
				facts(path, item, into)
			}
		}
	default:
		into[fmt.Sprint(path, "=", node)] = true
	}
}

// breaks lists what a client of the old description would miss or trip over.
func breaks(t *testing.T, oldText, newText string) (broken []string) {
	read := func(text string) map[string]bool {
		var description any
		require.NoError(t, json.Unmarshal([]byte(text), &description))
		found := map[string]bool{}
		facts("", description, found)
		return found
	}
	old, now := read(oldText), read(newText)
	var bodies []string
	for fact, holds := range old {
		if holds && !now[fact] && !isRaised(fact, now) {
			broken = append(broken, "gone: "+fact)
		}
		if _, body, ok := strings.Cut(fact, "/schema/$ref=#"); ok && strings.Contains(fact, "/parameters/") {
			bodies = append(bodies, body+"/required=")
		}
	}
	for fact := range now {
		operation, _, isParameter := strings.Cut(fact, "/parameters/")
		// A field without a type could always be null.
		field, isNullable := strings.CutSuffix(fact, "/x-nullable=true")
		demanded := isParameter && old[operation] && strings.HasSuffix(fact, "/required=true") ||
			slices.ContainsFunc(bodies, func(prefix string) bool { return strings.HasPrefix(fact, prefix) })
		if !old[fact] && (demanded || isNullable && (old[field+"/type"] || old[field+"/$ref"])) {
			broken = append(broken, "new: "+fact)
		}
	}
	return broken
}

// isRaised reports whether a fact is a maximum that is now higher, which is like a new value in an enum.
func isRaised(fact string, now map[string]bool) bool {
	field, old, isMaximum := strings.Cut(fact, "/maximum=")
	for other := range now {
		if most, found := strings.CutPrefix(other, field+"/maximum="); found && isMaximum {
			return len(most) > len(old) || len(most) == len(old) && most > old
		}
	}
	return false
}

func readFile(t *testing.T, parts ...string) string {
	text, err := os.ReadFile(filepath.Join(parts...))
	require.NoError(t, err)
	return string(text)
}

func TestNoRouteOrFieldOfAReleaseIsGoneOrChanged(t *testing.T) {
	for _, release := range releases(t) {
		assert.Empty(t, breaks(t, readFile(t, release, "swagger.json"), readFile(t, "../../../docs/swagger.json")), release)
	}
}

func TestTheCheckSeesEachKindOfBreak(t *testing.T) {
	const old = `{"paths": {"/a": {"post": {"summary": "x", "parameters": [{"name": "b", "schema": {"$ref": "#/definitions/B"}}]}}},
		"definitions": {"B": {"required": ["n"], "properties": {"n": {"type": "integer", "enum": [1, 2], "maximum": 7},
			"r": {"allOf": [{"$ref": "#/definitions/B"}]}, "v": {}}}}}`
	for change, isBreak := range map[[2]string]bool{
		{`"/a"`, `"/b"`}:                         true,
		{`"n": {`, `"m": {`}:                     true,
		{`integer`, `string`}:                    true,
		{`[1, 2]`, `[1]`}:                        true,
		{`["n"]`, `["n", "m"]`}:                  true,
		{`"enum"`, `"x-nullable": true, "enum"`}: true,
		{`[{"name"`, `[{"name": "c", "required": true}, {"name"`}: true,
		{`[{"name"`, `[{"name": "c"}, {"name"`}:                   false,
		{`"n": {`, `"m": {}, "n": {`}:                             false,
		{`[1, 2]`, `[3, 2, 1]`}:                                   false,
		{`: 7`, `: 6`}:                                            true,
		{`: 7`, `: 10`}:                                           false,
		{`"allOf"`, `"x-nullable": true, "allOf"`}:                true,
		{`"v": {}`, `"v": {"x-nullable": true}`}:                  false,
		{`"x"`, `"reworded"`}:                                     false,
	} {
		assert.Equal(t, isBreak, len(breaks(t, old, strings.Replace(old, change[0], change[1], 1))) > 0, change)
	}
}
