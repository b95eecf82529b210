package arena

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// WriteText writes the report as a table for people.
func (r *Report) WriteText(out io.Writer) error {
	bidding := "no bidding"
	if r.Bidding {
		bidding = "with bidding"
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s, %s, seed %q: %d deals, %d games\n\n", r.Rules, bidding, r.Seed, r.Deals, r.Games)
	row := func(label string, cell func(Standing) string) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", label, cell(r.Players[0]), cell(r.Players[1]))
	}
	row("", func(player Standing) string { return player.Name })
	row("wins", func(player Standing) string { return percentText(player.Wins) })
	row("mean score", func(player Standing) string { return scoreText(player.Score) })
	if r.Bidding {
		row("is landlord", func(player Standing) string { return percentText(player.Landlord) })
	}
	row("wins as landlord", func(player Standing) string { return percentText(player.LandlordWins) })
	if r.Bidding {
		fmt.Fprintf(table, "\nGames with no landlord: %s", percentText(r.NoLandlord))
	}
	fmt.Fprint(table, "\nBrackets hold 95% intervals.\n")
	return table.Flush()
}

func percentText(share *Estimate) string {
	if share == nil {
		return "none"
	}
	return fmt.Sprintf("%.1f%% [%.1f, %.1f]", 100*share.Value, 100*share.Low, 100*share.High)
}

func scoreText(score *Estimate) string {
	return fmt.Sprintf("%+.2f [%+.2f, %+.2f]", score.Value, score.Low, score.High)
}
