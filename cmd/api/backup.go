package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/store/admin"
)

func backupCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy a SQLite database, even one in use, to a new file",
		Long:  "Copy a SQLite database, even one in use, to a new file.\n\nTo restore it, start a server with --db FILE.",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("backup takes one argument: the new file")
			}
			games, err := admin.Backup(command.Context(), *db, args[0])
			if err == nil {
				fmt.Fprintf(command.OutOrStdout(), "%d games backed up to %s\n", games, args[0])
			}
			return err
		},
	}
}
