package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/doudizhu/doudizhu/internal/archive"
)

// progress is a bar on standard error. Failing to draw it never stops the work.
type progress struct {
	bar *progressbar.ProgressBar
	out io.Writer
}

// newProgress counts up to total, or without an end if that is not above 0.
func newProgress(command *cobra.Command, doing string, total int64) progress {
	redrawEvery := 5 * time.Second // often enough for a log
	if term.IsTerminal(int(os.Stderr.Fd())) {
		redrawEvery = 100 * time.Millisecond
	}
	if total <= 0 {
		total = -1
	}
	out := command.ErrOrStderr()
	return progress{out: out, bar: progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(doing), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(redrawEvery), progressbar.OptionSetSpinnerChangeInterval(0))}
}

func (p progress) add(n int) { _ = p.bar.Add(n) }

// end finishes the bar, or clears it for the error, which it returns.
func (p progress) end(err error) error {
	if err == nil {
		_ = p.bar.Finish()
		fmt.Fprintln(p.out)
	} else {
		_ = p.bar.Clear()
	}
	return err
}

// reportingTo prints a job's reports between drawings of the bar.
func (p progress) reportingTo(out io.Writer, prefix string) archive.Progress {
	return archive.Progress{Add: p.add, Report: func(report error) {
		_ = p.bar.Clear()
		fmt.Fprintf(out, "%s%v\n", prefix, report)
	}}
}
