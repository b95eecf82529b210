package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/store"
)

func verifyCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "verify",
		Short: "Replay every stored game, and name any that differs",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			games, err := store.OpenExisting(command.Context(), *db)
			if err != nil {
				return err
			}
			return errors.Join(verifyAll(command, games), games.Close())
		},
	}
}

func verifyAll(command *cobra.Command, games *store.Store) error {
	ctx := command.Context()
	total, err := games.Count(ctx, "")
	if err != nil {
		return err
	}
	progress := newProgress(command, "verifying", total)
	var checked, differing int
	for id, err := range games.IDs(ctx, "") {
		if err != nil {
			return err
		}
		rows, err := games.Load(ctx, id)
		if err == nil {
			err = rows.Verify()
		}
		if err == nil {
			err = games.VerifyTally(ctx, rows)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, store.ErrNotFound): // deleted meanwhile
			continue
		case err != nil:
			differing++
			progress.interrupt()
			fmt.Fprintf(command.OutOrStdout(), "game %s differs: %v\n", id, err)
		}
		checked++
		progress.add(1)
	}
	progress.finish()
	if differing > 0 {
		return fmt.Errorf("%d of %d games differ", differing, checked)
	}
	fmt.Fprintf(command.OutOrStdout(), "%d games verified\n", checked)
	return nil
}
