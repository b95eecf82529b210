package store

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// EntrantsOf, before a tournament's id, is the reader whose [Inbox] hears of its start and its end.
const EntrantsOf = "entrants/"

// Entrants returns a tournament's entrants, in the order of entry.
func (s *Store) Entrants(ctx context.Context, tournamentID string) (entrants []models.Entrant, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Where("tournament_id = ?", tournamentID).Order("number").Find(&entrants).Error
	})
	return entrants, err
}

// EntryOf returns the caller's entry in a tournament, or nil.
func (s *Store) EntryOf(ctx context.Context, tournamentID string, caller Caller) (*models.Entrant, error) {
	switch {
	case caller.Player != nil:
		return s.findEntrant(ctx, "player_id = ? AND tournament_id = ?", caller.Player.ID, tournamentID)
	case caller.EntrantID != "":
		return s.findEntrant(ctx, "id = ? AND tournament_id = ?", caller.EntrantID, tournamentID)
	}
	return nil, nil
}

// IsInTournamentGame reports whether a player has a tournament's game to play.
func (s *Store) IsInTournamentGame(ctx context.Context, playerID string) (bool, error) {
	entrant, err := s.findEntrant(ctx, "player_id = ? AND (game_id IS NOT NULL AND NOT removed) IS TRUE", playerID)
	return entrant != nil, err
}

// EntrantOfToken returns nil for a token that is no entrant's.
func (s *Store) EntrantOfToken(ctx context.Context, token string) (*models.Entrant, error) {
	return s.findEntrant(ctx, "token_hash = ?", Hash(token))
}

func (s *Store) findEntrant(ctx context.Context, condition string, values ...any) (*models.Entrant, error) {
	var found models.Entrant
	err := s.query(ctx, func(db *gorm.DB) error { return db.Where(condition, values...).Find(&found).Error })
	if err != nil || found.ID == "" {
		return nil, err
	}
	return &found, nil
}

// EntrantStep takes an entrant, as they were read, into a game, and names the game after it.
type EntrantStep struct {
	Entrant            *models.Entrant
	NextBoard, NextLeg int
}

// seatEntrants stores a tournament's new game, if the tournament runs and all its entrants still wait for it.
func (tx *batch) seatEntrants(game *models.Game, steps []EntrantStep) error {
	tournament, err := tx.lockTournament(game.TournamentID.V)
	if err != nil || tournament.State != models.Running || tournament.Closing {
		return cmp.Or(err, errLostRace)
	}
	ids := make([]string, len(steps))
	for i, step := range steps {
		ids[i] = step.Entrant.ID
	}
	var stored []models.Entrant
	if err := tx.Where("id IN ?", ids).Find(&stored).Error; err != nil {
		return err
	}
	if slices.ContainsFunc(steps, func(step EntrantStep) bool { return !slices.Contains(stored, *step.Entrant) }) {
		return errLostRace
	}
	if err := tx.saveGame(nil, game); err != nil {
		return err
	}
	for _, step := range steps {
		tx.tell(step.Entrant.ID, game.ID)
		err := tx.Exec("UPDATE entrants SET game_id = ?, next_board = ?, next_leg = ? WHERE id = ?", game.ID, step.NextBoard, step.NextLeg, step.Entrant.ID).Error
		if err != nil {
			return err
		}
	}
	return nil
}

// releaseEntrants follows the finish or the deletion of a tournament's game, in the same transaction.
func (tx *batch) releaseEntrants(game *models.Game) error {
	tournament, err := tx.lockTournament(game.TournamentID.V)
	if err != nil {
		return err
	}
	var released []models.Entrant
	err = tx.Raw(`UPDATE entrants SET game_id = NULL, boards_done = next_board,
		absent = EXISTS (SELECT 1 FROM seats WHERE seats.game_id = entrants.game_id AND entrant_id = entrants.id AND stood_in)
		WHERE game_id = ? RETURNING id, bot`, game.ID).Scan(&released).Error
	if err != nil {
		return err
	}
	// A solo deals to a person only when they ask.
	waitsToBeAsked := tournament.Format == models.Solo && !tournament.Closing && len(released) == 1 && !released[0].Bot.Valid
	if waitsToBeAsked {
		tx.tell(released[0].ID, game.ID)
	} else {
		tournament.DueAt = Some(game.CreatedAt)
		tx.tell(DueTournaments, tournament.ID)
	}
	tx.tell(tournament.ID, game.ID)
	return tx.Exec("UPDATE tournaments SET version = version + 1, due_at = ? WHERE id = ?", tournament.DueAt, tournament.ID).Error
}
