// Package bot holds the computer players. Each decides from one seat's
// [engine.View], so none can see another's cards.
package bot

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Bot chooses moves. It is safe for concurrent use, and gives the same move
// whenever it is shown the same view.
type Bot interface {
	// Move returns a legal move, in any phase. Call it only when view.MyTurn().
	Move(view *engine.View) engine.Move
}

// registry lists the bots, weakest first.
var registry = []struct {
	name         string
	bot          Bot
	needsNetwork bool
}{
	{"random", random{}, false},
	{"easy", easy{}, false},
	{"strong", strong{}, true},
	{"expert", expert{}, true},
}

// New returns the named bot. Letter case and outer spaces are ignored.
func New(name string) (Bot, error) {
	for _, entry := range registry {
		if strings.EqualFold(strings.TrimSpace(name), entry.name) {
			return entry.bot, nil
		}
	}
	return nil, phrase.Refuse(engine.ErrBadSetup, "unknown_bot", "given", name, "allowed", Names())
}

// Check refuses a bot that cannot play under the rules. The name must be one of [Names].
func Check(name string, rules engine.Rules) error {
	for _, entry := range registry {
		if entry.needsNetwork && strings.EqualFold(strings.TrimSpace(name), entry.name) {
			return tuning.CheckNetworks(rules, entry.name)
		}
	}
	return nil
}

// NamesFor returns the names of the bots that can play under the rules, weakest first.
func NamesFor(rules engine.Rules) []string {
	return slices.DeleteFunc(Names(), func(name string) bool { return Check(name, rules) != nil })
}

// Nearest returns the named bot if it can play under the rules, and else the strongest that can.
func Nearest(name string, rules engine.Rules) string {
	if Check(name, rules) == nil {
		return name
	}
	able := NamesFor(rules)
	return able[len(able)-1]
}

// Names returns the names of the bots, weakest first.
func Names() []string {
	names := make([]string, len(registry))
	for i, entry := range registry {
		names[i] = entry.name
	}
	return names
}

// randFor returns a generator seeded from the view alone, so that a bot needs
// no state and a game can be repeated.
func randFor(view *engine.View) *rand.Rand {
	const fnvPrime = 0x100000001b3
	hand, history := uint64(view.Seat), uint64(len(view.Moves))
	for card := range view.Hand.All() {
		hand = (hand ^ uint64(card+1)) * fnvPrime
	}
	for i := range view.Moves {
		move := &view.Moves[i]
		history = (history ^ uint64(move.Play.Counts) ^ uint64(move.Bid)<<60) * fnvPrime
		history ^= history >> 32
	}
	return rand.New(rand.NewPCG(hand, history))
}
