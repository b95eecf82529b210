package solver

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func cards(text string) (hand engine.Counts) {
	for _, letter := range text {
		hand += engine.CountsOf(engine.Rank(strings.IndexRune("3456789TJQKA2BR", letter)), 1)
	}
	return hand
}

func puzzleOf(rules engine.Rules, hands ...string) Puzzle {
	puzzle := Puzzle{Rules: rules}
	for _, hand := range hands {
		puzzle.Hands = append(puzzle.Hands, cards(hand))
	}
	return puzzle
}

func playOf(t *testing.T, rules engine.Rules, text string) engine.Play {
	t.Helper()
	play, err := rules.Classify(cards(text))
	require.NoError(t, err)
	return play
}

func winningMoves(t *testing.T, puzzle Puzzle) (moves []string) {
	t.Helper()
	solution, err := Solve(t.Context(), puzzle, DefaultBudget)
	require.NoError(t, err)
	require.True(t, solution.Solved)
	require.Equal(t, len(solution.WinningMoves) > 0, solution.Wins)
	for _, play := range solution.WinningMoves {
		moves = append(moves, play.String())
	}
	return moves
}

var (
	classic = puzzleOf(engine.OneDeck(), "448999TJJQQAR", "336688TAA22B")
	// The first hand has over a thousand leads.
	enormous = puzzleOf(engine.TwoDeck(), "33344455566677788899TTJJQQKKAA22B", "3334445556667778899TTJJQQKKAA22RR",
		"34567899TTJJQQKKAA22B", "34567889TTJJQQKKAA22")
)

func TestEndgameVectors(t *testing.T) {
	text, err := os.ReadFile("testdata/endgames.json")
	require.NoError(t, err)
	var vectors []struct {
		Rules        string
		Hands        []string
		WinningMoves []string `json:"winning_moves"`
	}
	require.NoError(t, json.Unmarshal(text, &vectors))
	require.NotEmpty(t, vectors)
	for _, vector := range vectors {
		rules, err := engine.NewRules(vector.Rules, engine.Options{})
		require.NoError(t, err)
		assert.ElementsMatch(t, vector.WinningMoves, winningMoves(t, puzzleOf(rules, vector.Hands...)), vector.Hands)
	}
}

func TestFarmerFeedsPartner(t *testing.T) {
	puzzle := puzzleOf(engine.OneDeck(), "3557", "4", "22")
	puzzle.Landlord = 2
	assert.Equal(t, []string{"3"}, winningMoves(t, puzzle))
}

func TestBombLimit(t *testing.T) {
	puzzle := puzzleOf(engine.TwoDeck(), "33334", "5")
	puzzle.Landlord, puzzle.Against, puzzle.AgainstSeat = 1, playOf(t, puzzle.Rules, "2"), 1
	puzzle.BombLimit[0] = 1
	assert.Equal(t, []string{"3333"}, winningMoves(t, puzzle))
	puzzle.BombsPlayed[0] = 1
	assert.Empty(t, winningMoves(t, puzzle))
}

func TestKickerRules(t *testing.T) {
	for _, test := range []struct {
		rules         engine.Rules
		kickers       string
		hand, against string
	}{
		{engine.OneDeck(), engine.KickersDistinct, "33344466", "5552222"},
		{engine.TwoDeck(), engine.KickersConsecutive, "3334446688", "2222"},
	} {
		assert.Contains(t, winningMoves(t, puzzleOf(test.rules, test.hand, test.against)), test.hand)
		strict, err := test.rules.With(engine.Options{Kickers: test.kickers})
		require.NoError(t, err)
		assert.NotContains(t, winningMoves(t, puzzleOf(strict, test.hand, test.against)), test.hand)
	}
}

func TestFromPosition(t *testing.T) {
	rules := engine.TwoDeck()
	want := puzzleOf(rules, "5", "6", "3", "4")
	want.Landlord, want.Against, want.AgainstSeat = 3, playOf(t, rules, "99"), 2
	want.BombLimit, want.BombsPlayed = [4]uint8{2, 0, 1, 0}, [4]uint8{1, 0, 0, 3}
	assert.Equal(t, want, FromPosition(engine.Position{
		Rules: rules, Hands: [4]engine.Counts{cards("3"), cards("4"), cards("5"), cards("6")},
		Landlord: 1, Turn: 2, ToBeat: want.Against, ToBeatSeat: 0,
		BombLimit: [4]uint8{1, 0, 2, 0}, BombsPlayed: [4]uint8{0, 3, 1, 0},
	}))
}

