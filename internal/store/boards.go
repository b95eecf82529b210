package store

import (
	"context"
	"database/sql"

	"github.com/go-json-experiment/json"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

// openBoardsSQL is how many boards of the tournament t nobody may play any more. Entrants
// play the boards in order, so these are the first ones. Anybody may yet join a solo.
const openBoardsSQL = `CASE WHEN t.state = 'finished' THEN t.boards * t.rounds WHEN t.state = 'waiting' OR t.format = 'solo' THEN 0
	ELSE coalesce((SELECT min(boards_done) FROM entrants AS playing WHERE playing.tournament_id = t.id AND NOT playing.removed), 0) END`

const boardIsOpenSQL = "(games.tournament_id IS NULL OR games.board < (SELECT " + openBoardsSQL + " FROM tournaments AS t WHERE t.id = games.tournament_id))"

// VisibleBoards returns how many of a tournament's boards, from the first, the caller may see: those
// that nobody may play any more, and those that the caller has finished with.
func (s *Store) VisibleBoards(ctx context.Context, tournamentID string, caller Caller) (int, error) {
	own, id := "id", caller.EntrantID
	if caller.Player != nil {
		own, id = "player_id", caller.Player.ID
	}
	var boards struct{ Open, Done int }
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Raw("SELECT "+openBoardsSQL+" AS open, coalesce((SELECT boards_done FROM entrants WHERE "+own+" = ? AND tournament_id = t.id), 0) AS done"+
			" FROM tournaments AS t WHERE t.id = ?", id, tournamentID).Scan(&boards).Error
	})
	return max(boards.Open, boards.Done), err
}

// CheckBoard refuses a caller who may not see a board.
func (s *Store) CheckBoard(ctx context.Context, tournamentID string, board int, caller Caller) error {
	visible, err := s.VisibleBoards(ctx, tournamentID, caller)
	if err == nil && board >= visible {
		return problem.New(problem.BoardInPlay, "board_in_play", "board", board, "tournament_id", tournamentID)
	}
	return err
}

// Admit is the one gate to a game. It is [SeatOf], but refuses a spectator who may not see the game's board.
func (s *Store) Admit(ctx context.Context, game *models.Game, seats []models.Seat, caller Caller) (int, error) {
	seat, err := SeatOf(seats, caller)
	if seat == engine.NoSeat && game.TournamentID.Valid {
		if err := s.CheckBoard(ctx, game.TournamentID.V, game.Board, caller); err != nil {
			return seat, err
		}
	}
	return seat, err
}

// Playing is a game of a tournament that was played to its end. Its lists are in seat order.
type Playing struct {
	GameID   string
	Board    int
	Entrants []*int // their numbers; nil for a bot that fills a seat
	Scores   []int
	Landlord sql.Null[int64]
	Bid      int
}

// Playings returns those of the boards from first up to end, by board and then by age.
func (s *Store) Playings(ctx context.Context, tournamentID string, first, end int) (playings []Playing, err error) {
	query := func(db *gorm.DB) *gorm.DB {
		// Naming both values of public lets the index go on to the board.
		return db.Model(&models.Game{}).Select("id, board, entrants, scores, landlord, bid").Order("board, created_at, id").
			Where("tournament_id = ? AND public IN (FALSE, TRUE) AND board >= ? AND board < ? AND reason <> ?", tournamentID, first, end, string(engine.Abandoned))
	}
	err = s.scan(ctx, query, func(row *sql.Rows) error {
		var p Playing
		var entrants, scores []byte
		if err := row.Scan(&p.GameID, &p.Board, &entrants, &scores, &p.Landlord, &p.Bid); err != nil {
			return err
		}
		// A damaged game must not take the standings with it.
		if json.Unmarshal(entrants, &p.Entrants) == nil && json.Unmarshal(scores, &p.Scores) == nil && len(p.Entrants) == len(p.Scores) {
			playings = append(playings, p)
		}
		return nil
	})
	return playings, err
}

// Publish lists up to limit more of a tournament's games, which must all have finished. It reports whether it found any.
func (s *Store) Publish(ctx context.Context, tournamentID string, limit int) (found bool, err error) {
	err = s.writer.submit(ctx, &write{contested: tournamentID, run: func(tx *batch) error {
		var ids []string
		unlisted := tx.Model(&models.Game{}).Select("id").Where("tournament_id = ? AND public = FALSE", tournamentID).Limit(limit)
		if err := tx.Raw("UPDATE games SET public = TRUE, version = version + 1 WHERE id IN (?) RETURNING id", unlisted).Scan(&ids).Error; err != nil {
			return err
		}
		found = len(ids) > 0
		for _, id := range ids {
			var rows Rows
			if err := rows.loadWithoutMoves(tx.DB, id); err != nil {
				return err
			}
			if err := tx.Exec("UPDATE seats SET game_public = TRUE WHERE game_id = ? AND name_key IS NOT NULL", id).Error; err != nil {
				return err
			}
			if err := tx.replaceTally(&rows.Game, rows.Seats, rows.Totals); err != nil {
				return err
			}
		}
		return nil
	}})
	return found, err
}
