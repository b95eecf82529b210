package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/dev/audit"
)

type reviewFlags struct {
	audit          audit.Audit
	rules, options string
	json, progress bool
}

func newReviewCommand() *cobra.Command {
	var flags reviewFlags
	command := &cobra.Command{
		Use:   "review",
		Short: "Measure whether reviews are right",
		Long: "Measure whether reviews are right.\n\n" +
			"Each bot plays every deal with all seats to itself, and each game is reviewed. The report holds the\n" +
			"win graph against the results, easy's mistakes against playing on, and each bot's accuracy.",
		Example: "  arena review --rules one-deck --deals 500\n  arena review --bots strong --deals 3000",
		Args:    cobra.NoArgs,
		RunE:    flags.run,
	}
	set := command.Flags()
	set.StringVar(&flags.rules, "rules", engine.Games()[0].Name(), "the game: two-deck or one-deck")
	set.StringVar(&flags.options, "options", "{}", "house rules, as a JSON object")
	set.StringSliceVar(&flags.audit.Bots, "bots", bot.Names(), "whose games to review")
	set.IntVar(&flags.audit.Deals, "deals", 300, fmt.Sprintf("how many deals, %d to %d", arena.MinDeals, arena.MaxDeals))
	set.StringVar(&flags.audit.Seed, "seed", "1", "the text from which the deals are shuffled")
	set.BoolVar(&flags.audit.Bidding, "bidding", false, "bid for the kitty, where otherwise any seat gets it")
	set.BoolVar(&flags.json, "json", false, "write the result as JSON")
	set.BoolVar(&flags.progress, "progress", term.IsTerminal(int(os.Stderr.Fd())), "show a progress bar on stderr")
	return command
}

func (f *reviewFlags) run(command *cobra.Command, _ []string) (err error) {
	if f.audit.Rules, err = parseRules(f.rules, f.options); err != nil {
		return err
	}
	if err := f.audit.Check(); err != nil {
		return err
	}
	bar := newProgressBar(command.ErrOrStderr(), f.audit.Deals, "deals", f.progress)
	report, err := f.audit.Run(command.Context(), func() error { return bar.Add(1) })
	if err != nil {
		return errors.Join(err, bar.Clear())
	}
	if f.json {
		return writeJSON(command.OutOrStdout(), report)
	}
	return writeAudit(command.OutOrStdout(), report)
}

func writeAudit(out io.Writer, report *audit.Report) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(label string, decimals int, figure *arena.Estimate) {
		if figure == nil {
			fmt.Fprintf(table, "  %s\tnone\n", label)
			return
		}
		fmt.Fprintf(table, "  %s\t%.*f [%.*f, %.*f]\n", label, decimals, figure.Value, decimals, figure.Low, decimals, figure.High)
	}
	fmt.Fprintf(table, "%s, bidding %t, seed %q: %d deals\n", report.Rules, report.Bidding, report.Seed, report.Deals)
	fmt.Fprintf(table, "\nWin graphs of strong: %d points from the judge, %d from the solver\n", report.JudgePoints, report.SolverPoints)
	row("the judge's calibration error", 3, report.CalibrationError)
	row("the solver's winner went on to win", 3, report.SolverUpheld)
	fmt.Fprintf(table, "\nMistakes and blunders of easy: %d\n", report.Faults)
	row("win chance charged", 3, report.Charged)
	row("win chance lost when played on", 3, report.Cost)
	fmt.Fprint(table, "\nMean accuracy\n")
	for _, accuracy := range report.Accuracy {
		row(accuracy.Bot, 1, accuracy.Mean)
	}
	fmt.Fprint(table, "\nBrackets hold 95% intervals.\n")
	return table.Flush()
}
