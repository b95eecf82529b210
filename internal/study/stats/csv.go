package stats

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/doudizhu/doudizhu/internal/platform/sheet"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// CSV writes every figure as one table.
func CSV(s *wire.Stats) []byte {
	columns := []string{"section", "item", "role", "count", "wins", "win_share", "score", "mean_score", "share", "per_game"}
	rows := [][]string{columns}
	row := func(section, item, role string, count int64, figures ...string) {
		cells := append([]string{section, sheet.Text(item), role, fmt.Sprint(count)}, figures...)
		rows = append(rows, append(cells, make([]string, len(columns)-len(cells))...))
	}

	row("games", "finished", "", s.Games)
	row("games", "played_out", "", s.PlayedOut)
	row("games", "all_passed", "", s.AllPassed)
	row("games", "abandoned", "", s.Abandoned)
	row("bid", "all", "landlord", s.PlayedOut, fmt.Sprint(s.LandlordWins), sheet.Decimal(s.LandlordShare))
	for _, bid := range s.Bids {
		row("bid", fmt.Sprint(bid.Bid), "landlord", bid.Games, fmt.Sprint(bid.LandlordWins), sheet.Decimal(bid.LandlordShare))
	}
	row("bombs", "all", "", s.Bombs, "", "", "", "", "", sheet.Decimal(s.BombsPerGame))
	row("springs", "all", "total", s.Springs)
	row("springs", "all", "landlord", s.LandlordSprings)
	for _, kind := range s.Kinds {
		row("kind", string(kind.Kind), "", kind.Plays, "", "", "", "", sheet.Decimal(kind.Share), sheet.Decimal(kind.PerGame))
	}
	if s.WildGames > 0 {
		row("games", "wild", "", s.WildGames)
	}
	if s.ClumpedGames > 0 {
		row("games", "clumped", "", s.ClumpedGames)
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
				fmt.Sprint(played.Wins), sheet.Decimal(played.WinShare), fmt.Sprint(played.Score), sheet.Decimal(played.MeanScore))
		}
	}
	return sheet.CSV(rows)
}
