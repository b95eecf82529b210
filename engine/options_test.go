package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

// runAway ends a game: whoever leads plays out single cards while all pass.
func runAway(t *testing.T, game *engine.Game) *engine.Result {
	t.Helper()
	for game.Result() == nil {
		view := game.View(game.Turn())
		move := view.MoveFor(engine.Play{})
		if view.ToBeat.Play.IsPass() {
			move = view.LegalMoves()[0]
		}
		must(game.Apply(move))
	}
	return game.Result()
}

func TestScores(t *testing.T) {
	grab, doubling := engine.Options{Bidding: engine.BiddingGrab}, engine.Options{Doubling: new(true)}
	for _, test := range []struct {
		about   string
		rules   engine.Rules
		options engine.Options
		script  string
		scores  []int
	}{
		{"the landlord wins", oneDeck, engine.Options{}, "=2 - - 4 5 - 6", []int{4, -2, -2}},
		{"the farmers win", oneDeck, engine.Options{}, "=2 - - 4 - - 4 5", []int{-4, 2, 2}},
		{"a spring", oneDeck, engine.Options{}, "=3", []int{12, -6, -6}},
		{"the farmers' spring", oneDeck, engine.Options{}, "=3 4 5", []int{-12, 6, 6}},
		{"springs off", oneDeck, engine.Options{Spring: new(false)}, "=3", []int{6, -3, -3}},
		{"each side's bomb doubles", oneDeck, engine.Options{}, "=1 - - 3333 9999 - BR", []int{16, -8, -8}},
		{"only the rocket doubles", oneDeck, engine.Options{SmallestDoublingBomb: new(5)}, "=1 - - 3333 9999 - BR", []int{4, -2, -2}},
		{"two decks double from six", twoDeck, engine.Options{}, "=3 3333 99999 - - 444444", []int{18, -6, -6, -6}},
		{"two decks double from five", twoDeck, engine.Options{SmallestDoublingBomb: new(5)}, "=3 3333 99999 - - 444444", []int{36, -12, -12, -12}},
		{"the rocket always doubles", twoDeck, engine.Options{SmallestDoublingBomb: new(8)}, "=3 444444 999999 - - BBRR", []int{18, -6, -6, -6}},
		{"a call and no grab", oneDeck, grab, "=1 - - 4 5 - 6", []int{2, -1, -1}},
		{"two grabs and a grab back", oneDeck, grab, "=1 =1 =1 =1 4 5 - 6", []int{16, -8, -8}},
		{"nobody doubles", oneDeck, doubling, "=3 - - 4 5 - 6", []int{6, -3, -3}},
		{"one farmer doubles", oneDeck, doubling, "=3 - x - 4 5 - 6", []int{9, -3, -6}},
		{"a redouble is for who doubled", oneDeck, doubling, "=3 x - x 4 - - 4 5", []int{-15, 12, 3}},
	} {
		t.Run(test.about, func(t *testing.T) {
			hands := map[engine.Rules][]string{oneDeck: {"3333446BR", "59999"}, twoDeck: {"3333444444BBRR", "999999"}}
			game := run(t, dealt(must(test.rules.With(test.options)), hands[test.rules]...), test.script)
			assert.Equal(t, test.scores, runAway(t, game).Scores)
		})
	}
}

func TestGrabBidding(t *testing.T) {
	rules := must(oneDeck.With(engine.Options{Bidding: engine.BiddingGrab}))
	for script, want := range map[string]struct{ landlord, grabs int }{
		"=1 - -": {0, 0}, "- - =1": {2, 0}, "=1 =1 - -": {1, 1}, "=1 =1 =1 -": {2, 2}, "- =1 =1 =1": {1, 2},
	} {
		view := run(t, dealt(rules), script).View(engine.NoSeat)
		assert.Equal(t, []int{want.landlord, 1, want.grabs}, []int{view.Landlord, view.Bid, view.Doublings}, script)
	}
	requireRefusal(t, try(dealt(rules), "=2"), engine.ErrBadBid, "a call or a grab is a bid of 1, not 2")
}

func TestDoublingStartsAfterTheLandlord(t *testing.T) {
	game := run(t, dealt(must(twoDeck.With(engine.Options{Doubling: new(true)}))), "- - =3")
	requireRefusal(t, try(game, "=1"), engine.ErrWrongPhase, "you cannot bid in the doubling phase; double or pass")
	var turns []int
	for game.Phase() == engine.PhaseDoubling {
		turns = append(turns, game.Turn())
		run(t, game, "x")
	}
	assert.Equal(t, []int{3, 0, 1, 2}, turns)
	assert.Equal(t, 2, game.Turn())
}

