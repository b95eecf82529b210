package puzzle

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

var all = flag.Bool("all", false, "prove every shipped puzzle, and not a sample")

func TestAThousandAreShippedWithEveryThemeInBothGames(t *testing.T) {
	assert.Less(t, len(shippedFile), 300_000)
	ids, counts := map[string]bool{}, map[string]int{}
	for _, row := range shipped() {
		_, err := endingOf(&row)
		require.NoError(t, err)
		ids[row.ID] = true
		counts[row.Rules]++
		for theme := range strings.FieldsSeq(row.Themes) {
			counts[row.Rules+" "+theme]++
		}
	}
	assert.Len(t, ids, 1000)
	for _, rules := range engine.Games() {
		assert.Equal(t, 500, counts[rules.Name()])
		for _, theme := range Themes() {
			assert.NotZero(t, counts[rules.Name()+" "+theme], "%s in %s", theme, rules.Name())
		}
	}
	t.Log(len(shippedFile), "bytes:", counts)
}

func TestTheShippedPuzzlesAreProven(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i, row := range shipped() {
		if i%25 != 0 && !*all {
			continue
		}
		start, err := endingOf(&row)
		require.NoError(t, err)
		p := &start.Position
		proof, err := solver.Solve(t.Context(), solver.FromPosition(*p), solver.DefaultBudget)
		require.NoError(t, err)
		require.True(t, proof.Solved && proof.Wins, row)
		assert.Equal(t, 1, countIdeas(p, proof.WinningMoves), row)
		assert.NotContains(t, proof.WinningMoves, easyPlay(p), row)

		again, err := compose(t.Context(), p)
		require.NoError(t, err)
		require.NotNil(t, again, row)
		assert.Equal(t, row, *again)
		attemptAtRandom(t, &row, random)
	}
}

// attemptAtRandom goes through a puzzle by any of the solver's winning moves. At each turn it also tries all that lose.
func attemptAtRandom(t *testing.T, row *models.Puzzle, random *rand.Rand) {
	start, _ := endingOf(row)
	var made []wire.NewMove
	try := func(play engine.Play) *wire.Attempt {
		move := map[string]string{"action": "pass"}
		if !play.IsPass() {
			move = map[string]string{"action": "play", "cards": play.String()}
		}
		made = append(made, jsonio.As[wire.NewMove](move))
		answer, err := judge(t.Context(), start, &wire.NewAttempt{Moves: made})
		require.NoError(t, err, row)
		return answer
	}
	for p := start.Position; !isOver(&p); {
		proof, err := solver.Solve(t.Context(), solver.FromPosition(p), solver.DefaultBudget)
		require.NoError(t, err)
		require.True(t, proof.Wins, "a partner let the win go in %v", row)
		losing := slices.DeleteFunc(p.AppendPlays(nil), func(play engine.Play) bool { return slices.Contains(proof.WinningMoves, play) })
		for _, play := range losing {
			answer := try(play)
			made = made[:len(made)-1]
			require.Equal(t, []any{wire.AttemptFailed, new(len(made))}, []any{answer.State, answer.WrongMove}, row)
		}
		chosen := proof.WinningMoves[random.IntN(len(proof.WinningMoves))]
		answer := try(chosen)
		p.Do(chosen)
		for _, reply := range answer.Replies {
			require.Equal(t, p.Turn, reply.Seat)
			p.Do(play(t, &p, textOf(reply)))
		}
		require.Equal(t, map[bool]wire.AttemptState{false: wire.AttemptPlaying, true: wire.AttemptSolved}[isOver(&p)], answer.State, row)
	}
}

func textOf(move replay.Move) string {
	if move.Play == nil {
		return "pass"
	}
	return move.Play.Text
}
