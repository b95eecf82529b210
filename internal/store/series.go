package store

import (
	"database/sql"

	"github.com/doudizhu/doudizhu/models"
)

// leaveSeries links the games on either side of a deleted one, and takes it out of the
// score of every later one. If it was the last, the one before may have another rematch.
func (tx *batch) leaveSeries(deleted *models.Game) error {
	if _, err := tx.revise("next_game_id", deleted.ID, deleted.NextGameID); err != nil {
		return err
	}
	later, err := tx.revise("previous_game_id", deleted.ID, deleted.PreviousGameID)
	if err != nil {
		return err
	}
	for done := map[string]bool{}; len(later) > 0; later = later[1:] {
		game := later[0]
		if done[game.ID] || game.SeriesGames == 0 {
			continue // imported links may run in a circle, and a series may have begun again
		}
		done[game.ID] = true
		rest := map[string]any{"series_games": game.SeriesGames - 1, "series_scores": without(game.SeriesScores, deleted.Scores)}
		if err := tx.Model(&game).Updates(rest).Error; err != nil {
			return err
		}
		// The game is locked by now, so another server's new rematch is found here or loses its race.
		rematches, err := tx.revise("previous_game_id", game.ID, Some(game.ID))
		if err != nil {
			return err
		}
		later = append(later, rematches...)
	}
	return nil
}

// revise sets a link in the games where it leads to an id, and returns them at a new version.
func (tx *batch) revise(link, id string, to sql.Null[string]) (games []models.Game, err error) {
	err = tx.Raw("UPDATE games SET "+link+" = ?, version = version + 1 WHERE "+link+" = ? RETURNING *", to, id).Scan(&games).Error
	for _, game := range games {
		tx.changed[game.ID] = game.Version
	}
	return games, err
}

// without subtracts one game's scores from a sum. Damaged ones must not keep a game from being deleted.
func without(sum, part sql.Null[string]) sql.Null[string] {
	var totals, scores []int
	if ReadJSON("series", sum, &totals) != nil || ReadJSON("result", part, &scores) != nil || len(scores) != len(totals) || !sum.Valid {
		return sum
	}
	for seat, score := range scores {
		totals[seat] -= score
	}
	return Some(JSON(totals))
}
