package engine_test

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

var oneDeck, twoDeck = engine.OneDeck(), engine.TwoDeck()

var wildGame = must(oneDeck.With(engine.Options{Wild: new(true)}))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func vectors[T any](t *testing.T, name string) []T {
	t.Helper()
	var list []T
	require.NoError(t, json.Unmarshal(must(os.ReadFile("testdata/"+name)), &list))
	require.NotEmpty(t, list)
	return list
}

func named(text string) engine.Selection { return must(engine.ParseCards(text)) }

func cards(rules engine.Rules, text string) engine.CardSet {
	return must(rules.FromPack(named(text)))
}

func counts(text string) engine.Counts { return twoDeck.Count(cards(twoDeck, text)) }

func play(rules engine.Rules, text string) engine.Play { return must(rules.Classify(counts(text))) }

// dealt starts a game in which the first seats hold at least the given cards.
// The rest of the pack fills the hands and then the kitty, lowest first. Any wild
// rank is the one that the rules have.
func dealt(rules engine.Rules, hands ...string) *engine.Game {
	selections := make([]engine.Selection, rules.Seats())
	for seat, hand := range hands {
		selections[seat] = named(hand)
	}
	deal := engine.Deal{Hands: must(rules.SplitPack(selections...)), Kitty: rules.Pack()}
	for _, hand := range deal.Hands {
		deal.Kitty = deal.Kitty.Without(hand)
	}
	for seat := range deal.Hands {
		for card := range deal.Kitty.All() {
			if deal.Hands[seat].Len() < rules.HandSize() {
				deal.Hands[seat], deal.Kitty = deal.Hands[seat].With(card), deal.Kitty.Without(engine.SetOf(card))
			}
		}
	}
	if rank, known := rules.WildRank(); known {
		deal.WildRank = &rank
	}
	return must(engine.NewGame(engine.Setup{Rules: rules, Deal: &deal}))
}

// try makes the move of the seat to move: "-" passes, "x" doubles, "=2" bids 2,
// "!" shows, and anything else is cards, with their reading after a colon.
func try(game *engine.Game, word string) (err error) {
	move := engine.Move{Seat: game.Turn(), Action: engine.ActionPlay}
	switch {
	case word == "-":
		move.Action = engine.ActionPass
	case word == "x":
		move.Action = engine.ActionDouble
	case word == "!":
		move.Action = engine.ActionShow
	case word[0] == '=':
		move.Action, move.Bid = engine.ActionBid, must(strconv.Atoi(word[1:]))
	default:
		word, as, _ := strings.Cut(word, ":")
		move.As = counts(as)
		if move.Cards, err = game.Rules().FromHand(game.Hand(move.Seat), named(word)); err != nil {
			return err
		}
	}
	_, err = game.Apply(move)
	return err
}

// run makes each move of a script of try's words.
func run(t *testing.T, game *engine.Game, script string) *engine.Game {
	t.Helper()
	for i, word := range strings.Fields(script) {
		require.NoError(t, try(game, word), "move %d, %s", i, word)
	}
	return game
}

func requireRefusal(t *testing.T, err, kind error, sentence string) {
	t.Helper()
	require.EqualError(t, err, sentence)
	require.ErrorIs(t, err, kind)
}