func TestWhoSeesTheKitty(t *testing.T) {
	seeing := func(game *engine.Game) (viewers []int) {
		for seat := engine.NoSeat; seat < 3; seat++ {
			if !game.View(seat).Kitty.Empty() {
				viewers = append(viewers, seat)
			}
		}
		return viewers
	}
	everybody := []int{engine.NoSeat, 0, 1, 2}
	shown, hidden := dealt(oneDeck), dealt(must(oneDeck.With(engine.Options{Kitty: engine.KittyHidden})))
	assert.Empty(t, seeing(run(t, shown, "=1")))
	assert.Equal(t, everybody, seeing(run(t, shown, "=3")))
	assert.Equal(t, []int{1}, seeing(run(t, hidden, "- =3")))
	runAway(t, hidden)
	assert.Equal(t, everybody, seeing(hidden))
}

func TestKickerRulesOnlyRemovePlays(t *testing.T) {
	ranks := func(play engine.Play) []byte { return slices.Compact([]byte(play.Kickers().String())) }
	for _, test := range []struct {
		rules   engine.Rules
		kickers string
		removes func(engine.Play) bool
	}{
		{oneDeck, engine.KickersDistinct, func(play engine.Play) bool {
			return (play.Type == engine.TripleSingle || play.Kind() == engine.KindFourSingles) && len(ranks(play)) < play.Kickers().Len()
		}},
		{twoDeck, engine.KickersConsecutive, func(play engine.Play) bool {
			return play.Kind() == engine.KindAirplanePairs && !strings.Contains("3456789TJQKA", string(ranks(play)))
		}},
	} {
		house := must(test.rules.With(engine.Options{Kickers: test.kickers}))
		for _, standard := range allPlays(test.rules) {
			_, err := house.Classify(standard.Counts)
			require.Equal(t, test.removes(standard), err != nil, "%s", standard)
		}
		requireSamePlays(t, slices.DeleteFunc(allPlays(test.rules), test.removes), allPlays(house))
	}
}

func TestBombLimit(t *testing.T) {
	rules := must(twoDeck.With(engine.Options{BombLimit: new(true)}))
	for script, want := range map[string][]int{"- =1 =2 =3": {1, 1, 2, 0}, "=2 =3": {2, 0, 0, 0}, "=1 - - -": {0, 1, 1, 1}} {
		for seat, public := range run(t, dealt(rules), script).View(engine.NoSeat).Seats {
			assert.Equal(t, want[seat], public.BombLimit, script)
		}
	}
	game := run(t, dealt(rules, "3", "99993333BBRR"), "=1 - - - 3 BBRR - - -")
	requireRefusal(t, try(game, "9999"), engine.ErrBombLimit, "your bidding allows you one bomb, and you have none left")
	view, position := game.View(1), game.Position()
	assert.False(t, slices.ContainsFunc(view.AppendPlays(nil), func(play engine.Play) bool { return play.Type == engine.Bomb }))
	assert.Equal(t, view.AppendPlays(nil), position.AppendPlays(nil))
	run(t, game, "999")
}

func TestOptionsThatDoNotFit(t *testing.T) {
	for _, test := range []struct {
		name     string
		options  engine.Options
		sentence string
	}{
		{"three-deck", engine.Options{}, `rules must be two-deck or one-deck, not "three-deck"`},
		{"", engine.Options{Bidding: "rob"}, `option bidding must be points or grab, not "rob"`},
		{"", engine.Options{Kitty: "open"}, `option kitty must be shown or hidden, not "open"`},
		{"", engine.Options{Kickers: "any"}, `option kickers must be standard or distinct or consecutive, not "any"`},
		{"", engine.Options{SmallestDoublingBomb: new(0)}, "option smallest_doubling_bomb must be 4 to 8, not 0"},
		{"", engine.Options{SmallestDoublingBomb: new(260)}, "option smallest_doubling_bomb must be 4 to 8, not 260"},
		{"", engine.Options{Kickers: "distinct"}, "option kickers: distinct does not fit two-deck, which attaches no single cards"},
		{"", engine.Options{BombLimit: new(true), Bidding: "grab"}, "option bomb_limit needs points bidding, not grab"},
		{"", engine.Options{JokerKickers: new(true)}, "option joker_kickers needs one deck"},
		{"", engine.Options{Shuttles: "one_wing"}, "option shuttles needs one deck"},
		{"", engine.Options{AllPass: "last"}, `option all_pass must be redeal or first_bidder, not "last"`},
		{"one-deck", engine.Options{Shuttles: "yes"}, `option shuttles must be none or one_wing or two_wings, not "yes"`},
		{"one-deck", engine.Options{Kickers: "consecutive"}, "option kickers: consecutive needs two decks"},
		{"one-deck", engine.Options{BombLimit: new(true)}, "option bomb_limit needs two decks"},
	} {
		_, err := engine.NewRules(test.name, test.options)
		requireRefusal(t, err, engine.ErrBadSetup, test.sentence)
	}
}

func TestOptionsRoundTrip(t *testing.T) {
	assert.Equal(t, engine.BiddingGrab, must(engine.NewRules(" One-Deck ", engine.Options{Bidding: "GRAB "})).Options().Bidding)
	enginetest.Check(t, func(t *rapid.T) {
		rules := enginetest.Rules(t)
		require.Equal(t, rules, must(engine.NewRules(rules.Name(), rules.Options())))
	})
}
