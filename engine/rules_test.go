package engine_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
)

// Released programs may compare these with == or use them as keys.
func TestOptionsAndRulesStayComparable(t *testing.T) {
	assert.True(t, reflect.TypeFor[engine.Options]().Comparable())
	assert.True(t, reflect.TypeFor[engine.Rules]().Comparable())
}

func TestRulesSayWhatTheyClassify(t *testing.T) {
	for _, rules := range engine.Games() {
		jokers := engine.CountsOf(engine.SmallJoker, rules.Decks()) + engine.CountsOf(engine.BigJoker, rules.Decks())
		rocket, err := rules.Classify(jokers)
		assert.NoError(t, err)
		assert.Equal(t, rocket, rules.Rocket())

		_, err = rules.Classify(engine.CountsOf(engine.Three, 3) + engine.CountsOf(engine.Ace, 1))
		assert.Equal(t, err == nil, rules.AttachesSingles(), rules.Name())
	}
}
