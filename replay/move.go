package replay

import (
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

// By is who made a move for its seat.
type By string

// Who can make a move.
const (
	ByPlayer By = "player"
	ByBot    By = "bot"
	ByClock  By = "clock"
)

// Move is one turn of one seat.
type Move struct {
	// The number of moves before this one.
	Seq    int           `json:"seq" example:"6"`
	Seat   int           `json:"seat" example:"1"`
	Action engine.Action `json:"action"`
	// Present only in a bid.
	Bid int `json:"bid,omitzero" minimum:"1" maximum:"3" validate:"optional"`
	// The cards played, sorted; empty unless the action is play.
	Cards []int `json:"cards" example:"8,10"`
	Play  *Play `json:"play" extensions:"x-nullable"`
	// Who made it; null for a move that is only possible or suggested.
	By *By        `json:"by" extensions:"x-nullable"`
	At *time.Time `json:"at" format:"date-time" extensions:"x-nullable"`
}

// Play is how a move's cards are read.
type Play struct {
	Kind engine.Kind `json:"kind"`
	// 1 singles, 2 pairs, 3 triples, 4 triples with pairs, 5 bombs, 6 triples with singles, 7 four with kickers, 8 shuttles.
	Type int `json:"type" minimum:"1" maximum:"8" example:"2"`
	// The lowest rank of the body: 0 for a 3, up to 14 for the big joker and the rocket.
	Rank int `json:"rank" minimum:"0" maximum:"14" example:"1"`
	// The number of consecutive ranks in the body.
	Chain int `json:"chain" example:"1"`
	// The number of cards, kickers included.
	Size int `json:"size" example:"2"`
	// The ranks in ascending order, from 3456789TJQKA2BR. A wild card is written as the rank that it stands for.
	Text string `json:"text" example:"44"`
	// A bomb's grade in a game with wild cards. Otherwise it is null, which a record leaves out.
	Grade engine.BombGrade `json:"grade" extensions:"x-nullable" validate:"optional"`
}

// Result is how a game ended.
type Result struct {
	Reason engine.Reason `json:"reason"`
	Winner *engine.Side  `json:"winner" extensions:"x-nullable"`
	// In seat order. They sum to 0.
	Scores []int `json:"scores" example:"3,3,-6"`
	// Whether the losers were shut out, even where that does not double.
	Spring bool `json:"spring"`
}

// MoveOf writes an engine's move, leaving By and At for the caller.
func MoveOf(seq int, move engine.Move) Move {
	return Move{
		Seq: seq, Seat: move.Seat, Action: move.Action, Bid: move.Bid,
		Cards: move.Cards.Indices(), Play: PlayOf(move.Play),
	}
}

// PlayOf writes an engine's play. A pass gives nil.
func PlayOf(play engine.Play) *Play {
	if play.IsPass() {
		return nil
	}
	return new(readingOf(play))
}

func readingOf(play engine.Play) Play {
	return Play{
		Kind: play.Kind(), Type: int(play.Type), Rank: int(play.Rank),
		Chain: int(play.Chain), Size: int(play.Size), Text: play.String(), Grade: play.Grade(),
	}
}

// Reading returns what a move with this play is to be read as, for [engine.Move.As]. It is
// 0 for nil, and in a game without wild cards, where the cards decide.
func (p *Play) Reading(rules engine.Rules) (engine.Counts, error) {
	if p == nil || !rules.Wild() {
		return 0, nil
	}
	named, err := engine.ParseCards(p.Text)
	if err != nil {
		return 0, err
	}
	return ranksOf(rules, named)
}

// ResultOf writes an engine's result. nil gives nil.
func ResultOf(result *engine.Result) *Result {
	if result == nil {
		return nil
	}
	written := &Result{Reason: result.Reason, Scores: result.Scores, Spring: result.Spring}
	if result.Winner != "" {
		written.Winner = &result.Winner
	}
	return written
}
