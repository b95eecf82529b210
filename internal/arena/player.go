package arena

import (
	"fmt"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
)

// alwaysThree names the bidder that takes every kitty it can.
const alwaysThree = "three"

// Player plays its cards as one bot, and may bid and double as another.
type Player struct {
	Name    string // PLAY or PLAY+BIDDER
	PlaysAs string // the bot that plays the cards
	cards   bot.Bot
	stakes  bot.Bot
}

// ParsePlayer reads PLAY or PLAY+BIDDER, such as "easy" or "easy+three". Both
// parts name bots, and the bidder may also be "three".
func ParsePlayer(text string) (Player, error) {
	playsAs, bidsAs, hasBidder := strings.Cut(strings.ToLower(text), "+")
	playsAs, bidsAs = strings.TrimSpace(playsAs), strings.TrimSpace(bidsAs)
	cards, err := bot.New(playsAs)
	if err != nil {
		return Player{}, err
	}
	player := Player{Name: playsAs, PlaysAs: playsAs, cards: cards, stakes: cards}
	if !hasBidder {
		return player, nil
	}
	player.Name += "+" + bidsAs
	if bidsAs == alwaysThree {
		player.stakes = highestBidder{}
	} else if player.stakes, err = bot.New(bidsAs); err != nil {
		return Player{}, fmt.Errorf("%w; a bidder may also be %s", err, alwaysThree)
	}
	return player, nil
}

func (p *Player) move(view *engine.View) engine.Move {
	if view.Phase == engine.PhasePlaying {
		return p.cards.Move(view)
	}
	return p.stakes.Move(view)
}

// highestBidder bids 3, or calls and grabs, whatever it holds. It never doubles.
type highestBidder struct{}

func (highestBidder) Move(view *engine.View) engine.Move {
	best := engine.Move{Seat: view.Seat, Action: engine.ActionPass}
	for _, move := range view.LegalMoves() {
		if move.Bid > best.Bid {
			best = move
		}
	}
	return best
}
