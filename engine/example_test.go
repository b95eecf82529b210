package engine_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/doudizhu/doudizhu/engine"
)

// Every seat makes its first legal move until the game ends.
func Example() {
	game, err := engine.NewGame(engine.Setup{Rules: engine.OneDeck(), Seed: "42"})
	if err != nil {
		log.Fatal(err)
	}
	for game.Result() == nil {
		view := game.View(game.Turn())
		if _, err := game.Apply(view.LegalMoves()[0]); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Result().Winner, game.Result().Scores)
	// Output: farmers [-6 3 3]
}

func ExampleParseCards() {
	rules := engine.TwoDeck()
	selection, _ := engine.ParseCards("10 ♠j 大王")
	cards, _ := rules.FromPack(selection)
	fmt.Println(cards, rules.Count(cards))
	// Output: [56 68 106] TJR
}

func ExampleRules_Classify() {
	rules := engine.OneDeck()
	for _, text := range []string{"333444 7J", "3456"} {
		selection, _ := engine.ParseCards(text)
		cards, _ := rules.FromPack(selection)
		play, err := rules.Classify(rules.Count(cards))
		if errors.Is(err, engine.ErrNotAPlay) {
			fmt.Println(err)
			continue
		}
		fmt.Println(play.Kind(), play.Body(), play.Kickers())
	}
	// Output:
	// airplane_singles 333444 7J
	// a straight needs 5 cards, this has 4
}

func ExampleRules_AppendPlays() {
	rules := engine.OneDeck()
	hand := engine.CountsOf(engine.Four, 4) + engine.CountsOf(engine.Nine, 2) + engine.CountsOf(engine.King, 3)
	jacks, _ := rules.Classify(engine.CountsOf(engine.Jack, 2))
	fmt.Println(rules.AppendPlays(nil, hand, jacks))
	// Output: [KK 4444]
}

func ExampleRules_Shuffle() {
	rules := engine.OneDeck()
	deal := rules.Shuffle("42", nil, 0)
	fmt.Println(rules.Count(deal.Hands[0]), rules.Count(deal.Kitty), deal.FirstBidder)
	// Output: 3334455788TTJQKAB 4Q2 1
}

func ExampleNewRules() {
	_, err := engine.NewRules("one-deck", engine.Options{BombLimit: new(true)})
	fmt.Println(err)
	// Output: option bomb_limit needs two decks
}

func ExampleGame_Apply() {
	game, _ := engine.NewGame(engine.Setup{Rules: engine.OneDeck(), Seed: "42"})
	_, err := game.Apply(engine.Move{Seat: 0, Action: engine.ActionBid, Bid: 3})
	fmt.Println(errors.Is(err, engine.ErrNotYourTurn), err)
	// Output: true it is seat 1's turn, not seat 0's
}

// A search copies the position to try each play.
func ExamplePosition() {
	position := engine.Position{Rules: engine.OneDeck()}
	position.Hands[0] = engine.CountsOf(engine.Five, 3) + engine.CountsOf(engine.Ace, 1)
	for _, play := range position.AppendPlays(nil) {
		if next := position; next.Do(play) {
			fmt.Println(play, "goes out")
		}
	}
	// Output: 555A goes out
}
