package arena

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// WriteText writes the report as a table for people.
func (r *Report) WriteText(out io.Writer) error {
	table := r.startTable(out, r.Games)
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
	if r.Players[0].Faults.Total+r.Players[1].Faults.Total > 0 {
		row("faults", func(player Standing) string { return strconv.Itoa(player.Faults.Total) })
	}
	if r.Bidding {
		fmt.Fprintf(table, "\nGames with no landlord: %s", percentText(r.NoLandlord))
	}
	fmt.Fprint(table, "\nBrackets hold 95% intervals.\n")
	return finishTable(out, table, r.Players[:])
}

// WriteText writes the standings, and then each player's wins against each other.
func (r *Standings) WriteText(out io.Writer) error {
	table := r.startTable(out, r.Games)
	fmt.Fprint(table, "\tplayer\twins\tmean score\twins as landlord\tfaults\n")
	for i, player := range r.Players {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%d\n", i+1, player.Name,
			percentText(player.Wins), scoreText(player.Score), percentText(player.LandlordWins), player.Faults.Total)
	}
	fmt.Fprint(table, "\n\twins against")
	for i := range r.Players {
		fmt.Fprintf(table, "\t%d", i+1)
	}
	for i, player := range r.Players {
		fmt.Fprintf(table, "\n%d\t%s", i+1, player.Name)
		for _, wins := range r.WinsAgainst[i] {
			if wins == nil {
				fmt.Fprint(table, "\t-")
			} else {
				fmt.Fprintf(table, "\t%.1f%%", 100*wins.Value)
			}
		}
	}
	fmt.Fprint(table, "\n\nBrackets hold 95% intervals.\n")
	return finishTable(out, table, r.Players)
}

func (h *Heading) startTable(out io.Writer, games int) *tabwriter.Writer {
	bidding := "no bidding"
	if h.Bidding {
		bidding = "with bidding"
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s, %s, seed %q: %d deals, %d games\n\n", h.Rules, bidding, h.Seed, h.Deals, games)
	return table
}

// finishTable writes the table, and under it the players' faults.
func finishTable(out io.Writer, table *tabwriter.Writer, players []Standing) error {
	var text strings.Builder
	for _, player := range players {
		if player.Faults.Total == 0 {
			continue
		}
		var counts []string
		for _, kind := range slices.Sorted(maps.Keys(player.Faults.Kinds)) {
			counts = append(counts, fmt.Sprintf("%s %d", kind.Words(), player.Faults.Kinds[kind]))
		}
		fmt.Fprintf(&text, "\nFaults of %s: %s. The first of each kind:\n", player.Name, strings.Join(counts, ", "))
		for _, fault := range player.Faults.First {
			fmt.Fprintf(&text, "  deal %d, %v\n", fault.Deal, &fault.Fault)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(out, text.String())
	return err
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
