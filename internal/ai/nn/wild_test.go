package nn

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// InstallWidened is widened.Install, which only package nn_test can import.
var InstallWidened func() (restore func())

// everyGame returns the plain games and the wild one, which runs on widened weights for the rest of the test.
func everyGame(t testing.TB) []engine.Rules {
	t.Cleanup(InstallWidened())
	return append(engine.Games(), wildGame(t))
}

func TestWidenedNetworksMatchTheTrainingProgram(t *testing.T) {
	t.Cleanup(InstallWidened())
	checkReferences(t, references(t, "widened"))
}

func TestTheWidenedPositionsCoverWhatWildCardsChange(t *testing.T) {
	t.Cleanup(InstallWidened())
	seen := map[string]bool{}
	for _, reference := range references(t, "widened") {
		decision := decisionIn(reference.game(t, 0))
		at, cards := reference.step(t, decision), decision.known.cards
		if !at.begun {
			seen[string(cards.ToBeat.Grade())] = true
			continue
		}
		seen["stand-in in a body"] = seen["stand-in in a body"] || !cards.Hands[cards.Turn].Contains(at.play.Body())
		for _, play := range decision.legal {
			if at.leadsTo(play) && cards.Rules.WildsIn(play.Kickers()) > 0 {
				seen["wild kicker for "+string(play.Kind())] = true
			}
			if at.leadsTo(play) && !cards.Hands[cards.Turn].Contains(play.Kickers()) {
				seen["stand-in in a kicker"] = true
			}
		}
	}
	for _, want := range []string{
		"soft", "hard", "pure", "stand-in in a body", "stand-in in a kicker", "wild kicker for triple_single", "wild kicker for triple_pair",
	} {
		assert.True(t, seen[want], want)
	}
}

func TestWidenedWeightsLeaveNoTrace(t *testing.T) {
	rules := wildGame(t)
	row := *tuning.For(rules)
	restore := InstallWidened()
	require.NoError(t, tuning.CheckNetworks(rules, "strong"))
	widened := modelFor(rules).player()
	restore()
	assert.Equal(t, row, *tuning.For(rules))
	if row.Networks == "" {
		assert.Panics(t, func() { modelFor(rules).player() })
	} else {
		assert.NotSame(t, widened, modelFor(rules).player())
	}
}

func TestAWildGameIsNotJudgedWithoutItsWildRank(t *testing.T) {
	t.Cleanup(InstallWidened())
	state := opening(t, wildGame(t), "345", "678", "9TJ")
	assert.PanicsWithValue(t, "nn: the rules of a wild game lack its wild rank", func() { Judge(state) })
}

func TestAPlayThatSpendsMoreWildCardsIsSeenAsItWasMade(t *testing.T) {
	t.Cleanup(InstallWidened())
	rules, err := wildGame(t).WithWildRank(engine.Ten)
	require.NoError(t, err)
	start := opening(t, rules, "3333 5 T", "4444 6", "789")
	decision, hand := newDecision(start.seenByMover()), start.cards.Hands[0]
	hard := playNamed(t, decision.legal, "3333")
	soft, err := rules.Read(hard.Counts-engine.CountsOf(engine.Three, 1)+engine.CountsOf(engine.Ten, 1), hard.Counts, engine.Play{})
	require.NoError(t, err)

	assert.Positive(t, decision.Probability(hard))
	assert.Equal(t, Choice{soft, 0}, decision.LedBy(soft, 2)[0])

	after := start.After(soft)
	assert.Equal(t, soft.Counts, after.history.seats[0].played)
	assert.Equal(t, engine.GradeSoft, after.history.top.Grade())
	assert.NotEqual(t, Judge(start.After(hard)), Judge(after))
	assert.Equal(t, 1.5, after.RewardSoFar())

	// Had its seat held no fourth 3, the play would have been the policy's own.
	turn := PastTurn{play: soft, before: start, since: soft.Counts}
	left := hand - soft.Counts
	probabilities, _ := turn.Probabilities([]engine.Counts{left, left - engine.CountsOf(engine.Three, 1) + engine.CountsOf(engine.King, 1)})
	assert.Zero(t, probabilities[0])
	assert.Positive(t, probabilities[1])
}

func TestEveryWildActionEndsInAPlayOfTheEngine(t *testing.T) {
	t.Cleanup(InstallWidened())
	rules, err := wildGame(t).WithWildRank(engine.Seven)
	require.NoError(t, err)
	decision := newDecision(opening(t, rules, "33 44 555 6 7777 8 B").seenByMover())
	var reached []engine.Play
	for _, choice := range decision.search(slices.Clip) {
		reached = append(reached, choice.Play)
	}
	assert.ElementsMatch(t, decision.legal, reached)
}
