package stats

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"

	"github.com/doudizhu/doudizhu/internal/wire"
)

// WriteCSV writes every figure as one table. It starts with a byte-order mark,
// without which Excel garbles Chinese names.
func WriteCSV(w io.Writer, s *wire.Stats) error {
	rows := [][]string{{"section", "item", "role", "count", "wins", "win_share", "score", "mean_score", "share", "per_game"}}
	for _, r := range rowsOf(s) {
		rows = append(rows, []string{
			r.section, asText(r.item), r.role, whole(&r.count), whole(r.wins), decimal(r.winShare),
			whole(r.score), decimal(r.meanScore), decimal(r.share), decimal(r.perGame),
		})
	}
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	table.UseCRLF = true
	return table.WriteAll(rows)
}

// row leaves nil the cells that do not apply to it.
type row struct {
	section, item, role                 string
	count                               int64
	wins, score                         *int64
	winShare, meanScore, share, perGame *float64
}

func rowsOf(s *wire.Stats) []row {
	rows := []row{
		{section: "games", item: "finished", count: s.Games},
		{section: "games", item: "played_out", count: s.PlayedOut},
		{section: "games", item: "all_passed", count: s.AllPassed},
		{section: "games", item: "abandoned", count: s.Abandoned},
		{section: "bid", item: "all", role: "landlord", count: s.PlayedOut, wins: &s.LandlordWins, winShare: s.LandlordShare},
	}
	for _, bid := range s.Bids {
		rows = append(rows, row{
			section: "bid", item: strconv.Itoa(bid.Bid), role: "landlord", count: bid.Games, wins: &bid.LandlordWins, winShare: bid.LandlordShare,
		})
	}
	rows = append(rows,
		row{section: "bombs", item: "all", count: s.Bombs, perGame: s.BombsPerGame},
		row{section: "springs", item: "all", role: "total", count: s.Springs},
		row{section: "springs", item: "all", role: "landlord", count: s.LandlordSprings},
	)
	for _, kind := range s.Kinds {
		rows = append(rows, row{section: "kind", item: string(kind.Kind), count: kind.Plays, share: kind.Share, perGame: kind.PerGame})
	}
	if s.Damaged > 0 {
		rows = append(rows, row{section: "games", item: "damaged", count: s.Damaged})
	}
	rows = append(rows, row{section: "players", item: "all", count: s.PlayerCount})
	for _, player := range s.Players {
		rows = append(rows, playerRow(player, "total", player.Total), playerRow(player, "landlord", player.Landlord), playerRow(player, "farmer", player.Farmer))
	}
	return rows
}

func playerRow(p wire.PlayerStats, role string, played wire.RoleStats) row {
	r := row{
		section: "person", role: role, count: played.Games,
		wins: &played.Wins, winShare: played.WinShare, score: &played.Score, meanScore: played.MeanScore,
	}
	if p.Bot != nil {
		r.section, r.item = "bot", *p.Bot
	} else if p.Name != nil {
		r.item = *p.Name
	}
	return r
}

// A cell also starts after a semicolon, where that is the spreadsheet's separator.
// Chinese and Japanese spreadsheets take the full-width signs too.
var formulaStart = regexp.MustCompile(`(^|;)([\pZ\pC"]*[-=+@－＝＋＠])`)

// asText puts an apostrophe before whatever a spreadsheet could run as a formula.
func asText(name string) string { return formulaStart.ReplaceAllString(name, "$1'$2") }

func whole(number *int64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatInt(*number, 10)
}

func decimal(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', 4, 64)
}
