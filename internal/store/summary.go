package store

import (
	"database/sql"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// Summarize copies into a game's row what lists and statistics need to know
// without replaying it. For a finished game it returns the seats' totals.
func Summarize(row *models.Game, game *engine.Game) []models.SeatTotal {
	view := game.View(engine.NoSeat)
	row.Phase, row.Seq = string(view.Phase), len(view.Moves)
	row.Wild, row.Clumped, row.WildRank = view.Rules.Wild(), view.Rules.Clumped(), sql.Null[int64]{}
	if rank, known := view.Rules.WildRank(); known {
		row.WildRank = Some(int64(rank))
	}
	if view.Landlord != engine.NoSeat {
		row.Landlord, row.Bid = Some(int64(view.Landlord)), view.Bid
	}
	result := view.Result
	if result == nil {
		return nil
	}
	row.Deal = Some(JSON(replay.DealOf(game.Deal())))
	row.Reason, row.Winner = Some(string(result.Reason)), OrNull(string(result.Winner))
	row.Spring, row.Scores = result.Spring, Some(JSON(result.Scores))

	totals := make([]models.SeatTotal, len(result.Scores))
	for seat, score := range result.Scores {
		totals[seat] = models.SeatTotal{GameID: row.ID, Seat: seat, Landlord: seat == view.Landlord, Won: score > 0, Score: score}
	}
	for _, move := range view.Moves {
		for _, column := range playColumns {
			if move.Action == engine.ActionPlay && move.Play.Kind() == column.kind {
				*column.in(&totals[move.Seat])++
			}
		}
	}
	return totals
}

// MoveRow returns the row that stores a move.
func MoveRow(gameID string, rules engine.Rules, move replay.Move) models.Move {
	row := models.Move{
		GameID: gameID, Seq: move.Seq, Seat: move.Seat, Action: string(move.Action),
		Bid: OrNull(int64(move.Bid)), MadeBy: fromPointer(move.By),
	}
	if move.At != nil {
		row.MadeAt = Some(move.At.UnixMicro())
	}
	if play := move.Play; play != nil {
		row.Cards, row.Text, row.Kind = Some(JSON(move.Cards)), Some(play.Text), Some(string(play.Kind))
		row.Type, row.Rank = Some(int64(play.Type)), Some(int64(play.Rank))
		row.Chain, row.Size = Some(int64(play.Chain)), Some(int64(play.Size))
		row.Grade = OrNull(string(play.Grade))
		var spent engine.Counts
		for _, card := range move.Cards {
			spent += engine.CountsOf(rules.RankOf(engine.Card(card)), 1)
		}
		if text := spent.String(); text != play.Text {
			row.Spent = Some(text)
		}
	}
	return row
}

// SetName fills a seat's name, with the key that filters look for. "" is no name.
func SetName(seat *models.Seat, name string) {
	seat.Name, seat.NameKey = OrNull(name), OrNull(NameKey(name))
}
