package main_test

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

// playProgram has a program play every seat, and shows each move to check before it is made.
func playProgram(t *testing.T, setup engine.Setup, words []string, check func(*engine.View, engine.Move)) {
	program, err := outside.NewProgram(outside.EitherGame, words)
	require.NoError(t, err)
	game, err := engine.NewGame(setup)
	require.NoError(t, err)
	seats := make([]*outside.Seat, setup.Rules.Seats())
	for i := range seats {
		seats[i] = program.Sit(time.Minute)
		defer seats[i].Close()
	}
	for game.Phase() != engine.PhaseFinished {
		view := game.View(game.Turn())
		move, err := seats[view.Seat].Move(t.Context(), &view)
		require.NoError(t, err)
		require.Nil(t, seats[view.Seat].Fault(), "%v", seats[view.Seat].Fault())
		check(&view, move)
		_, err = game.Apply(move)
		require.NoError(t, err)
	}
}

// dealOf has seat 0 bid first, or else any seat as the landlord.
func dealOf(t *testing.T, preset, game, seed string, bidding bool) engine.Setup {
	rules, err := engine.ChooseRules(preset, game, engine.Options{})
	require.NoError(t, err)
	deal := rules.Shuffle(seed, nil, 0)
	if !bidding {
		deal.Landlord, deal.Bid = deal.FirstBidder, 1
	}
	deal.FirstBidder = 0
	return engine.Setup{Rules: rules, Deal: &deal}
}

func TestStrongMakesTheSameMovesAsAProgram(t *testing.T) {
	strong, err := bot.New("strong")
	require.NoError(t, err)
	for name, test := range map[string]struct {
		preset, game, seeds string
		bidding             bool
		flags               []string
	}{
		"game 1":                 {"botzone-1", "", "abc", false, nil},
		"game 2":                 {"botzone", "", "def", true, nil},
		"game 2, plain":          {"botzone", "", "g", true, []string{"--plain"}},
		"our rules":              {"", "one-deck", "hi", true, nil},
		"two decks":              {"", "two-deck", "j", false, nil},
		"two decks with bidding": {"", "two-deck", "k", true, nil},
	} {
		t.Run(name, func(t *testing.T) {
			words := append([]string{apitest.Binary(t), "botzone", "strong"}, test.flags...)
			for _, seed := range test.seeds {
				playProgram(t, dealOf(t, test.preset, test.game, string(seed), test.bidding), words, func(view *engine.View, move engine.Move) {
					require.Equal(t, strong.Move(view), move, "move %d of deal %c", len(view.Moves), seed)
				})
			}
		})
	}
}

// On the site nobody tells it the rules. Each game's shuttle is no play in the other.
func TestOnBotzoneTheRequestChoosesTheRules(t *testing.T) {
	const hand = `"own":[34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50],"publiccard":[51,52,53]`
	oneWing, twoWings := `{"history":[[],[0,1,2,3,4,5,6,7,8,12]],`+hand, `{"history":[[],[0,1,2,3,4,5,6,7,8,12,16,20]],`+hand
	const game1, game2 = `}`, `,"landlord":0,"pos":1,"finalbid":3}`
	for request, legal := range map[string]bool{oneWing + game1: true, twoWings + game2: true, oneWing + game2: false, twoWings + game1: false} {
		command := exec.CommandContext(t.Context(), apitest.Binary(t), "botzone", "easy", "--plain")
		command.Stdin = strings.NewReader(`{"requests":[` + request + `],"responses":[]}`)
		output, err := command.CombinedOutput()
		assert.Equal(t, legal, err == nil, "%s gave %s", request, output)
		assert.Equal(t, legal, strings.HasPrefix(string(output), `{"response":[`))
	}
}
