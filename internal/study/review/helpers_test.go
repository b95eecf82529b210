package review

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// played is a game with its review.
type played struct {
	setup  engine.Setup
	moves  []engine.Move
	review *wire.Review
}

// after returns the game after n moves.
func (p *played) after(t testing.TB, n int) *engine.Game {
	game, err := engine.NewGame(p.setup)
	require.NoError(t, err)
	for _, move := range p.moves[:n] {
		_, err := game.Apply(move)
		require.NoError(t, err)
	}
	return game
}

// slight is enough for what must hold of any review.
var slight = effort{fewDeals: 6, manyDeals: 8}

func reviewed(t testing.TB, setup engine.Setup, moves []engine.Move) *played {
	return reviewedWith(t, slight, setup, moves)
}

func reviewedWith(t testing.TB, e effort, setup engine.Setup, moves []engine.Move) *played {
	review, err := e.ofMoves(context.Background(), setup, moves, func() {})
	require.NoError(t, err)
	return &played{setup, moves, review}
}

// movesOf plays a game out with one bot in every seat.
func movesOf(t testing.TB, setup engine.Setup, name string) []engine.Move {
	player, err := bot.New(name)
	require.NoError(t, err)
	game := (&played{setup: setup}).after(t, 0)
	for game.Phase() != engine.PhaseFinished {
		_, err := game.Apply(player.Move(new(game.View(game.Turn()))))
		require.NoError(t, err)
	}
	return game.Moves()
}

var corpus struct {
	sync.Once
	games []*played
}

// randomGames returns games of random moves under random house rules. One in four
// is abandoned somewhere.
func randomGames(t testing.TB) []*played {
	corpus.Do(func() {
		setups := rapid.Custom(enginetest.Setup).Filter(func(setup engine.Setup) bool { return checkRules(setup.Rules) == nil })
		for i := range 40 {
			setup, random := setups.Example(i), rand.New(rand.NewPCG(uint64(i), 0))
			game := (&played{setup: setup}).after(t, 0)
			for game.Phase() != engine.PhaseFinished {
				enginetest.Step(t, game, random)
			}
			moves := game.Moves()
			if i%4 == 0 {
				moves = moves[:random.IntN(len(moves))]
			}
			corpus.games = append(corpus.games, reviewed(t, setup, moves))
		}
	})
	require.Len(t, corpus.games, 40)
	return corpus.games
}

func selection(t testing.TB, text string) engine.Selection {
	cards, err := engine.ParseCards(text)
	require.NoError(t, err)
	return cards
}

// typed reviews a one-deck game in which seat 0 is the landlord. The deal is three
// hands and the kitty, and "-" is a pass.
func typed(t testing.TB, dealt, plays string) *played { return typedAt(t, 1, dealt, plays) }

func typedAt(t testing.TB, bid int, dealt, plays string) *played {
	return typedUnder(t, engine.Options{}, bid, dealt, plays)
}

// typedUnder also takes "show".
func typedUnder(t testing.TB, options engine.Options, bid int, dealt, plays string) *played {
	rules, err := engine.OneDeck().With(options)
	require.NoError(t, err)
	var parts []engine.Selection
	for part := range strings.FieldsSeq(dealt) {
		parts = append(parts, selection(t, part))
	}
	sets, err := rules.SplitPack(parts...)
	require.NoError(t, err)
	setup := engine.Setup{Rules: rules, Deal: &engine.Deal{Hands: sets[:3], Kitty: sets[3], Bid: bid}}
	game := (&played{setup: setup}).after(t, 0)
	for text := range strings.FieldsSeq(plays) {
		move := engine.Move{Seat: game.Turn(), Action: engine.ActionPass}
		if text == "show" {
			move.Action = engine.ActionShow
		} else if text != "-" {
			move.Action = engine.ActionPlay
			move.Cards, err = rules.FromHand(game.Hand(move.Seat), selection(t, text))
			require.NoError(t, err)
		}
		_, err = game.Apply(move)
		require.NoError(t, err)
	}
	return reviewedWith(t, full, setup, game.Moves())
}

func engineMove(t testing.TB, rules engine.Rules, move *replay.Move) engine.Move {
	cards, err := rules.FromPack(engine.Indices(move.Cards...))
	require.NoError(t, err)
	reading, err := move.Play.Reading(rules)
	require.NoError(t, err)
	return engine.Move{Seat: move.Seat, Action: move.Action, Bid: move.Bid, Cards: cards, As: reading}
}

// moveOf returns the play of some cards, or a pass for "".
func moveOf(t testing.TB, rules engine.Rules, text string) engine.Move {
	cards, err := rules.FromPack(selection(t, text))
	require.NoError(t, err)
	if cards.Empty() {
		return engine.Move{Action: engine.ActionPass}
	}
	play, _ := rules.Classify(rules.Count(cards))
	return engine.Move{Action: engine.ActionPlay, Cards: cards, Play: play}
}
