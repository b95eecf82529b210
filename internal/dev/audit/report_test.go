package audit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestFiguresOfKnownGames(t *testing.T) {
	// Each graph says 0.8 and then proves a win, but the landlord wins only half.
	graph := &wire.Review{Moves: []wire.ReviewedMove{
		{}, {LandlordWin: new(0.8)}, {LandlordWin: new(1.0), Exact: true}, {LandlordWin: new(0.0), Exact: true},
	}}
	deals := make([]findings, 100)
	for i := range deals {
		won := i%2 == 0
		deals[i] = findings{
			serious: advice{faults: 2, plays: 2, winsCharged: 0.4, winsGained: oneIf(!won)},
			bots:    []botFindings{{bids: advice{faults: 4, specific: 3, scoreCharged: 6, scoreGained: 8}}},
		}
		deals[i].addGraph(graph, won)
	}
	report := (&Audit{Series: arena.Series{Rules: engine.OneDeck()}, Bots: []string{"easy"}}).report(deals)

	assert.Equal(t, [3]int{100, 100, 200}, [3]int{report.JudgePoints, report.SolverPoints, report.Faults})
	assert.InDelta(t, 0.3, report.CalibrationError.Value, 1e-9)
	assert.InDelta(t, 0.8, report.Calibration[0].Predicted, 1e-9)
	assert.InDelta(t, 0.5, report.Calibration[0].Won, 1e-9)
	assert.InDelta(t, 0.2, report.Charged.Value, 1e-9)
	assert.InDelta(t, 0.25, report.Cost.Value, 1e-9)
	assert.InDelta(t, 0.5, report.SolverUpheld.Value, 1e-9)
	assert.InDelta(t, 0.4, report.SolverUpheld.Low, 0.021) // as for 100 coins
	assert.InDelta(t, 0.6, report.SolverUpheld.High, 0.021)
	assert.Nil(t, report.Accuracy[0].Mean)
	bids := report.Advice[0].Bids
	assert.Equal(t, []float64{0.75, 1.5, 2}, []float64{bids.Specific.Value, bids.ScoreCharged.Value, bids.ScoreGained.Value})
	assert.Nil(t, bids.WinsGained)
}
