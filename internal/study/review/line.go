package review

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/replay"
)

// longestLine is the most moves in a line.
const longestLine = 24

var strong = func() bot.Bot {
	strong, err := bot.New("strong")
	if err != nil {
		panic(err) // it is built in
	}
	return strong
}()

// lineFrom makes a legal move on a copy of the game, and has the strong bot go on at
// every seat until the phase or the deal ends. A longer line is cut at the end of a trick.
func lineFrom(game *engine.Game, first engine.Move) []replay.Move {
	game = game.Clone()
	start, shown := game.View(game.Turn()), longestLine
	var line []replay.Move
	for move := first; ; {
		made, err := game.Apply(move)
		if err != nil {
			panic(err) // bots make legal moves
		}
		line = append(line, replay.MoveOf(len(start.Moves)+len(line), made))
		view := game.View(game.Turn())
		if view.Phase != start.Phase || view.DealNumber != start.DealNumber {
			return line
		}
		if view.ToBeat.Play.IsPass() {
			shown = len(line)
		}
		if len(line) == longestLine {
			return line[:shown]
		}
		move = strong.Move(&view)
	}
}
