package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/store"
)

func verifyCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "verify",
		Short: "Replay every stored game and check every player, and name any that differs",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return verify(command, *db) },
	}
}

func verify(command *cobra.Command, db string) error {
	return withArchive(command, db, store.OpenExisting, func(games *archive.Archive) error {
		total, err := games.Store.Count(command.Context(), "")
		if err != nil {
			return err
		}
		bar := newProgress(command, "verifying", total)
		checked, differing, err := games.VerifyAll(command.Context(), bar.reportingTo(command.OutOrStdout(), ""))
		if bar.end(err) != nil {
			return err
		}
		return errors.Join(verdict(command, "games", checked, differing), verifyPlayers(command, games))
	})
}

func verifyPlayers(command *cobra.Command, games *archive.Archive) error {
	checked, differing, err := playersOf(games).VerifyAll(command.Context(), func(err error) { fmt.Fprintln(command.OutOrStdout(), err) })
	if err != nil || checked == 0 {
		return stopped(command.Context(), err)
	}
	return verdict(command, "players", checked, differing)
}

func verdict(command *cobra.Command, things string, checked, differing int) error {
	if differing > 0 {
		return fmt.Errorf("%d of %d %s differ", differing, checked, things)
	}
	fmt.Fprintf(command.OutOrStdout(), "%d %s verified\n", checked, things)
	return nil
}
