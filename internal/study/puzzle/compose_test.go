package puzzle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestMovesShareAnIdeaOnlyIfTheirRanksAreAlike(t *testing.T) {
	for _, c := range []struct {
		hands, one, other string
		same              bool
	}{
		{"57A K 3", "5", "7", true},
		{"57A 6 3", "5", "7", false},
		{"57A 7 3", "5", "7", false},
		{"57A K 5", "5", "7", false},
		{"577A K 3", "5", "7", false},
		{"5667 K 3", "5", "7", true},
		{"5577 K 3", "55", "77", true},
		{"5577 K 3", "5", "55", false},
		{"46999 K 3", "4999", "6999", true},
		{"46999 5 3", "4999", "6999", false},
		{"456789 K 3", "45678", "56789", true},
		{"456789 K 3", "45678", "456789", false},
	} {
		p := position(t, "one-deck", c.hands, 0)
		assert.Equal(t, c.same, ideaOf(p, play(t, p, c.one)) == ideaOf(p, play(t, p, c.other)), c)
	}
}

func TestEachThemeHoldsInOneEndingAndNotInAnother(t *testing.T) {
	type ending struct {
		hands    string
		landlord int
		// start is how best play begins, which shows why.
		start string
	}
	cases := map[string][2]ending{
		"landlord":    {{"3A K 4", 0, "A"}, {"3A K 4", 1, "A"}},
		"farmer":      {{"3A K 4", 1, "A"}, {"3A K 4", 0, "A"}},
		"split":       {{"33778TT22 6666TKK 88A", 1, "T"}, {"3AA KK 4", 0, "AA"}},
		"break_bomb":  {{"44555579 667788TJ 7QQKAAA", 0, "555579"}, {"35555 A222 4", 0, "5555"}},
		"high_first":  {{"3A K 4", 0, "A"}, {"4447JK J 33TQQQ", 0, "J"}},
		"chain":       {{"69TJQKA 3447799TJ QQK2", 0, "9TJQKA"}, {"3AA KK 4", 0, "AA"}},
		"kicker":      {{"44555579 667788TJ 7QQKAAA", 0, "555579"}, {"34888 K 5", 0, "3888"}},
		"lose_lead":   {{"66KK 3399QQAA 7Q", 0, "66 AA pass pass"}, {"4447JK J 33TQQQ", 0, "J pass Q K pass pass"}},
		"hold_back":   {{"7799QBR TJJKK22 52", 0, "77 JJ pass pass"}, {"66KK 3399QQAA 7Q", 0, "66 AA pass pass"}},
		"bomb":        {{"35555 A222 4", 0, "5555"}, {"44555579 667788TJ 7QQKAAA", 0, "555579"}},
		"partner_out": {{"345 K 22", 2, "3 K"}, {"3A K 4", 1, "A pass pass 3"}},
	}
	for _, theme := range Themes() {
		require.Contains(t, cases, theme)
		for i, c := range cases[theme] {
			p, s := position(t, "one-deck", c.hands, c.landlord), newSearch(t.Context(), solver.DefaultBudget)
			found, line := s.solve(p), ""
			for _, made := range found.line {
				line += made.play.String() + " "
			}
			assert.True(t, s.wins(p) && strings.HasPrefix(line, c.start+" "), "%s: %s", c.hands, line)
			assert.Equal(t, i == 0, slices.Contains(found.themes(), theme), "%s in %s: %s", theme, c.hands, line)
		}
	}
}

func TestAPuzzleNeedsOneIdeaThatEasyMissesAndSomeTurns(t *testing.T) {
	for _, c := range []struct {
		hands            string
		ideas            int
		easyWins, puzzle bool
	}{
		{"7799QBR TJJKK22 52", 1, false, true},
		{"3579 46 8R", 0, false, false},
		{"6QQR 9 5TTQKKK2", 1, true, false},
		{"38J2 49K 3", 2, false, false},
		{"69TJQKA 3447799TJ QQK2", 1, false, false}, // two turns
	} {
		p, s := position(t, "one-deck", c.hands, 0), newSearch(t.Context(), solver.DefaultBudget)
		found, err := compose(t.Context(), p)
		require.NoError(t, err)
		assert.Equal(t, []any{c.ideas, c.easyWins, c.puzzle}, []any{countIdeas(p, s.winningPlays(p)), s.wins(after(p, easyPlay(p))), found != nil}, c.hands)
	}
}

func selfPlay(t testing.TB, rules engine.Rules, seed int, bot string) *engine.Game {
	game, err := arena.SelfPlay(engine.Setup{Rules: rules, Seed: fmt.Sprint(seed), Bid: 1}, bot)
	require.NoError(t, err)
	return game
}

func TestEasysPlayIsWhatItDoesAtATable(t *testing.T) {
	for n := range 40 {
		rules := engine.Games()[n%2]
		game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: fmt.Sprint(n), Bid: 1, Landlord: n % 3})
		require.NoError(t, err)
		for game.Phase() == engine.PhasePlaying {
			move := easy.Move(new(game.View(game.Turn())))
			if move.Seat == player {
				require.Equal(t, move.Play, easyPlay(new(game.Position())), n)
			}
			_, err = game.Apply(move)
			require.NoError(t, err)
		}
	}
}

func TestTheHandsThatAreMinedWereHeldTogether(t *testing.T) {
	leads := 0
	for n := range 20 {
		finished := selfPlay(t, engine.OneDeck(), n, "easy")
		game, err := engine.NewGame(engine.Setup{Rules: engine.OneDeck(), Seed: fmt.Sprint(n), Bid: 1})
		require.NoError(t, err)
		var held [][engine.MaxSeats]engine.Counts // the landlord's first
		for _, move := range finished.Moves() {
			held = append(held, game.Position().Hands)
			_, err = game.Apply(move)
			require.NoError(t, err)
		}
		for _, p := range lateLeads(finished) {
			assert.Contains(t, held, [engine.MaxSeats]engine.Counts{p.Hands[p.Landlord], p.Hands[(p.Landlord+1)%3], p.Hands[(p.Landlord+2)%3]})
			leads++
		}
	}
	assert.Greater(t, leads, 50)
}

// A row holds only the name of its game, so a puzzle under any house rule would be misread.
func TestMiningLeavesHouseRulesBehind(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		rules := enginetest.Rules(t)
		game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: "mined", Bid: 1})
		require.NoError(t, err)
		for random := enginetest.Rand(t); game.Result() == nil; {
			enginetest.Step(t, game, random)
		}
		for _, lead := range lateLeads(game) {
			require.Contains(t, engine.Games(), lead.Rules)
			stored, err := endingOf(new(rowOf(&lead)))
			require.NoError(t, err)
			require.Equal(t, lead, stored.Position)
		}
	})
}
