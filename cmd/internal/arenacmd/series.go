package arenacmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/arena"
)

// SeriesFlags are those that a match and an audit share.
type SeriesFlags struct {
	series         *arena.Series
	rules          *RulesFlags
	json, progress bool
}

// AddSeriesFlags takes the default number of deals from the series.
func AddSeriesFlags(command *cobra.Command, series *arena.Series, biddingUsage string) *SeriesFlags {
	f, set := &SeriesFlags{series: series}, command.Flags()
	f.rules = AddRulesFlags(set, engine.Games()[0].Name())
	set.IntVar(&series.Deals, "deals", series.Deals, fmt.Sprintf("how many deals, %d to %d", arena.MinDeals, arena.MaxDeals))
	set.StringVar(&series.Seed, "seed", "1", "the text from which the deals are shuffled")
	set.BoolVar(&series.Bidding, "bidding", false, biddingUsage)
	set.BoolVar(&f.json, "json", false, "write the result as JSON")
	set.BoolVar(&f.progress, "progress", term.IsTerminal(int(os.Stderr.Fd())), "show a progress bar on stderr")
	return f
}

// ReadRules completes the series. The preset is used if the flags name neither a game nor one of their own.
func (f *SeriesFlags) ReadRules(preset string) (err error) {
	f.series.Rules, err = f.rules.Read(preset)
	return err
}

// Report is a result, which can also be written as JSON.
type Report interface{ WriteText(io.Writer) error }

// Show runs so many deals under a progress bar, and writes the report.
func (f *SeriesFlags) Show(command *cobra.Command, deals int, run func(dealDone func() error) (Report, error)) error {
	barOut := io.Discard
	if f.progress {
		barOut = command.ErrOrStderr()
	}
	bar := progressbar.NewOptions(deals,
		progressbar.OptionSetWriter(barOut),
		progressbar.OptionSetDescription("deals"),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	result, err := run(func() error { return bar.Add(1) })
	if err != nil {
		return errors.Join(err, bar.Clear())
	}
	if f.json {
		return WriteJSON(command.OutOrStdout(), result)
	}
	return result.WriteText(command.OutOrStdout())
}

// WriteJSON writes a value, indented.
func WriteJSON(out io.Writer, value any) error {
	encoder := jsontext.NewEncoder(out, jsontext.WithIndent("  "), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
	return json.MarshalEncode(encoder, value)
}
