package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// Mine returns a puzzle from the ending of a game, or nil if it has none. It takes only one, since
// a game's next would give it away, and always the same one.
func Mine(ctx context.Context, game *engine.Game) (*models.Puzzle, error) {
	if result := game.Result(); result == nil || result.Reason != engine.PlayedOut {
		return nil, nil
	}
	leads := lateLeads(game)
	// In the order of their ids, which favours no size.
	slices.SortFunc(leads, func(a, b engine.Position) int { return cmp.Compare(rowOf(&a).ID, rowOf(&b).ID) })
	for i := range leads {
		if found, err := compose(ctx, &leads[i]); found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

// lateLeads returns the hands before each late play of a game, with each seat in turn as the player. House rules are left behind.
func lateLeads(game *engine.Game) (leads []engine.Position) {
	rules, _ := engine.NewRules(game.Rules().Name(), engine.Options{})
	seats, late := rules.Seats(), game.Position()
	for _, move := range slices.Backward(game.Moves()) {
		if late.Hands[move.Seat] += move.Play.Counts; cardsIn(&late) > seats*mostCardsPerSeat {
			break
		}
		for leader := 0; leader < seats && !move.Play.IsPass(); leader++ {
			lead := engine.Position{Rules: rules, Landlord: (late.Landlord - leader + seats) % seats}
			for seat := range seats {
				lead.Hands[seat] = late.Hands[(leader+seat)%seats]
			}
			leads = append(leads, lead)
		}
	}
	return leads
}

// BotsGames yields a database's finished games of some rules that may be mined, newest first. It reports each damaged one, and leaves it out.
func BotsGames(ctx context.Context, db *store.Store, rules engine.Rules, report func(error)) iter.Seq2[*engine.Game, error] {
	return func(yield func(*engine.Game, error) bool) {
		for id, err := range db.Listed(ctx, store.Filter{Unlisted: true, Phase: engine.PhaseFinished, Rules: rules.Name()}) {
			var rows *store.Rows
			if err == nil {
				rows, err = db.Load(ctx, id)
			}
			if err != nil && !errors.Is(err, store.ErrNotFound) { // unless it was deleted meanwhile
				yield(nil, err)
				return
			}
			if rows == nil || !mayBeMined(rows) {
				continue
			}
			if _, game, err := rows.Rebuild(); err != nil {
				report(fmt.Errorf("game %s is damaged: %w", id, err))
			} else if !yield(game, nil) {
				return
			}
		}
	}
}

// mayBeMined keeps out of a puzzle, which anybody can see, the cards of a person's unlisted game and of a tournament's board.
func mayBeMined(rows *store.Rows) bool {
	bots := 0
	for _, seat := range rows.Seats {
		if seat.Bot.Valid {
			bots++
		}
	}
	return !rows.Game.TournamentID.Valid && (bots == len(rows.Seats) || bots > 0 && rows.Game.Public)
}
