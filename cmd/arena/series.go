package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/arena"
)

// seriesFlags are those that a match and an audit share.
type seriesFlags struct {
	series         *arena.Series
	rules, options string
	json, progress bool
}

// addSeriesFlags takes the default number of deals from the series.
func addSeriesFlags(command *cobra.Command, series *arena.Series, biddingUsage string) *seriesFlags {
	f, set := &seriesFlags{series: series}, command.Flags()
	set.StringVar(&f.rules, "rules", engine.Games()[0].Name(), "the game: two-deck or one-deck")
	set.StringVar(&f.options, "options", "{}", "house rules, as a JSON object")
	set.IntVar(&series.Deals, "deals", series.Deals, fmt.Sprintf("how many deals, %d to %d", arena.MinDeals, arena.MaxDeals))
	set.StringVar(&series.Seed, "seed", "1", "the text from which the deals are shuffled")
	set.BoolVar(&series.Bidding, "bidding", false, biddingUsage)
	set.BoolVar(&f.json, "json", false, "write the result as JSON")
	set.BoolVar(&f.progress, "progress", term.IsTerminal(int(os.Stderr.Fd())), "show a progress bar on stderr")
	return f
}

func (f *seriesFlags) parseRules() (err error) {
	var options engine.Options
	if text := strings.TrimSpace(strings.TrimPrefix(f.options, "\uFEFF")); text != "" {
		if err := json.Unmarshal([]byte(text), &options, json.RejectUnknownMembers(true)); err != nil {
			return fmt.Errorf(`--options must be house rules in JSON, such as {"bidding": "grab"}: %w`, err)
		}
	}
	f.series.Rules, err = engine.NewRules(f.rules, options)
	return err
}

type report interface{ WriteText(io.Writer) error }

// show runs the series under a progress bar, and writes its report.
func (f *seriesFlags) show(command *cobra.Command, run func(dealDone func() error) (report, error)) error {
	barOut := io.Discard
	if f.progress {
		barOut = command.ErrOrStderr()
	}
	bar := progressbar.NewOptions(f.series.Deals,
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
		return writeJSON(command.OutOrStdout(), result)
	}
	return result.WriteText(command.OutOrStdout())
}

func writeJSON(out io.Writer, value any) error {
	encoder := jsontext.NewEncoder(out, jsontext.WithIndent("  "), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
	return json.MarshalEncode(encoder, value)
}
