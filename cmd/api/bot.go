package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/cmd/internal/arenacmd"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/internal/arena/remote"
	"github.com/doudizhu/doudizhu/internal/wire"
)

type botFlags struct {
	remote.Config
	game, pool, tournament string
	games, protocol        int
	botsAfter              time.Duration
}

func botCommand() *cobra.Command {
	var flags botFlags
	command := &cobra.Command{
		Use:   "bot (--game ID | --pool NAME | --tournament ID) -- PROGRAM [ARGUMENT...]",
		Short: "Seat a Botzone program at a server",
		Long: "Seat a Botzone program at a server. The program runs on this machine.\n\n" +
			"Each game's score goes to standard output. If the server goes away, it waits and then plays on.",
		Example: "  api bot --game mzxw6ytboi2dgnbvgy3q -- ./mybot\n" +
			"  DOUDIZHU_TOKEN=ddz_… api bot --pool one-deck --games 100 -- python3 mybot.py",
		RunE: flags.run,
	}
	set := command.Flags()
	set.SetInterspersed(false) // the program's flags are its own
	set.StringVar(&flags.URL, "url", "http://127.0.0.1:8080", "the server")
	set.StringVar(&flags.game, "game", "", "play this game, in the token's seat or else an open one")
	set.StringVar(&flags.pool, "pool", "", "seek games in this pool")
	set.StringVar(&flags.tournament, "tournament", "", "join this tournament, unless the token has, and play all its games")
	set.StringVar(&flags.Token, "token", "", "a player's, a seat's or an entrant's token; prefer DOUDIZHU_TOKEN")
	set.StringVar(&flags.Name, "name", "", "its name, if there is no token")
	set.StringVar(&flags.Key, "key", "", "the operator's key, for a server that needs it for seeks; prefer DOUDIZHU_KEY")
	set.IntVar(&flags.games, "games", 1, "how many games to play in a pool; 0 for no end")
	set.DurationVar(&flags.botsAfter, "bots-after", 0, "in a pool, let built-in bots fill the table after this long (default never)")
	set.IntVar(&flags.protocol, "botzone-game", 0, "1 or 2, if the program knows only that game")
	set.DurationVar(&flags.RetryFor, "retry-for", 10*time.Minute, "how long to keep trying a server that does not answer")
	arenacmd.AddTimeLimitFlag(set, &flags.TimeLimit)
	return command
}

func (f *botFlags) run(command *cobra.Command, words []string) (err error) {
	if err := f.check(command, words); err != nil {
		return err
	}
	if f.Program, err = outside.NewProgram(outside.Protocol(f.protocol), words); err != nil {
		return err
	}
	f.Results, f.Notes = command.OutOrStdout(), command.ErrOrStderr()
	client, err := remote.New(f.Config)
	if err != nil {
		return err
	}
	ctx, stop := arenacmd.UntilHangUp(command.Context())
	defer stop()
	return stopped(ctx, f.play(ctx, client, command.Flags().Changed("bots-after")))
}

func (f *botFlags) check(command *cobra.Command, words []string) error {
	places := 0
	for _, place := range []string{f.game, f.pool, f.tournament} {
		places += min(len(place), 1)
	}
	switch {
	case places != 1:
		return errors.New("give one of --game, --pool and --tournament")
	case len(words) == 0:
		return errors.New("name the program after --, as in: api bot --pool one-deck -- ./mybot")
	case f.pool == "" && (command.Flags().Changed("games") || command.Flags().Changed("bots-after")):
		return errors.New("--games and --bots-after need --pool")
	case f.games < 0:
		return fmt.Errorf("--games must be 0 or more, not %d", f.games)
	case f.protocol < 0 || f.protocol > int(outside.Game2):
		return fmt.Errorf("--botzone-game must be 1 or 2, not %d", f.protocol)
	case f.RetryFor < 0:
		return fmt.Errorf("--retry-for must be 0 or more, not %v", f.RetryFor)
	}
	return outside.CheckTimeLimit(f.TimeLimit)
}

func (f *botFlags) play(ctx context.Context, client *remote.Client, withBots bool) error {
	switch {
	case f.game != "":
		return client.PlayGame(ctx, f.game)
	case f.tournament != "":
		return client.PlayTournament(ctx, f.tournament)
	}
	seek := wire.NewSeek{Pool: f.pool}
	if withBots {
		seek.BotsAfter = new(f.botsAfter.Seconds())
	}
	return client.PlayPool(ctx, seek, f.games)
}
