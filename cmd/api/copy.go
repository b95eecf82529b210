package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/store/admin"
)

func copyCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "copy URL",
		Short: "Copy a whole SQLite database into an empty PostgreSQL one, and verify it",
		Long: "Copy the SQLite database that --db names into the empty PostgreSQL one at a postgres:// URL, and verify it.\n\n" +
			"Live games and tokens are copied too. Stop the server first: its later moves would be left behind.",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("copy takes one argument: the postgres:// URL to copy to")
			}
			if err := copyRows(command, *db, args[0]); err != nil {
				return err
			}
			if err := verify(command, args[0]); err != nil {
				return fmt.Errorf("every row was copied as it stood, but replaying the games failed: %w", err)
			}
			return nil
		},
	}
}

func copyRows(command *cobra.Command, from, to string) error {
	var bar *progress
	var total int64
	err := admin.Copy(command.Context(), from, to, func(rows int64) func() {
		bar, total = new(newProgress(command, "copying and comparing", 2*rows)), rows
		return func() { bar.add(1) }
	})
	if bar != nil && bar.end(err) == nil {
		fmt.Fprintf(command.OutOrStdout(), "%d rows copied\n", total)
	}
	return err
}
