package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// standardStream stands for standard input or output, in place of a file.
const standardStream = "-"

type exportOptions struct {
	format  string
	filter  store.Filter
	wild    bool
	shuffle string
}

func exportCommand(db *string) *cobra.Command {
	var options exportOptions
	command := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write finished games, or their decisions, as JSON Lines, to a file or standard output",
		Long: "Write every finished game as JSON Lines, oldest first, to a file or standard output.\n" +
			"The file appears only once it is whole. It holds unlisted games too, so keep it private.\n" +
			"Games that are chosen by a flag come newest first, and without their listings.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := options.clean(command, args); err != nil {
				return err
			}
			return withArchive(command, *db, store.OpenExisting, func(games *archive.Archive) error { return export(command, games, options, args) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.format, "format", string(archive.Games), "games, or decisions for a row for each move")
	flags.StringVar(&options.filter.Collection, "collection", "", "only the games under this secret label")
	flags.StringVar(&options.filter.PlayerID, "player-id", "", "only the games of this guest or account")
	flags.StringVar(&options.filter.Player, "player", "", "only the games with a seat of this name")
	flags.StringVar(&options.filter.TournamentID, "tournament", "", "only the games of the tournament with this id, boards in play too")
	flags.BoolVar(&options.wild, "wild", false, "only the games with wild cards, or as --wild=false only those without")
	flags.StringVar(&options.shuffle, "shuffle", "", "only the games with this shuffle: full or clumped")
	for _, other := range []string{"collection", "player-id", "player", "wild", "shuffle"} {
		command.MarkFlagsMutuallyExclusive("tournament", other)
	}
	return command
}

// clean refuses a filter that is empty, since it would let every game through.
func (o *exportOptions) clean(command *cobra.Command, args []string) (err error) {
	given := command.Flags().Changed
	o.filter.PlayerID = strings.ToLower(strings.TrimSpace(o.filter.PlayerID))
	o.filter.TournamentID = strings.ToLower(strings.TrimSpace(o.filter.TournamentID))
	if given("wild") {
		o.filter.Wild = &o.wild
	}
	shuffle := strings.ToLower(strings.TrimSpace(o.shuffle))
	if given("shuffle") {
		o.filter.Clumped = new(shuffle == engine.ShuffleClumped)
	}
	switch format := archive.Format(o.format); {
	case format != archive.Games && format != archive.Decisions:
		return fmt.Errorf("--format must be games or decisions, not %q", o.format)
	case given("player-id") && !store.IsID(o.filter.PlayerID):
		return fmt.Errorf("--player-id must be 20 of the characters a-z and 2-7, not %q; --player takes a name", o.filter.PlayerID)
	case given("player") && store.NameKey(o.filter.Player) == "":
		return errors.New("--player needs a name")
	case given("wild") && len(args) == 1 && slices.Contains([]string{"true", "false", "yes", "no"}, strings.ToLower(args[0])):
		return fmt.Errorf("%q would be the file's name; write --wild=true or --wild=false", args[0])
	case given("shuffle") && shuffle != engine.ShuffleFull && shuffle != engine.ShuffleClumped:
		return fmt.Errorf("--shuffle must be full or clumped, not %q", o.shuffle)
	case given("collection"):
		o.filter.Collection, err = wire.CleanCollection(o.filter.Collection)
	}
	return err
}

func export(command *cobra.Command, games *archive.Archive, options exportOptions, args []string) (err error) {
	if command.Flags().Changed("tournament") {
		if err := games.CheckTournament(command.Context(), options.filter.TournamentID); err != nil {
			return err
		}
	}
	var filter *store.Filter
	var total int64
	if options.filter != (store.Filter{}) {
		filter, options.filter.Unlisted = &options.filter, true
	} else if total, err = games.Store.Count(command.Context(), engine.PhaseFinished); err != nil {
		return err
	}
	var written, damaged int
	write := func(out io.Writer) (err error) {
		bar := newProgress(command, "exporting", total)
		written, damaged, err = games.Export(command.Context(), out, filter, archive.Format(options.format), bar.reportingTo(command.ErrOrStderr(), ""))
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
