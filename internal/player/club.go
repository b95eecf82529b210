package player

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// maxClubGames bounds the work of one leaderboard, which rates its games anew.
const maxClubGames = 50_000

var clubFigures = map[string]func(*wire.Leader) int64{
	"rating": func(leader *wire.Leader) int64 { return int64(leader.Rating.Rating) },
	"score":  func(leader *wire.Leader) int64 { return leader.Score },
	"wins":   func(leader *wire.Leader) int64 { return int64(leader.Wins) },
	"games":  func(leader *wire.Leader) int64 { return int64(leader.Games) },
}

// Club returns the whole leaderboard of a collection's chosen games, by rating, score, wins or games.
func (s *Service) Club(ctx context.Context, games store.TallyFilter, sort string) ([]wire.Leader, error) {
	games.Sources = []string{string(replay.SourceServer)}
	if count, err := s.config.Store.CountTallies(ctx, games, maxClubGames+1); err != nil || count > maxClubGames {
		return nil, cmp.Or[error](err, problem.New(problem.BadRequest, "club_too_large", "most", maxClubGames).At("from"))
	}
	standings := clubStandings{}
	if err := s.config.Store.EachTallyInOrder(ctx, games, standings.add); err != nil {
		return nil, err
	}
	players, err := s.config.Store.PlayersByID(ctx, slices.Collect(maps.Keys(standings)))
	leaders := make([]wire.Leader, 0, len(players))
	for id, player := range players {
		if !player.ClosedAt.Valid {
			// As of their last game, so that a past season's table stays as it ended.
			leaders = append(leaders, wire.LeaderOf(player, standings[id], standings[id].PlayedAt))
		}
	}
	figure := clubFigures[sort]
	slices.SortFunc(leaders, func(a, b wire.Leader) int {
		return cmp.Or(cmp.Compare(figure(&b), figure(&a)), cmp.Compare(b.Rating.Rating, a.Rating.Rating), cmp.Compare(b.Player.ID, a.Player.ID))
	})
	return leaders, err
}

// clubStandings are by player id.
type clubStandings map[string]rating.Standing

// add counts a game that was played out by players alone. One who has been deleted counts as a newcomer each time.
func (c clubStandings) add(rules string, finishedAt time.Time, game *store.Figures) {
	pool, landlord := rating.PoolNamed(rules), slices.IndexFunc(game.Seats, func(seat store.SeatFigures) bool { return seat.Landlord })
	if game.Reason != engine.PlayedOut || pool == nil || landlord < 0 ||
		slices.ContainsFunc(game.Seats, func(seat store.SeatFigures) bool { return !seat.DealtToPlayer }) {
		return
	}
	before := make([]rating.Rating, len(game.Seats))
	for i, seat := range game.Seats {
		before[i] = c[seat.PlayerID].At(finishedAt)
	}
	for i, outcome := range pool.Outcomes(before, landlord, game.Seats[landlord].Score > 0) {
		if seat := game.Seats[i]; seat.PlayerID != "" {
			standing := c[seat.PlayerID]
			standing.Add(outcome, seat.Score, finishedAt)
			c[seat.PlayerID] = standing
		}
	}
}
