package main

import (
	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/cmd/internal/arenacmd"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/dev/audit"
)

func newReviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review",
		Short: "Measure whether reviews are right",
		Long: "Measure whether reviews are right.\n\n" +
			"Each bot plays every deal with all seats to itself, and each game is reviewed. The report holds the\n" +
			"win graph against the results, each bot's faults against playing on, and each bot's accuracy.",
		Example: "  arena review --rules one-deck --deals 100\n  arena review --only-bids --bots easy --deals 1000",
		Args:    cobra.NoArgs,
	}
	plan := audit.Audit{Series: arena.Series{Deals: 300}}
	flags := arenacmd.AddSeriesFlags(command, &plan.Series, "bid for the kitty, where otherwise any seat gets it")
	command.Flags().StringSliceVar(&plan.Bots, "bots", bot.Names(), "whose games to review")
	command.Flags().BoolVar(&plan.OnlyBids, "only-bids", false, "review only the bidding and the doubling, which is far quicker")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := flags.ReadRules(""); err != nil {
			return err
		}
		if err := plan.Check(); err != nil {
			return err
		}
		return flags.Show(command, plan.Deals, func(dealDone func() error) (arenacmd.Report, error) {
			return plan.Run(command.Context(), dealDone)
		})
	}
	return command
}
