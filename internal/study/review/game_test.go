package review

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestEveryFieldIsSetExactlyWhereItApplies(t *testing.T) {
	for i, game := range randomGames(t) {
		require.Len(t, game.review.Moves, len(game.moves))
		table := game.after(t, 0)
		for seq, move := range game.review.Moves {
			view, where := table.View(table.Turn()), fmt.Sprintf("game %d, move %d", i, seq)
			_, err := table.Apply(game.moves[seq])
			require.NoError(t, err)
			forced, plays := len(view.LegalMoves()) == 1, view.Phase == engine.PhasePlaying && game.moves[seq].Action != engine.ActionShow
			require.Equal(t, [2]int{seq, view.Seat}, [2]int{move.Seq, move.Seat}, where)
			require.Equal(t, forced, move.Grade == wire.Forced, where)
			require.Equal(t, forced, move.Best == nil, where)
			require.Equal(t, plays && !forced, move.Loss != nil, where)
			require.Equal(t, !forced, move.ScoreLoss != nil, where)
			require.Equal(t, !forced, move.ScoreLossMargin != nil, where)
			require.Equal(t, move.Grade.IsFault(), move.Reason != nil, where)
			require.Equal(t, move.Grade.IsFault(), move.Line != nil, where)
			require.Equal(t, table.View(0).Landlord != engine.NoSeat, move.LandlordWin != nil, where)
		}
		hasLandlord := table.View(0).Landlord != engine.NoSeat
		assert.Equal(t, hasLandlord, game.review.Landlord != nil)
		assert.Equal(t, hasLandlord, game.review.OpeningWin != nil)
		assert.Equal(t, hasLandlord, game.review.Seats[0].Luck != nil)
		_, err := json.Marshal(game.review) // which refuses NaN
		require.NoError(t, err)
	}
}

func TestSeatsSumUpTheirMoves(t *testing.T) {
	for _, game := range randomGames(t) {
		for _, seat := range game.review.Seats {
			counts, cost, atStake := map[wire.Grade]int{}, 0.0, 0.01
			for _, move := range game.review.Moves {
				if move.Seat != seat.Seat {
					continue
				}
				if counts[move.Grade]++; move.Grade != wire.Forced {
					require.GreaterOrEqual(t, *move.AtStake, *move.Cost)
					cost, atStake = cost+*move.Cost, atStake+*move.AtStake
				}
			}
			require.Equal(t, wire.GradeCounts{
				Forced: counts[wire.Forced], Best: counts[wire.Best], Good: counts[wire.Good],
				Inaccuracy: counts[wire.Inaccuracy], Mistake: counts[wire.Mistake], Blunder: counts[wire.Blunder],
			}, seat.Grades)
			if seat.Grades.Choices() == 0 {
				assert.Nil(t, seat.Accuracy)
			} else {
				assert.InDelta(t, 100*(1-cost/atStake), *seat.Accuracy, 0.051)
			}
		}
	}
}

func TestALineBeginsWithTheBestMoveAndIsLegalOnTheRealCards(t *testing.T) {
	endings := map[string]int{}
	for _, game := range randomGames(t) {
		for seq, move := range game.review.Moves {
			if move.Line == nil {
				continue
			}
			require.Equal(t, *move.Best, move.Line[0])
			require.LessOrEqual(t, len(move.Line), 24)
			table := game.after(t, seq)
			before := table.View(0)
			for i := range move.Line {
				require.Equal(t, []any{before.Phase, seq + i}, []any{table.Phase(), move.Line[i].Seq})
				_, err := table.Apply(engineMove(t, game.setup.Rules, &move.Line[i]))
				require.NoError(t, err)
			}
			switch after := table.View(0); {
			case before.Phase != engine.PhasePlaying:
				require.True(t, after.Phase != before.Phase || after.DealNumber > before.DealNumber)
				endings["the phase"]++
			case after.Result != nil:
				endings["the game"]++
			case len(move.Line) < 24:
				require.True(t, after.ToBeat.Play.IsPass())
				endings["a trick"]++
			}
		}
	}
	assert.Len(t, endings, 3)
}

func TestAGameWithNoMoves(t *testing.T) {
	text, err := json.Marshal(reviewed(t, engine.Setup{Rules: engine.OneDeck(), Seed: "1"}, nil).review)
	require.NoError(t, err)
	seat := `{"seat": %d, "accuracy": null, "luck": null,
		"grades": {"forced": 0, "best": 0, "good": 0, "inaccuracy": 0, "mistake": 0, "blunder": 0}}`
	assert.JSONEq(t, fmt.Sprintf(`{"version": %d, "landlord": null, "opening_win": null, "opening_exact": false,
		"turning_point": null, "moves": [], "seats": [`+seat+`,`+seat+`,`+seat+`]}`, Version, 0, 1, 2), string(text))
}

func TestAGameThatAllPassed(t *testing.T) {
	game := &played{setup: engine.Setup{Rules: engine.TwoDeck(), Seed: "1"}}
	table := game.after(t, 0)
	for table.Result() == nil {
		_, err := table.Apply(engine.Move{Seat: table.Turn(), Action: engine.ActionPass})
		require.NoError(t, err)
	}
	review := reviewed(t, game.setup, table.Moves()).review
	assert.Nil(t, review.OpeningWin)
	assert.Nil(t, review.TurningPoint)
	for _, seat := range review.Seats {
		assert.Equal(t, 3, seat.Grades.Choices())
	}
}

func TestRefusals(t *testing.T) {
	setup := engine.Setup{Rules: engine.OneDeck(), Seed: "1"}
	moves := movesOf(t, setup, "easy")
	_, err := Of(t.Context(), setup, moves[1:])
	require.ErrorIs(t, err, engine.ErrNotYourTurn)
	assert.ErrorContains(t, err, "move 0")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Of(cancelled, setup, moves)
	require.ErrorIs(t, err, context.Canceled)
}

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	games := randomGames(t)[1:3]
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		for _, game := range games {
			assert.Equal(t, game.review, reviewed(t, game.setup, game.moves).review)
		}
	}
}

// A stored review is served until Version rises, so a change to the networks, the
// bots, the search, the solver or the method must not go unnoticed.
func TestVersionRisesWithAnyChange(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors may round differently")
	}
	digest := sha256.New()
	for _, rules := range engine.Games() {
		rules, err := rules.With(engine.Options{Doubling: new(true)})
		require.NoError(t, err)
		setup := engine.Setup{Rules: rules, Seed: "1"}
		text := jsonio.Line(reviewedWith(t, full, setup, movesOf(t, setup, "random")).review)
		// Params only repeat a reason's text, and a plain game's plays have no grade.
		digest.Write(regexp.MustCompile(`,"params":\{.*?\}|,"grade":null`).ReplaceAll(text, nil))
	}
	assert.Equal(t, "2 4aad1f4070e8", fmt.Sprintf("%d %.6x", Version, digest.Sum(nil)),
		"reviews have changed: raise Version unless it is unreleased, and put the new value here")
}
