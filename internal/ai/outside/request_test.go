package outside

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

// The hands of a sorted deal.
const (
	low    = "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16"
	middle = "17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33"
	high   = "34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50"
)

func preset(t *testing.T, name string, options engine.Options) engine.Rules {
	rules, err := engine.ChooseRules(name, "", options)
	require.NoError(t, err)
	return rules
}

// sortedGame deals the pack in order, from seat first on, and makes the moves: an int is a bid, a
// []int is a play or a pass. Without bidding, seat first is the landlord.
func sortedGame(t *testing.T, rules engine.Rules, first int, bidding bool, moves ...any) *engine.Game {
	deal := engine.Deal{Hands: make([]engine.CardSet, rules.Seats()), FirstBidder: first}
	if !bidding {
		deal.FirstBidder, deal.Landlord, deal.Bid = 0, first, 1
	}
	for card := range rules.Pack().All() {
		into := &deal.Kitty
		if turn := int(card) / rules.HandSize(); turn < rules.Seats() {
			into = &deal.Hands[(first+turn)%rules.Seats()]
		}
		*into = into.With(card)
	}
	game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &deal})
	require.NoError(t, err)
	for _, given := range moves {
		move := engine.Move{Seat: game.Turn(), Action: engine.ActionPass}
		if bid, _ := given.(int); bid > 0 {
			move.Action, move.Bid = engine.ActionBid, bid
		} else if cards, _ := given.([]int); len(cards) > 0 {
			move.Action = engine.ActionPlay
			move.Cards, err = rules.FromPack(engine.Indices(cards...))
			require.NoError(t, err)
		}
		_, err = game.Apply(move)
		require.NoError(t, err)
	}
	return game
}

func turnOf(game *engine.Game) *engine.View { return new(game.View(game.Turn())) }

func TestEnvelopes(t *testing.T) {
	one, two, pass := preset(t, "botzone-1", engine.Options{}), preset(t, "botzone", engine.Options{}), []int{}
	for name, test := range map[string]struct {
		rules               engine.Rules
		bidding             bool
		moves               []any
		requests, responses string
	}{
		"game 1 gives the landlord the kitty": {one, false, nil, `{"history":[[],[]],"own":[` + low + `,51,52,53],"publiccard":[51,52,53]}`, ""},
		"game 1, a farmer's second turn": {one, false, []any{[]int{0}, []int{17}, pass, []int{52}},
			`{"history":[[],[0]],"own":[` + middle + `],"publiccard":[51,52,53]},{"history":[[],[52]]}`, "[17]"},
		"game 1 hears of no bids":    {one, true, []any{0, 2, 0}, `{"history":[[],[]],"own":[` + middle + `,51,52,53],"publiccard":[51,52,53]}`, ""},
		"no bidding means game 1":    {engine.OneDeck(), false, []any{[]int{0}, pass}, `{"history":[[0],[]],"own":[` + high + `],"publiccard":[51,52,53]}`, ""},
		"the first bid":              {engine.OneDeck(), true, nil, `{"own":[` + low + `],"bid":[]}`, ""},
		"the last bid":               {two, true, []any{1, 0}, `{"own":[` + high + `],"bid":[1,0]}`, ""},
		"a 3 leaves a seat unasked":  {two, true, []any{3, []int{0}}, `{"history":[[],[0]],"own":[` + middle + `],"publiccard":[51,52,53],"landlord":0,"pos":1,"finalbid":3}`, ""},
		"game 2 without any bidding": {two, false, nil, `{"history":[[],[]],"own":[` + low + `],"publiccard":[51,52,53],"landlord":0,"pos":0,"finalbid":1}`, ""},
		"all pass": {two, true, []any{0, 0, 0},
			`{"own":[` + low + `],"bid":[]},{"history":[[],[]],"own":[` + low + `],"publiccard":[51,52,53],"landlord":0,"pos":0,"finalbid":1}`, "0"},
		"a hidden kitty": {preset(t, "botzone", engine.Options{Kitty: engine.KittyHidden}), true, []any{1, 0, 2, []int{34}},
			`{"own":[` + low + `],"bid":[]},{"history":[[],[34]],"own":[` + low + `],"publiccard":[],"landlord":2,"pos":0,"finalbid":2}`, "1"},
		"two decks": {engine.TwoDeck(), false, []any{[]int{0, 1}},
			`{"history":[[],[],[0,1]],"own":[25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49],"publiccard":[100,101,102,103,104,105,106,107]}`, ""},
	} {
		for first := range test.rules.Seats() {
			view := turnOf(sortedGame(t, test.rules, first, test.bidding, test.moves...))
			assert.Equal(t, `{"requests":[`+test.requests+`],"responses":[`+test.responses+`]}`, string(encode(EitherGame.at(view).envelope(view))), "%s, from seat %d", name, first)
		}
	}
}

func TestAnEnvelopeTellsAllThatTheSeatKnowsAndNoMore(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		setup, random := enginetest.Setup(t), enginetest.Rand(t)
		if CheckRules(setup.Rules) != nil {
			t.Skip("no program is seated there")
		}
		protocol := rapid.SampledFrom([]Protocol{Game1, Game2}).Draw(t, "protocol")
		server := Server{Rules: func(engine.Rules, Protocol) (engine.Rules, error) { return setup.Rules, nil }}
		game, err := engine.NewGame(setup)
		require.NoError(t, err)
		for ; game.Phase() != engine.PhaseFinished; enginetest.Step(t, game, random) {
			view := turnOf(game)
			if !protocol.canAsk(view) || random.IntN(4) > 0 {
				continue
			}
			var told envelope
			require.NoError(t, told.read(encode(protocol.envelope(view))))
			for _, asked := range told.Requests {
				for _, card := range slices.Concat(asked.Own, asked.PublicCard, slices.Concat(asked.History...)) {
					require.False(t, view.Unseen().Without(view.Kitty).Has(engine.Card(card)), "card %d is hidden", card)
				}
			}

			rebuilt, err := server.view(&told)
			require.NoError(t, err)
			require.Equal(t, []any{view.Phase, view.Hand, view.Kitty, view.ToBeat.Cards}, []any{rebuilt.Phase, rebuilt.Hand, rebuilt.Kitty, rebuilt.ToBeat.Cards})
			require.Equal(t, view.Seat == view.Landlord, rebuilt.Seat == rebuilt.Landlord)
			for i := range view.Seats {
				actual, seen := view.Seats[(view.Seat+i)%len(view.Seats)], rebuilt.Seats[(rebuilt.Seat+i)%len(view.Seats)]
				require.Equal(t, []any{actual.Played, actual.CardsLeft}, []any{seen.Played, seen.CardsLeft})
			}
			if protocol == Game2 {
				require.Equal(t, view.Bid, rebuilt.Bid)
				require.Equal(t, view.AppendPlays(nil), rebuilt.AppendPlays(nil))
			}
		}
	})
}

func TestSplitCommand(t *testing.T) {
	for command, want := range map[string][]string{
		` ./bot  -x `:                  {"./bot", "-x"},
		`"C:\My Bots\a.exe" '' a'b c'`: {`C:\My Bots\a.exe`, "", "ab c"},
		`sh -c "echo 'hi' $X"`:         {"sh", "-c", "echo 'hi' $X"},
	} {
		words, err := SplitCommand(command)
		require.NoError(t, err)
		assert.Equal(t, want, words)
	}
	_, err := SplitCommand(`bot "x`)
	assert.ErrorContains(t, err, `does not close its "`)
}
