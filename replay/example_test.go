package replay_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

const shortGame = `
Landlord: 0
Hand 0: 3456789TJQKA 222 BR
Hand 1: 333444555666777 88
Hand 2: 8 999TTTJJJQQQKKK A

1. 3456789TJQKA
2. 2222 AA
3. BR
`

func ExampleParse() {
	record, err := replay.Parse([]byte(shortGame))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*record.Result.Winner, record.Result.Scores)

	_, err = replay.Parse([]byte(strings.Replace(shortGame, "3. BR", "3. BB", 1)))
	fmt.Println(err)
	// Output:
	// landlord [8 -4 -4]
	// line 9: move 6: "BB": one-deck has one small joker, not two
}

func ExampleRecord_Text() {
	record, _ := replay.Parse([]byte(shortGame))
	fmt.Print(record.Text())
	// Output:
	// [Format "1"]
	// [Rules "one-deck"]
	// [Source "import"]
	// [Landlord "0"]
	// [Bid "1"]
	// [Result "landlord"]
	// [Scores "8 -4 -4"]
	// [Spring "true"]
	//
	// Hand 0: ♥3 ♥4 ♥5 ♥6 ♥7 ♥8 ♥9 ♥T ♥J ♥Q ♥K ♥A ♥2♦2♠2 B R
	// Hand 1: ♦3♠3♣3 ♦4♠4♣4 ♦5♠5♣5 ♦6♠6♣6 ♦7♠7♣7 ♦8♠8
	// Hand 2: ♣8 ♦9♠9♣9 ♦T♠T♣T ♦J♠J♣J ♦Q♠Q♣Q ♦K♠K♣K ♦A
	// Kitty:  ♠A♣A ♣2
	//
	// 1. 0: ♥3 ♥4 ♥5 ♥6 ♥7 ♥8 ♥9 ♥T ♥J ♥Q ♥K ♥A; 1: pass; 2: pass
	// 2. 0: ♠A♣A ♥2♦2♠2♣2; 1: pass; 2: pass
	// 3. 0: B R
}

func ExampleRecord_Verify() {
	setup := engine.Setup{Rules: engine.OneDeck(), Seed: "42"}
	game, _ := engine.NewGame(setup)
	for game.Result() == nil {
		view := game.View(game.Turn())
		if _, err := game.Apply(view.LegalMoves()[0]); err != nil {
			log.Fatal(err)
		}
	}
	record, _ := replay.New(setup, game)
	fmt.Println(record.Verify())

	record.Seed = new("43")
	fmt.Println(record.Verify())
	// Output:
	// <nil>
	// commitment: it is not the SHA-256 of the seed
}

func ExampleRecord_Rebuild() {
	record, _ := replay.Parse([]byte(shortGame))
	game, _ := record.Rebuild(1)
	fmt.Println(game.Rules().Count(game.Hand(0)))
	// Output: AA2222BR
}

func ExampleSplit() {
	file := strings.NewReader(`{"format": 2}` + shortGame)
	for chunk, err := range replay.Split(file) {
		if err != nil {
			log.Fatal(err)
		}
		if record, err := chunk.Parse(); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(len(record.Moves), "moves from line", chunk.Line)
		}
	}
	// Output:
	// line 1: format: this version reads format 1, not 2
	// 7 moves from line 2
}
