package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/player"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// playerJob changes a player, and returns what to tell the operator.
type playerJob func(ctx context.Context, players *player.Service, found *models.Player, args []string) (string, error)

func playerCommand(db *string) *cobra.Command {
	command := &cobra.Command{
		Use:   "player",
		Short: "Reset an account's password, or rename, close or delete a player",
		Long:  "Change a player, also while a server runs. PLAYER is an account's name, or any player's id.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	add := func(use, short string, job playerJob) {
		command.AddCommand(&cobra.Command{
			Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
			RunE: func(command *cobra.Command, args []string) error { return changePlayer(command, *db, args, job) },
		})
	}
	add("reset-password PLAYER", "Print a new password for an account, end its tokens, and open it if it was closed",
		func(ctx context.Context, players *player.Service, found *models.Player, _ []string) (string, error) {
			return players.ResetPassword(ctx, found)
		})
	add("rename PLAYER NAME", "Change a player's name, in their games too",
		func(ctx context.Context, players *player.Service, found *models.Player, args []string) (string, error) {
			return "renamed " + found.ID, players.Rename(ctx, found, args[1])
		})
	add("close PLAYER", "End a player's tokens and refuse their password; the name stays taken",
		func(ctx context.Context, players *player.Service, found *models.Player, _ []string) (string, error) {
			return "closed " + found.ID, players.Close(ctx, found)
		})
	add("delete PLAYER", "Delete a player for good, and take their name off every game",
		func(ctx context.Context, players *player.Service, found *models.Player, _ []string) (string, error) {
			return "deleted " + found.ID, players.Delete(ctx, found)
		})
	return command
}

func changePlayer(command *cobra.Command, db string, args []string, job playerJob) error {
	ctx := command.Context()
	return stopped(ctx, withArchive(command, db, store.OpenExisting, func(games *archive.Archive) error {
		players := playersOf(games)
		found, err := players.Find(ctx, args[0])
		if err != nil {
			return fmt.Errorf("%q: %w", args[0], err)
		}
		outcome, err := job(ctx, players, found, args)
		if err == nil {
			fmt.Fprintln(command.OutOrStdout(), outcome)
		}
		return err
	}))
}

func playersOf(games *archive.Archive) *player.Service {
	return player.New(player.Config{Store: games.Store, Clock: games.Clock, Log: games.Log, Hashing: pool.New(1, 0)})
}
