package tournament

import (
	"context"
	"fmt"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// VerifyAll reports each tournament whose games are not dealt from its seed, once each, or whose entrants' rows do not fit them.
func VerifyAll(ctx context.Context, stored *store.Store, report func(error)) (checked, differing int, err error) {
	const pageSize = 100
	for after := (store.Cursor{}); ; {
		page, err := stored.Tournaments(ctx, store.TournamentFilter{All: true}, after, pageSize)
		if err != nil || len(page) == 0 {
			return checked, differing, err
		}
		for _, t := range page {
			rows, err := stored.LoadTournament(ctx, t.ID)
			if err != nil {
				return checked, differing, err
			}
			checked, after = checked+1, store.Cursor{CreatedAt: t.CreatedAt, ID: t.ID}
			if err := verify(rows); err != nil {
				differing++
				report(fmt.Errorf("tournament %s differs: %w", t.ID, err))
			}
		}
	}
}

func verify(rows *store.TournamentRows) error {
	t := &rows.Tournament
	if present := len(rosterOf(rows.Entrants)); present != t.EntrantCount {
		return fmt.Errorf("entrant_count is %d, but it has %d", t.EntrantCount, present)
	}
	type turn struct{ board, entrant, farmer int }
	taken, playing := map[turn]bool{}, map[int]string{}
	for _, game := range rows.Games {
		var numbers []*int
		switch err := store.ReadJSON("seats", game.Entrants, &numbers); {
		case err != nil || len(numbers) < 2 || t.Format == models.Duel && (numbers[0] == nil || numbers[1] == nil):
			return fmt.Errorf("game %s does not name its entrants", game.ID)
		case game.Board < 0 || game.Board >= boardsBegun(t) || game.Seed.V != boardSeed(t, game.Board) || game.Rules != t.Rules:
			return fmt.Errorf("game %s is not dealt as board %d", game.ID, game.Board)
		case t.State != models.Running && !game.FinishedAt.Valid, t.State != models.Finished && game.Public:
			return fmt.Errorf("game %s shows a board that is in play", game.ID)
		}
		for seat, number := range numbers {
			if number == nil {
				continue
			}
			if *number < 0 || *number >= len(rows.Entrants) {
				return fmt.Errorf("game %s names entrant %d, whom it lacks", game.ID, *number)
			}
			if !game.FinishedAt.Valid {
				playing[*number] = game.ID
			}
			own := turn{board: game.Board, entrant: *number}
			if t.Format == models.Duel {
				if own.farmer = *numbers[1]; seat > 0 {
					continue
				}
			}
			if taken[own] {
				return fmt.Errorf("game %s is a second one of entrant %d on board %d", game.ID, *number, game.Board)
			}
			taken[own] = true
		}
	}
	for _, entrant := range rows.Entrants {
		if entrant.GameID.V != playing[entrant.Number] {
			return fmt.Errorf("the game_id of entrant %d is not the game that they are playing", entrant.Number)
		}
	}
	return nil
}
