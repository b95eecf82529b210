package main

import (
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/cmd/internal/arenacmd"
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/load"
)

type loadFlags struct {
	config load.Config
	rules  string
	json   bool
}

func newLoadCommand() *cobra.Command {
	var flags loadFlags
	command := &cobra.Command{
		Use:   "load [PART...]",
		Short: "Measure a server under load",
		Long: "Measure a server under load.\n\n" +
			"It starts servers on loopback, plays real games against them over HTTP, and gives each figure beside\n" +
			"a baseline from the same run. The parts are " + strings.Join(load.Parts(), ", ") + ".\n" +
			"With none named it runs them all, and servers only if --postgres is given.",
		Example: "  arena load moves --duration 5s\n  arena load servers --postgres postgres://localhost/postgres",
		Args:    cobra.ArbitraryArgs,
		RunE:    flags.run,
	}
	set, config := command.Flags(), &flags.config
	set.StringVar(&config.Server, "server", "", "the api binary; left out, it is built from the checkout")
	set.StringVar(&config.Postgres, "postgres", "", "a postgres:// URL whose user may create databases")
	set.StringVar(&flags.rules, "rules", engine.Games()[0].Name(), "the game: two-deck or one-deck")
	set.IntVar(&config.Connections, "connections", 64, "how many clients move at once")
	set.DurationVar(&config.Duration, "duration", 10*time.Second, "how long each rate and each baseline is timed")
	set.IntVar(&config.LiveGames, "live-games", 10_000, "memory: how many games are under way")
	set.IntVar(&config.Streams, "streams", 5_000, "memory: how many of them have an open stream")
	set.DurationVar(&config.Idle, "idle", 90*time.Second, "memory: the longest wait for it to fall")
	set.IntVar(&config.StoredGames, "stored-games", 100_000, "size: the games in the large database")
	set.IntVar(&config.Boards, "boards", 50, "duel: how many boards are played, 56 games each")
	set.BoolVar(&flags.json, "json", false, "write the result as JSON")
	command.AddCommand(&cobra.Command{
		Use: "echo", Short: "Serve the baseline of the moves part", Hidden: true, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return load.ServeEcho(command.Context(), command.ErrOrStderr())
		},
	})
	return command
}

func (f *loadFlags) run(command *cobra.Command, parts []string) (err error) {
	if f.config.Rules, err = engine.NewRules(f.rules, engine.Options{}); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	f.config.Echo = []string{self, "load", "echo"}
	var sections []load.Section
	err = load.Run(command.Context(), f.config, parts, func(section load.Section) error {
		if f.json {
			sections = append(sections, section)
			return nil
		}
		return section.WriteText(command.OutOrStdout())
	})
	if err != nil || !f.json {
		return err
	}
	return arenacmd.WriteJSON(command.OutOrStdout(), sections)
}
