package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/doudizhu/doudizhu/internal/arena"
)

func newProgressBar(out io.Writer, total int, unit string, visible bool) *progressbar.ProgressBar {
	if !visible {
		out = io.Discard
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetDescription(unit),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func writeReport(out io.Writer, report *arena.Report) error {
	bidding := "no bidding"
	if report.Bidding {
		bidding = "with bidding"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s, seed %q: %d deals, %d games\n\n", report.Rules, bidding, report.Seed, report.Deals, report.Games)

	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	row := func(label string, cell func(arena.Standing) string) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", label, cell(report.Players[0]), cell(report.Players[1]))
	}
	row("", func(player arena.Standing) string { return player.Name })
	row("wins", func(player arena.Standing) string { return percentText(player.Wins) })
	row("mean score", func(player arena.Standing) string { return scoreText(player.Score) })
	if report.Bidding {
		row("is landlord", func(player arena.Standing) string { return percentText(player.Landlord) })
	}
	row("wins as landlord", func(player arena.Standing) string { return percentText(player.LandlordWins) })
	if err := table.Flush(); err != nil {
		return err
	}

	if report.Bidding {
		fmt.Fprintf(&text, "\nGames with no landlord: %s", percentText(report.NoLandlord))
	}
	text.WriteString("\nBrackets hold 95% intervals.\n")
	_, err := io.WriteString(out, text.String())
	return err
}

func percentText(share *arena.Estimate) string {
	if share == nil {
		return "none"
	}
	return fmt.Sprintf("%.1f%% [%.1f, %.1f]", 100*share.Value, 100*share.Low, 100*share.High)
}

func scoreText(score *arena.Estimate) string {
	return fmt.Sprintf("%+.2f [%+.2f, %+.2f]", score.Value, score.Low, score.High)
}
