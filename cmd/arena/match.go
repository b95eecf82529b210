package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/store"
)

type matchFlags struct {
	match              arena.Match
	rules, options, db string
	json, progress     bool
}

// newRootCommand returns the command that runs a match.
func newRootCommand() *cobra.Command {
	var flags matchFlags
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
	set := command.Flags()
	set.StringVar(&flags.rules, "rules", engine.Games()[0].Name(), "the game: two-deck or one-deck")
	set.StringVar(&flags.options, "options", "{}", "house rules, as a JSON object")
	set.IntVar(&flags.match.Deals, "deals", 1000, fmt.Sprintf("how many deals, %d to %d", arena.MinDeals, arena.MaxDeals))
	set.StringVar(&flags.match.Seed, "seed", "1", "the text from which the deals are shuffled")
	set.BoolVar(&flags.match.Bidding, "bidding", false, "bid for the kitty, and play each deal twice for each seat")
	set.StringVar(&flags.db, "db", "", "keep the games in this database")
	set.BoolVar(&flags.json, "json", false, "write the result as JSON")
	set.BoolVar(&flags.progress, "progress", term.IsTerminal(int(os.Stderr.Fd())), "show a progress bar on stderr")
	command.AddCommand(newReviewCommand())
	command.AddCommand(newLoadCommand())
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

	bar := newProgressBar(command.ErrOrStderr(), f.match.Deals, "deals", f.progress)
	report, err := f.match.Run(ctx, func(games []arena.Game) error {
		if db != nil {
			if err := keepGames(ctx, db, games); err != nil {
				return err
			}
		}
		return bar.Add(1)
	})
	if err != nil {
		return errors.Join(err, bar.Clear())
	}
	if f.json {
		return writeJSON(command.OutOrStdout(), report)
	}
	return writeReport(command.OutOrStdout(), report)
}

// completeMatch checks all input, so that a mistake leaves no database behind.
func (f *matchFlags) completeMatch(players []string) (err error) {
	for i, text := range players {
		if f.match.Players[i], err = arena.ParsePlayer(text); err != nil {
			return err
		}
	}
	if f.match.Rules, err = parseRules(f.rules, f.options); err != nil {
		return err
	}
	return f.match.Check()
}

func parseRules(name, optionsJSON string) (engine.Rules, error) {
	var options engine.Options
	if text := strings.TrimSpace(strings.TrimPrefix(optionsJSON, "\uFEFF")); text != "" {
		if err := json.Unmarshal([]byte(text), &options, json.RejectUnknownMembers(true)); err != nil {
			return engine.Rules{}, fmt.Errorf(`--options must be house rules in JSON, such as {"bidding": "grab"}: %w`, err)
		}
	}
	return engine.NewRules(name, options)
}
