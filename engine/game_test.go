package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func TestRefusedMovesChangeNothing(t *testing.T) {
	for _, test := range []struct {
		script, word string
		kind         error
		sentence     string
	}{
		{"", "=0", engine.ErrBadBid, "a bid is 1, 2 or 3, not 0"},
		{"", "=4", engine.ErrBadBid, "a bid is 1, 2 or 3, not 4"},
		{"=2", "=2", engine.ErrBadBid, "2 has been bid, so bid more than that or pass"},
		{"", "JJ", engine.ErrWrongPhase, "you cannot play in the bidding phase; bid or pass"},
		{"=3", "=3", engine.ErrWrongPhase, "you cannot bid in the playing phase; play or pass"},
		{"=3", "x", engine.ErrWrongPhase, "you cannot double in the playing phase; play or pass"},
		{"=3", "-", engine.ErrMustLead, "you lead, so you must play"},
		{"=3 JJ - -", "-", engine.ErrMustLead, "you lead, so you must play"},
		{"=3", "3456", engine.ErrNotAPlay, "a straight needs 5 cards, this has 4"},
		{"=3 JJ", "99", engine.ErrDoesNotBeat, "99 does not beat JJ"},
	} {
		game := run(t, dealt(oneDeck, "JJ3456", "99"), test.script)
		before := game.Clone()
		requireRefusal(t, try(game, test.word), test.kind, test.sentence)
		assert.Equal(t, before, game.Clone())
	}
}

func TestMalformedMoves(t *testing.T) {
	game := run(t, dealt(oneDeck), "=3")
	for _, test := range []struct {
		move     engine.Move
		kind     error
		sentence string
	}{
		{engine.Move{Action: "fold"}, engine.ErrBadMove, `action must be bid, double, play or pass, not "fold"`},
		{engine.Move{Action: engine.ActionPass, Bid: 1}, engine.ErrBadMove, "a pass has no bid"},
		{engine.Move{Action: engine.ActionPass, Cards: engine.SetOf(0)}, engine.ErrBadMove, "a pass has no cards"},
		{engine.Move{Seat: 9, Action: engine.ActionPass}, engine.ErrNotYourTurn, "it is seat 0's turn, not seat 9's"},
		{engine.Move{Action: engine.ActionPlay}, engine.ErrNotAPlay, "a play needs at least one card"},
		{engine.Move{Action: engine.ActionPlay, Cards: engine.SetOf(20)}, engine.ErrNotInHand, "you do not hold card 20 (♥8)"},
		{engine.Move{Action: engine.ActionPlay, Cards: engine.SetOf(54)}, engine.ErrBadCards, "there is no card 54: one-deck has cards 0 to 53"},
	} {
		_, err := game.Apply(test.move)
		requireRefusal(t, err, test.kind, test.sentence)
	}
}

func TestBidding(t *testing.T) {
	for script, want := range map[string][2]int{"=3": {0, 3}, "=1 - -": {0, 1}, "=1 =2 -": {1, 2}, "- - =1": {2, 1}, "=2 =3": {1, 3}} {
		view := run(t, dealt(oneDeck), script).View(engine.NoSeat)
		assert.Equal(t, want, [2]int{view.Landlord, view.Bid}, script)
		assert.Equal(t, engine.PhasePlaying, view.Phase)
		assert.Equal(t, view.Landlord, view.Turn)
		assert.Equal(t, 20, view.Seats[view.Landlord].CardsLeft)
	}
}

func TestPassedDeals(t *testing.T) {
	game := must(engine.NewGame(engine.Setup{Rules: oneDeck, Seed: "42", Entropy: []string{"", "red"}}))
	for want := range 3 {
		deal, number := game.Deal()
		require.Equal(t, want, number)
		require.Equal(t, oneDeck.Shuffle("42", []string{"red"}, want), deal)
		run(t, game, "- - -")
	}
	allPassed := &engine.Result{Reason: engine.AllPassed, Scores: []int{0, 0, 0}}
	assert.Equal(t, allPassed, game.Result())
	assert.Equal(t, allPassed, run(t, dealt(oneDeck), "- - -").Result(), "a set deal has no redeal")
	requireRefusal(t, try(game, "-"), engine.ErrGameOver, "the game is over")
}

func TestAbandon(t *testing.T) {
	game := run(t, dealt(oneDeck), "=3 3333")
	game.Abandon()
	assert.Equal(t, &engine.Result{Reason: engine.Abandoned, Scores: []int{0, 0, 0}}, game.Result())
	assert.Equal(t, engine.NoSeat, game.Turn())

	finished := run(t, dealt(oneDeck), "- - -")
	finished.Abandon()
	assert.Equal(t, engine.AllPassed, finished.Result().Reason)
}

func TestClonesGoTheirOwnWay(t *testing.T) {
	game := run(t, dealt(oneDeck), "=3 3 -")
	clone := run(t, game.Clone(), "-")
	run(t, game, "A")
	assert.Equal(t, "pass", clone.Moves()[3].String())
	assert.Equal(t, "A", game.Moves()[3].String())
	assert.Equal(t, 17, clone.Hand(2).Len())
}

func TestBadSetups(t *testing.T) {
	changed := func(change func(*engine.Deal)) engine.Setup {
		deal := oneDeck.Shuffle("42", nil, 0)
		change(&deal)
		return engine.Setup{Rules: oneDeck, Deal: &deal}
	}
	seeded := func(seed string, entropy ...string) engine.Setup {
		return engine.Setup{Rules: oneDeck, Seed: seed, Entropy: entropy}
	}
	for sentence, setup := range map[string]engine.Setup{
		"the setup has no rules":                                    {Seed: "42"},
		"give a seed or a deal, not both":                           {Rules: oneDeck, Seed: "42", Deal: &engine.Deal{}},
		"seed must have 1 to 128 bytes, this has 0":                 seeded(""),
		"seed must have 1 to 128 bytes, this has 129":               seeded(strings.Repeat("斗", 43)),
		"seed must be UTF-8":                                        seeded("\xff"),
		"seed cannot contain control characters":                    seeded("4\n2"),
		"entropy cannot contain |":                                  seeded("42", "a|b"),
		"entropy must have 1 to 64 bytes, this has 65":              seeded("42", "", strings.Repeat("e", 65)),
		"a one-deck deal needs 3 hands, this has 2":                 changed(func(d *engine.Deal) { d.Hands = d.Hands[1:] }),
		"the deal's hand 1 needs 17 cards, it has 3":                changed(func(d *engine.Deal) { d.Hands[1] = d.Kitty }),
		"the deal's kitty needs 3 cards, it has 1":                  changed(func(d *engine.Deal) { d.Kitty = engine.SetOf(4) }),
		"the deal's first_bidder must be a seat from 0 to 2, not 3": changed(func(d *engine.Deal) { d.FirstBidder = 3 }),
		"the deal's landlord must be a seat from 0 to 2, not -1":    changed(func(d *engine.Deal) { d.Landlord = -1 }),
		"the deal's bid must be 1, 2 or 3, not 4":                   changed(func(d *engine.Deal) { d.Bid = 4 }),
	} {
		_, err := engine.NewGame(setup)
		requireRefusal(t, err, engine.ErrBadSetup, sentence)
	}
	_, err := engine.NewGame(changed(func(d *engine.Deal) { d.Kitty = engine.SetOf(0, 38, 49) }))
	requireRefusal(t, err, engine.ErrBadCards, "a deal must hold each card once, and this lacks card 4")
}
