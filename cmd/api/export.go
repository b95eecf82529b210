package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/store"
)

// standardStream stands for standard input or output, in place of a file.
const standardStream = "-"

func exportCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write every finished game as JSON Lines, to a file or standard output",
		Long: "Write every finished game as JSON Lines, oldest first, to a file or standard output.\n" +
			"The file appears only once it is whole. It holds unlisted games too, so keep it private.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return withArchive(command, *db, store.OpenExisting, func(games *archive.Archive) error { return export(command, games, args) })
		},
	}
}

func export(command *cobra.Command, games *archive.Archive, args []string) error {
	total, err := games.Store.Count(command.Context(), engine.PhaseFinished)
	if err != nil {
		return err
	}
	var written, damaged int
	write := func(out io.Writer) (err error) {
		bar := newProgress(command, "exporting", total)
		written, damaged, err = games.Export(command.Context(), out, bar.reportingTo(command.ErrOrStderr(), ""))
		return bar.end(stopped(command.Context(), err))
	}
	if len(args) == 0 || args[0] == standardStream {
		err = write(command.OutOrStdout())
	} else {
		err = archive.ReplaceExport(args[0], write)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(command.ErrOrStderr(), "%d games exported\n", written)
	if damaged > 0 {
		return fmt.Errorf("%d damaged games were left out", damaged)
	}
	return nil
}
