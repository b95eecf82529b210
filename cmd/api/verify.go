package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/store"
)

func verifyCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "verify",
		Short: "Replay every stored game, and name any that differs",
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
		if differing > 0 {
			return fmt.Errorf("%d of %d games differ", differing, checked)
		}
		fmt.Fprintf(command.OutOrStdout(), "%d games verified\n", checked)
		return nil
	})
}
