package tournament

import (
	"cmp"
	"fmt"

	"github.com/doudizhu/doudizhu/internal/platform/sheet"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// CSV writes standings as one table. A figure that the format lacks is empty.
func CSV(standings []wire.Standing) []byte {
	rows := [][]string{{
		"rank", "entrant", "name", "games", "wins", "score", "match_points",
		"win_share", "win_share_low", "win_share_high", "mean_score", "mean_score_low", "mean_score_high",
	}}
	for _, s := range standings {
		row := []string{
			fmt.Sprint(s.Rank), fmt.Sprint(s.Entrant.Entrant), sheet.Text(*cmp.Or(s.Name, new(""))),
			fmt.Sprint(s.Games), fmt.Sprint(s.Wins), fmt.Sprint(s.Score), sheet.Decimal(s.MatchPoints),
		}
		for _, interval := range []*wire.Interval{s.WinShare, s.MeanScore} {
			if interval == nil {
				row = append(row, "", "", "")
			} else {
				row = append(row, sheet.Decimal(&interval.Mean), sheet.Decimal(interval.Low), sheet.Decimal(interval.High))
			}
		}
		rows = append(rows, row)
	}
	return sheet.CSV(rows)
}
