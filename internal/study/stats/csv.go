package stats

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/doudizhu/doudizhu/internal/wire"
)

// CSV writes every figure as one table. It starts with a byte-order mark, without
// which Excel garbles Chinese names.
func CSV(s *wire.Stats) []byte {
	text := bytes.NewBufferString("\uFEFF")
	table := csv.NewWriter(text)
	table.UseCRLF = true
	columns := []string{"section", "item", "role", "count", "wins", "win_share", "score", "mean_score", "share", "per_game"}
	_ = table.Write(columns) // a buffer cannot fail
	row := func(section, item, role string, count int64, figures ...string) {
		cells := append([]string{section, asText(item), role, fmt.Sprint(count)}, figures...)
		_ = table.Write(append(cells, make([]string, len(columns)-len(cells))...))
	}

	row("games", "finished", "", s.Games)
	row("games", "played_out", "", s.PlayedOut)
	row("games", "all_passed", "", s.AllPassed)
	row("games", "abandoned", "", s.Abandoned)
	row("bid", "all", "landlord", s.PlayedOut, fmt.Sprint(s.LandlordWins), decimal(s.LandlordShare))
	for _, bid := range s.Bids {
		row("bid", fmt.Sprint(bid.Bid), "landlord", bid.Games, fmt.Sprint(bid.LandlordWins), decimal(bid.LandlordShare))
	}
	row("bombs", "all", "", s.Bombs, "", "", "", "", "", decimal(s.BombsPerGame))
	row("springs", "all", "total", s.Springs)
	row("springs", "all", "landlord", s.LandlordSprings)
	for _, kind := range s.Kinds {
		row("kind", string(kind.Kind), "", kind.Plays, "", "", "", "", decimal(kind.Share), decimal(kind.PerGame))
	}
	if s.Damaged > 0 {
		row("games", "damaged", "", s.Damaged)
	}
	row("players", "all", "", s.PlayerCount)
	for _, player := range s.Players {
		section, name := "person", *cmp.Or(player.Name, new(""))
		if player.Bot != nil {
			section, name = "bot", *player.Bot
		} else if player.PlayerID != nil {
			section, name = "player", strings.TrimSpace(name+" ("+*player.PlayerID+")")
		}
		for i, played := range []wire.RoleStats{player.Total, player.Landlord, player.Farmer} {
			row(section, name, []string{"total", "landlord", "farmer"}[i], played.Games,
				fmt.Sprint(played.Wins), decimal(played.WinShare), fmt.Sprint(played.Score), decimal(played.MeanScore))
		}
	}
	table.Flush()
	return text.Bytes()
}

// A cell also starts after a semicolon, where that is the spreadsheet's separator.
// Chinese and Japanese spreadsheets take the full-width signs too.
var formulaStart = regexp.MustCompile(`(^|;)([\pZ\pC"]*[-=+@－＝＋＠])`)

// asText puts an apostrophe before whatever a spreadsheet could run as a formula.
func asText(name string) string { return formulaStart.ReplaceAllString(name, "$1'$2") }

func decimal(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', 4, 64)
}
