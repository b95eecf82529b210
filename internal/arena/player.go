package arena

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/replay"
)

// alwaysThree names the bidder that takes every kitty it can.
const alwaysThree = "three"

// programPrefix is how a player that is a program begins: [NAME=]botzone[-1|-2]:
var programPrefix = regexp.MustCompile(`(?i)^\s*(?:([^=:]*)=)?\s*botzone(?:-([12]))?:`)

// Player is somebody's program, or plays its cards as one bot and may bid and double as another.
type Player struct {
	Name    string
	PlaysAs string           // the bot that plays the cards; "" for a program
	Program *outside.Program // nil for a bot
	cards   bot.Bot
	stakes  bot.Bot
}

// ParsePlayer reads PLAY or PLAY+BIDDER, such as "easy" or "easy+three". Both
// parts name bots, and the bidder may also be "three". It also reads
// botzone:COMMAND, perhaps after NAME=.
func ParsePlayer(text string) (Player, error) {
	if prefix := programPrefix.FindStringSubmatch(text); prefix != nil {
		return parseProgram(cmp.Or(strings.TrimSpace(prefix[1]), text), prefix[2], text[len(prefix[0]):])
	}
	playsAs, bidsAs, hasBidder := strings.Cut(strings.ToLower(text), "+")
	playsAs, bidsAs = strings.TrimSpace(playsAs), strings.TrimSpace(bidsAs)
	cards, err := bot.New(playsAs)
	if err != nil {
		return Player{}, fmt.Errorf("%w; a program is botzone:COMMAND", err)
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

func parseProgram(name, game, command string) (Player, error) {
	words, err := outside.SplitCommand(command)
	if err != nil {
		return Player{}, err
	}
	protocol := map[string]outside.Protocol{"": outside.EitherGame, "1": outside.Game1, "2": outside.Game2}[game]
	program, err := outside.NewProgram(protocol, words)
	return Player{Name: seatName(name), Program: program}, err
}

// seatName makes text fit a table's row and a stored seat. A command's end says most, so that is kept.
func seatName(text string) string {
	name := []rune(strings.Join(strings.FieldsFunc(text, func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) }), " "))
	if len(name) > replay.MaxName {
		return "…" + string(name[len(name)-replay.MaxName+1:])
	}
	return string(name)
}

// check fails if the player cannot play under the rules.
func (p *Player) check(rules engine.Rules) error {
	if p.Program != nil {
		return outside.CheckRules(rules)
	}
	_, bidsAs, _ := strings.Cut(p.Name, "+")
	return cmp.Or(bot.Check(p.PlaysAs, rules), bot.Check(bidsAs, rules))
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
