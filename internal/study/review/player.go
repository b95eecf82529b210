package review

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// latestGames is how many of a player's games [Service.Accuracy] reads.
const latestGames = 50

// Accuracy sums up the stored reviews of a player's latest games. Anybody else sees
// only the public ones, which the games of a board in play never are. rules may be "".
func (s *Service) Accuracy(ctx context.Context, playerID, rules string, caller store.Caller) (*wire.PlayerAccuracy, error) {
	if _, err := s.store.Player(ctx, playerID); err != nil {
		return nil, err
	}
	own := caller.Player != nil && caller.Player.ID == playerID
	filter := store.Filter{PlayerID: playerID, Unlisted: own, Phase: engine.PhaseFinished, Rules: rules, Variant: reviewable()}
	games, err := s.store.List(ctx, filter, store.Cursor{}, latestGames)
	if err != nil {
		return nil, err
	}
	// A fork's first moves may be somebody else's.
	games = slices.DeleteFunc(games, func(rows store.Rows) bool { return rows.Game.ParentID.Valid || !rows.Game.Landlord.Valid })
	slices.SortStableFunc(games, func(a, b store.Rows) int { return cmp.Compare(a.Game.FinishedAt.V, b.Game.FinishedAt.V) })

	total, faults := &wire.PlayerAccuracy{Games: []wire.GameAccuracy{}, Unreviewed: []string{}}, map[wire.FaultCode]int{}
	for i := range games {
		game, seat := &games[i].Game, store.SeatOfPlayer(games[i].Seats, playerID)
		body, err := s.store.Review(ctx, game.ID, Version)
		if err != nil {
			return nil, err
		}
		var review wire.Review
		if json.Unmarshal(body, &review) != nil || seat >= len(review.Seats) {
			total.Unreviewed = append(total.Unreviewed, game.ID)
			continue
		}
		madeForThem, err := s.store.StandInMoves(ctx, game.ID)
		if err != nil {
			return nil, err
		}
		moves := slices.DeleteFunc(review.Moves, func(move wire.ReviewedMove) bool {
			return move.Seat != seat || slices.Contains(madeForThem, move.Seq)
		})
		if accuracy := accuracyOf(moves); accuracy != nil {
			role := "farmer"
			if int64(seat) == game.Landlord.V {
				role = "landlord"
			}
			total.Games = append(total.Games, wire.GameAccuracy{
				GameID: game.ID, FinishedAt: store.Time(game.FinishedAt.V), Rules: game.Rules, Role: role, Accuracy: *accuracy,
			})
		}
		for _, move := range moves {
			if move.Reason != nil {
				faults[move.Reason.Code]++
			}
		}
	}
	total.Landlord, total.Farmer, total.Reasons = meanAs("landlord", total.Games), meanAs("farmer", total.Games), commonestFirst(faults)
	return total, nil
}

// reviewable passes over wild games while they have no networks, so that they crowd out no others.
func reviewable() store.Variant {
	if wild, err := engine.OneDeck().With(engine.Options{Wild: new(true)}); err == nil && checkRules(wild) == nil {
		return store.Variant{}
	}
	return store.Variant{Wild: new(false)}
}

func meanAs(role string, games []wire.GameAccuracy) *float64 {
	var sum, count float64
	for _, game := range games {
		if game.Role == role {
			sum, count = sum+game.Accuracy, count+1
		}
	}
	if count == 0 {
		return nil
	}
	return new(math.Round(10*sum/count) / 10)
}

func commonestFirst(faults map[wire.FaultCode]int) []wire.ReasonCount {
	counts := []wire.ReasonCount{}
	for code, count := range faults {
		counts = append(counts, wire.ReasonCount{Code: code, Count: count})
	}
	slices.SortFunc(counts, func(a, b wire.ReasonCount) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Code, b.Code)) })
	return counts
}
