package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/store"
)

type matchFlags struct {
	*seriesFlags
	match arena.Match
	db    string
}

// newRootCommand returns the command that runs a match.
func newRootCommand() *cobra.Command {
	flags := matchFlags{match: arena.Match{Series: arena.Series{Deals: 1000}}}
	command := &cobra.Command{
		Use:   "arena PLAYER PLAYER",
		Short: "Play two bots against each other on duplicate deals",
		Long: "Play two bots against each other on duplicate deals.\n\n" +
			"A PLAYER is a bot (" + strings.Join(bot.Names(), ", ") + "), or PLAY+BIDDER to play as one bot\n" +
			"and bid as another. The bidder \"three\" always bids 3.",
		Example: "  arena easy random --rules one-deck\n  arena easy easy+three --bidding --options '{\"doubling\": true}'",
		Args: func(_ *cobra.Command, players []string) error {
			if len(players) != 2 {
				return fmt.Errorf("a match needs 2 players, not %d; try: arena easy random", len(players))
			}
			return nil
		},
		RunE:              flags.run,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	flags.seriesFlags = addSeriesFlags(command, &flags.match.Series, "bid for the kitty, and play each deal twice for each seat")
	command.Flags().StringVar(&flags.db, "db", "", "keep the games in this database")
	command.AddCommand(newReviewCommand(), newLoadCommand())
	return command
}

func (f *matchFlags) run(command *cobra.Command, players []string) (err error) {
	if err := f.completeMatch(players); err != nil {
		return err
	}
	ctx := command.Context()
	var db *store.Store
	if f.db != "" {
		if db, err = store.Open(ctx, f.db); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, db.Close()) }()
	}
	return f.show(command, func(dealDone func() error) (report, error) {
		return f.match.Run(ctx, func(games []arena.Game) error {
			if db != nil {
				if err := arena.Keep(ctx, db, games); err != nil {
					return err
				}
			}
			return dealDone()
		})
	})
}

// completeMatch checks all input, so that a mistake leaves no database behind.
func (f *matchFlags) completeMatch(players []string) (err error) {
	for i, text := range players {
		if f.match.Players[i], err = arena.ParsePlayer(text); err != nil {
			return err
		}
	}
	if err := f.parseRules(); err != nil {
		return err
	}
	return f.match.Check()
}
