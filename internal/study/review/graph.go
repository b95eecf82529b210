package review

import (
	"context"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// solverBudget is how many positions the solver may search for one point.
const solverBudget = 20_000

// openPlay is the card play with all cards open. It is empty without a landlord.
type openPlay struct {
	// settledAt is how many moves it took to find the landlord.
	settledAt int
	// turns[i] is the mover's view of positions[i], from which a play was made.
	positions []nn.State
	turns     []*engine.View
}

// point is the landlord's chance in one position.
type point struct {
	win   float64
	exact bool
}

func (o *openPlay) beginOnceLandlord(game *engine.Game) {
	if len(o.positions) == 0 && game.View(engine.NoSeat).Landlord != engine.NoSeat {
		o.settledAt, o.positions = len(game.Moves()), []nn.State{nn.StateOf(game)}
	}
}

func (o *openPlay) latest() nn.State { return o.positions[len(o.positions)-1] }

func (o *openPlay) add(view *engine.View, play engine.Play) {
	o.positions, o.turns = append(o.positions, o.latest().After(play)), append(o.turns, view)
}

// chart fills in all that a review says with the cards open.
func (o *openPlay) chart(ctx context.Context, review *wire.Review) error {
	if len(o.positions) == 0 {
		return nil
	}
	values := nn.Judge(o.positions...)
	points := make([]point, len(values))
	for i, value := range values {
		points[i].win = rounded(value.Win)
	}
	firstPlay := len(review.Moves) - len(o.turns)
	if err := o.prove(ctx, points, review.Moves[firstPlay:]); err != nil {
		return err
	}

	opening := o.positions[0].Cards()
	review.Landlord, review.OpeningWin, review.OpeningExact = &opening.Landlord, &points[0].win, points[0].exact
	// The last bid and the doubles leave the cards as they are.
	for seq := max(o.settledAt-1, 0); seq < len(review.Moves); seq++ {
		after := points[max(seq+1-firstPlay, 0)]
		review.Moves[seq].LandlordWin, review.Moves[seq].Exact = &after.win, after.exact
	}
	if end := o.latest(); end.Over() {
		if turn := lastTurnAround(points); turn >= 0 {
			review.TurningPoint = new(firstPlay + turn)
		}
	}
	// Luck is the judge's even where the opening is proven, since the average is.
	average := nn.Value{Win: tuning.For(opening.Rules).AverageLandlordWin}
	for seat := range review.Seats {
		review.Seats[seat].Luck = new(rounded(values[0].WinFor(seat, opening.Landlord) - average.WinFor(seat, opening.Landlord)))
	}
	return nil
}

// prove makes the points exact from the end backwards, as far as the solver gets,
// and marks the plays that let a win go.
func (o *openPlay) prove(ctx context.Context, points []point, plays []wire.ReviewedMove) error {
	landlordWins := false
	for i := len(o.positions) - 1; i >= 0; i-- {
		cards, played := o.positions[i].Cards(), i < len(o.turns)
		landlordMoves := cards.Turn == cards.Landlord
		switch {
		case o.positions[i].Over():
			landlordWins = landlordMoves
		case played && (landlordWins == landlordMoves || plays[i].Grade == wire.Forced):
			// The play that was made won, or there was no other: nothing to search.
		default:
			verdict, err := solver.Decide(ctx, solver.FromPosition(cards), solverBudget)
			if !verdict.Solved {
				return err
			}
			landlordWins = verdict.Wins == landlordMoves
			if played && verdict.Wins {
				plays[i].MissedWin = new(replay.MoveOf(plays[i].Seq, o.turns[i].MoveFor(verdict.Move)))
			}
		}
		points[i] = point{exact: true}
		if landlordWins {
			points[i].win = 1
		}
	}
	return nil
}

// lastTurnAround returns the last point at which the winners were not ahead, or −1.
func lastTurnAround(points []point) int {
	result := points[len(points)-1].win
	i := len(points) - 1
	for i >= 0 && (points[i].win-0.5)*(result-0.5) > 0 {
		i--
	}
	return i
}
