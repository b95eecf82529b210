package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/tournament"
)

func verifyCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "verify",
		Short: "Replay every stored game and check every player and tournament, and name any that differs",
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
		return errors.Join(verdict(command, "games", checked, differing), verifyAny(command, "players", playersOf(games).VerifyAll),
			verifyAny(command, "tournaments", func(ctx context.Context, report func(error)) (int, int, error) {
				return tournament.VerifyAll(ctx, games.Store, report)
			}))
	})
}

// verifyAny says nothing of things that the database has none of.
func verifyAny(command *cobra.Command, things string, verifyAll func(context.Context, func(error)) (checked, differing int, err error)) error {
	checked, differing, err := verifyAll(command.Context(), func(err error) { fmt.Fprintln(command.OutOrStdout(), err) })
	if err != nil || checked == 0 {
		return stopped(command.Context(), err)
	}
	return verdict(command, things, checked, differing)
}

func verdict(command *cobra.Command, things string, checked, differing int) error {
	if differing > 0 {
		return fmt.Errorf("%d of %d %s differ", differing, checked, things)
	}
	fmt.Fprintf(command.OutOrStdout(), "%d %s verified\n", checked, things)
	return nil
}
