package puzzle

import (
	"context"
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// Attempt judges a player's moves. If that ends their first attempt at the puzzle, it is rated before they can learn how it ended.
func (s *Service) Attempt(ctx context.Context, player *models.Player, id string, given *wire.NewAttempt) (*wire.Attempt, error) {
	if err := given.Check(); err != nil {
		return nil, err
	}
	row, err := s.load(ctx, id)
	if err != nil {
		return nil, err
	}
	start, err := endingOf(row)
	if err != nil {
		return nil, err
	}
	var answer *wire.Attempt
	err = s.Analysis.Offer(ctx, func() (err error) {
		answer, err = judge(ctx, start, given)
		return err
	})
	if err != nil || player == nil {
		return answer, err
	}
	if answer.State != wire.AttemptPlaying {
		answer.Rated, err = s.Store.RateAttempt(ctx, models.PuzzleAttempt{
			PlayerID: player.ID, PuzzleID: id, Solved: answer.State == wire.AttemptSolved, TriedAt: s.Clock.Now().UnixMicro(),
		})
		if err != nil {
			return nil, err
		}
	}
	own, first, err := s.Store.PuzzleStanding(ctx, player.ID, id)
	answer.FirstAttempt, answer.PlayerRating = wire.FirstAttemptOf(first), new(wire.PuzzleRatingOf(own, s.Clock.Now()))
	return answer, err
}

// table is an ending that is being played.
type table struct {
	ending
	moves []replay.Move
}

// judge stops at a move that loses, and does not try later ones. Refusing one of those would tell of the loss with nothing rated.
func judge(ctx context.Context, start *ending, given *wire.NewAttempt) (*wire.Attempt, error) {
	s, t := newSearch(ctx, solver.DefaultBudget), &table{ending: *start, moves: []replay.Move{}}
	answer, winning := &wire.Attempt{State: wire.AttemptPlaying, Replies: []replay.Move{}}, *t
	for i := 0; i < len(given.Moves) && answer.WrongMove == nil && s.err == nil; i++ {
		move, err := t.read(&given.Moves[i])
		if err != nil {
			return nil, phrase.Of(err).InField(fmt.Sprint("moves.", i))
		}
		t.make(move)
		made := len(t.moves)
		for t.Turn != player && !isOver(&t.Position) && s.err == nil {
			t.play(s.best(&t.Position))
		}
		if answer.Replies = t.moves[made:]; s.wins(&t.Position) {
			winning = *t
		} else {
			answer.WrongMove = new(i)
		}
	}
	switch {
	case isOver(&winning.Position):
		answer.State = wire.AttemptSolved
	case answer.WrongMove != nil || given.ShowSolution:
		answer.State = wire.AttemptFailed
	}
	if given.ShowSolution {
		winning.moves = append([]replay.Move{}, winning.moves...) // the replies share its array
		for _, made := range s.line(&winning.Position) {
			winning.play(made.play)
		}
		answer.Solution = winning.moves
	}
	return answer, s.err
}

// read returns the player's move, if it is legal.
func (t *table) read(given *wire.NewMove) (move engine.Move, err error) {
	switch {
	case isOver(&t.Position):
		return move, problem.New(problem.GameOver, "puzzle_over")
	case given.Action == engine.ActionPass && t.ToBeat.IsPass():
		return move, phrase.Refuse(engine.ErrMustLead, "must_lead")
	case given.Action == engine.ActionPass:
		return engine.Move{Seat: player, Action: engine.ActionPass}, nil
	}
	move = engine.Move{Seat: player, Action: engine.ActionPlay}
	if move.Cards, err = t.Rules.FromHand(t.cards[player], given.Cards.Selection); err != nil {
		return move, err
	}
	if move.Play, err = t.Rules.Classify(t.Rules.Count(move.Cards)); err != nil {
		return move, err
	}
	return move, move.Play.CheckBeats(t.ToBeat)
}

func (t *table) play(play engine.Play) {
	t.make((&engine.View{Rules: t.Rules, Seat: t.Turn, Hand: t.cards[t.Turn]}).MoveFor(play))
}

func (t *table) make(move engine.Move) {
	t.cards[move.Seat], t.moves = t.cards[move.Seat].Without(move.Cards), append(t.moves, replay.MoveOf(len(t.moves), move))
	t.Do(move.Play)
}