func TestRefusals(t *testing.T) {
	one := engine.OneDeck()
	against := func(play engine.Play, seat int) Puzzle {
		puzzle := puzzleOf(one, "333", "4")
		puzzle.Against, puzzle.AgainstSeat = play, seat
		return puzzle
	}
	for _, test := range []struct {
		puzzle Puzzle
		kind   error
		text   string
	}{
		{puzzleOf(engine.Rules{}, "3", "4"), engine.ErrBadSetup, "no rules"},
		{puzzleOf(rulesOf(t, "one-deck", engine.Options{Wild: new(true)}), "3", "4"), engine.ErrBadSetup, "needs its wild rank"},
		{against(playOf(t, wildRules(t, engine.Ten), "5T"), 1), engine.ErrBadCards, "against (5T) is no play"},
		{puzzleOf(one, "3"), engine.ErrBadSetup, "2 to 4 entries, and has 1"},
		{puzzleOf(one, "3", "4", "5", "6", "7"), engine.ErrBadSetup, "2 to 4 entries, and has 5"},
		{Puzzle{Rules: one, Hands: classic.Hands, Landlord: 2}, engine.ErrBadSetup, "from 0 to 1, not 2"},
		{Puzzle{Rules: one, Hands: classic.Hands, Landlord: -1}, engine.ErrBadSetup, "not -1"},
		{against(playOf(t, one, "5"), 0), engine.ErrBadSetup, "against_seat"},
		{against(playOf(t, one, "5"), 2), engine.ErrBadSetup, "against_seat"},
		{puzzleOf(one, "3", ""), engine.ErrBadCards, "hand 1 has 0"},
		{puzzleOf(one, "333444555666777888999", "2"), engine.ErrBadCards, "hand 0 has 21"},
		{puzzleOf(one, "3R", "4R"), engine.ErrBadCards, "rank R than the 1 in one-deck"},
		{puzzleOf(engine.TwoDeck(), "55555555", "55555555"), engine.ErrBadCards, "rank 5 than the 8"},
		{against(playOf(t, one, "33"), 1), engine.ErrBadCards, "rank 3 than the 4"},
		{against(playOf(t, engine.TwoDeck(), "BB"), 1), engine.ErrBadCards, "against (BB) is no play"},
	} {
		_, err := Solve(t.Context(), test.puzzle, DefaultBudget)
		assert.ErrorIs(t, err, test.kind)
		assert.ErrorContains(t, err, test.text)
		_, err = Decide(t.Context(), test.puzzle, DefaultBudget)
		assert.ErrorIs(t, err, test.kind)
	}
}

func TestBudgetIsExact(t *testing.T) {
	full, err := Solve(t.Context(), classic, math.MaxInt)
	require.NoError(t, err)
	require.True(t, full.Solved)
	again, err := Solve(t.Context(), classic, full.Positions)
	require.NoError(t, err)
	assert.Equal(t, full, again)

	for _, budget := range []int{-1, 0, 1, full.Positions / 2, full.Positions - 1} {
		short, err := Solve(t.Context(), classic, budget)
		require.NoError(t, err)
		assert.Equal(t, Solution{Positions: max(budget, 0)}, short)
	}
	verdict, err := Decide(t.Context(), enormous, 1000)
	require.NoError(t, err)
	assert.Equal(t, Verdict{Positions: 1000}, verdict)
}

func TestAnswersDoNotDependOnOtherCalls(t *testing.T) {
	puzzles := []Puzzle{classic, enormous, puzzleOf(engine.TwoDeck(), "448999TJJQQAR", "336688TAA22B")}
	decide := func(puzzle Puzzle) Verdict {
		verdict, err := Decide(t.Context(), puzzle, 100_000)
		assert.NoError(t, err)
		return verdict
	}
	var want []Verdict
	for _, puzzle := range puzzles {
		want = append(want, decide(puzzle))
	}
	var group sync.WaitGroup
	for first := range puzzles {
		group.Go(func() {
			for step := range 4 {
				i := (first + 2*step) % len(puzzles)
				assert.Equal(t, want[i], decide(puzzles[i]))
			}
		})
	}
	group.Wait()
}

// endingContext is cancelled once it has been asked a number of times.
type endingContext struct {
	context.Context
	polls int
}

func (c *endingContext) Err() error {
	if c.polls--; c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestStopsWithItsContext(t *testing.T) {
	solution, err := Solve(&endingContext{t.Context(), 3}, enormous, math.MaxInt)
	require.ErrorIs(t, err, context.Canceled)
	assert.False(t, solution.Solved)
	assert.InDelta(t, 3*positionsPerPoll, solution.Positions, positionsPerPoll)

	_, err = Decide(&endingContext{t.Context(), 0}, classic, math.MaxInt)
	require.ErrorIs(t, err, context.Canceled)
}

func TestOnlySpendingMoreWildCardsWins(t *testing.T) {
	puzzle := puzzleOf(wildRules(t, engine.Three), "346AA", "778")
	puzzle.Against, puzzle.AgainstSeat = playOf(t, puzzle.Rules, "KK"), 1
	solution, err := Solve(t.Context(), puzzle, DefaultBudget)
	require.NoError(t, err)
	var spent []string
	for _, play := range solution.WinningMoves {
		spent = append(spent, play.Counts.String())
	}
	assert.Contains(t, spent, "3A", "the ace that is kept wins the lead back")
	assert.NotContains(t, spent, "AA")
}

func TestABombsGradeDecidesWhatBeatsIt(t *testing.T) {
	rules := wildRules(t, engine.Ten)
	for cardsOfBomb, want := range map[string][]string{"222T": {"3333"}, "2222": nil, "TTTT": nil} {
		puzzle := puzzleOf(rules, "33334", "5")
		readings := rules.Readings(cards(cardsOfBomb))
		puzzle.Against, puzzle.AgainstSeat = readings[len(readings)-1], 1
		assert.Equal(t, want, winningMoves(t, puzzle), cardsOfBomb)
	}
}

func TestABanChangesTheWinner(t *testing.T) {
	banned := rulesOf(t, "one-deck", engine.Options{Banned: &[]engine.Kind{engine.KindTriplePair}})
	assert.Contains(t, winningMoves(t, puzzleOf(engine.OneDeck(), "3355666", "AA")), "33666")
	assert.Empty(t, winningMoves(t, puzzleOf(banned, "3355666", "AA")))
}
