package audit

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/doudizhu/doudizhu/internal/arena"
)

// WriteText writes the report as a table for people.
func (r *Report) WriteText(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(label string, decimals int, figure *arena.Estimate) {
		if figure == nil {
			fmt.Fprintf(table, "  %s\tnone\n", label)
			return
		}
		fmt.Fprintf(table, "  %s\t%.*f [%.*f, %.*f]\n", label, decimals, figure.Value, decimals, figure.Low, decimals, figure.High)
	}
	fmt.Fprintf(table, "%s, bidding %t, seed %q: %d deals\n", r.Rules, r.Bidding, r.Seed, r.Deals)
	fmt.Fprintf(table, "\nWin graphs of strong: %d points from the judge, %d from the solver\n", r.JudgePoints, r.SolverPoints)
	row("the judge's calibration error", 3, r.CalibrationError)
	row("the solver's winner went on to win", 3, r.SolverUpheld)
	fmt.Fprintf(table, "\nMistakes and blunders of easy: %d\n", r.Faults)
	row("win chance charged", 3, r.Charged)
	row("win chance lost when played on", 3, r.Cost)
	faults := func(kind, bot string, advice Advice) {
		if advice.Faults == 0 {
			return
		}
		fmt.Fprintf(table, "\nFaulty %s of %s: %d\n", kind, bot, advice.Faults)
		if advice.WinsCharged != nil {
			row("share with a specific reason", 3, advice.Specific)
			row("win chance charged", 3, advice.WinsCharged)
			row("win chance lost when played on", 3, advice.WinsGained)
		}
		row("score charged", 2, advice.ScoreCharged)
		row("score lost when played on", 2, advice.ScoreGained)
	}
	for _, advice := range r.Advice {
		faults("plays", advice.Bot, advice.Plays)
		faults("bids and doubles", advice.Bot, advice.Bids)
	}
	fmt.Fprint(table, "\nMean accuracy\n")
	for _, accuracy := range r.Accuracy {
		row(accuracy.Bot, 1, accuracy.Mean)
	}
	fmt.Fprint(table, "\nBrackets hold 95% intervals.\n")
	return table.Flush()
}
