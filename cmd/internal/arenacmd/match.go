// Package arenacmd holds the command and the flags that cmd/api and cmd/arena share.
package arenacmd

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/store"
)

type matchFlags struct {
	*SeriesFlags
	plan arena.RoundRobin
	db   string
}

// Match returns the command that plays matches. Its examples call it as typed.
func Match(typed string) *cobra.Command {
	flags := matchFlags{plan: arena.RoundRobin{Series: arena.Series{Deals: 1000}}}
	command := &cobra.Command{
		Use:   "arena PLAYER PLAYER...",
		Short: "Play bots against each other on duplicate deals",
		Long: "Play bots against each other on duplicate deals. More than two play a round robin.\n\n" +
			"A PLAYER is a bot (" + strings.Join(bot.Names(), ", ") + "), or PLAY+BIDDER to play as one bot\n" +
			"and bid as another. The bidder \"three\" always bids 3.\n\n" +
			"[NAME=]botzone:COMMAND is a Botzone program. It plays Botzone's game 1, or with --bidding its game 2,\n" +
			"under that game's rules unless --rules or --preset is given. botzone-1: and botzone-2: choose the game.",
		Example: "  " + typed + " easy random --rules one-deck\n" +
			"  " + typed + " easy easy+three --bidding --options '{\"doubling\": true}'\n" +
			"  " + typed + " 'botzone:./mybot' 'ann=botzone:python3 ann.py' strong --deals 200",
		Args: func(_ *cobra.Command, players []string) error {
			if len(players) < 2 {
				return fmt.Errorf("a match needs 2 players or more, not %d; try: %s easy random", len(players), typed)
			}
			return nil
		},
		RunE: flags.run,
	}
	flags.SeriesFlags = AddSeriesFlags(command, &flags.plan.Series, "bid for the kitty, and play each deal twice for each seat")
	command.Flags().StringVar(&flags.db, "db", "", "keep the games in this database")
	AddTimeLimitFlag(command.Flags(), &flags.plan.TimeLimit)
	return command
}

func (f *matchFlags) run(command *cobra.Command, players []string) (err error) {
	if err := f.completePlan(players, command.ErrOrStderr()); err != nil {
		return err
	}
	ctx, stop := UntilHangUp(command.Context())
	defer stop()
	var db *store.Store
	if f.db != "" {
		if db, err = store.Open(ctx, f.db); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, db.Close()) }()
	}
	warn := firstFaults(command.ErrOrStderr())
	return f.Show(command, f.plan.Deals*f.plan.Matches(), func(dealDone func() error) (Report, error) {
		played := func(games []arena.Game) error {
			warn(games)
			if db != nil {
				if err := arena.Keep(ctx, db, games); err != nil {
					return err
				}
			}
			return dealDone()
		}
		if len(players) > 2 {
			return f.plan.Run(ctx, played)
		}
		match := arena.Match{Series: f.plan.Series, Players: [2]arena.Player(f.plan.Players), TimeLimit: f.plan.TimeLimit}
		return match.Run(ctx, played)
	})
}

// completePlan checks all input, so that a mistake leaves no database behind.
func (f *matchFlags) completePlan(players []string, notes io.Writer) error {
	var game outside.Protocol // the later of the games that the programs play
	for _, text := range players {
		player, err := arena.ParsePlayer(text)
		switch {
		case err != nil:
			return err
		case player.Program == nil:
		case player.Program.Protocol == outside.EitherGame && f.plan.Bidding:
			game = outside.Game2
		default:
			game = max(game, outside.Game1, player.Program.Protocol)
		}
		f.plan.Players = append(f.plan.Players, player)
	}
	if err := f.ReadRules(game.Preset()); err != nil {
		return err
	}
	if err := outside.CheckTimeLimit(f.plan.TimeLimit); err != nil {
		return err
	}
	if err := f.plan.Check(); err != nil {
		return err
	}
	if game.Preset() != "" && f.plan.Rules == engine.OneDeck() {
		fmt.Fprintf(notes, "note: some plays differ between these rules and Botzone's, which are --preset %s\n", game.Preset())
	}
	return nil
}

// firstFaults tells of each player's first fault at once, since a match of time-outs takes hours.
func firstFaults(out io.Writer) func([]arena.Game) {
	var mu sync.Mutex
	told := map[string]bool{}
	return func(games []arena.Game) {
		mu.Lock()
		defer mu.Unlock()
		for _, game := range games {
			for _, fault := range game.Faults {
				if name := game.Seats[fault.Seat].Name; !told[name] {
					told[name] = true
					fmt.Fprintf(out, "%s: %s: %s\n", name, fault.Kind.Words(), fault.Detail)
				}
			}
		}
	}
}
