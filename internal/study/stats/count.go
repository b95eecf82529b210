// Package stats turns the store's sums over finished games into the figures that
// people read. docs/play.md says which games count.
package stats

import (
	"context"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// Query chooses the games to count.
type Query struct {
	store.TallyFilter
	// Player is a person who must have had a seat, and Bot a bot, in any letter
	// case. Either may be "".
	Player, Bot string
	// MaxPlayers is the most players to list, and at least 1.
	MaxPlayers int
}

// Count returns the figures of the chosen games. It reads one row for each game.
func Count(ctx context.Context, games *store.Store, query Query) (*wire.Stats, error) {
	query.NameKey = store.NameKey(query.Player)
	wanted := query.wanted()
	sums := counter{players: players{}}
	err := games.EachTally(ctx, query.TallyFilter, func(game *store.Figures) {
		if game == nil {
			sums.stats.Damaged++
		} else if seatsAll(game, wanted) {
			sums.add(game, wanted)
		}
	})
	if err != nil {
		return nil, err
	}
	stats := sums.finish()
	stats.Players, stats.PlayerCount = sums.players.list(query.MaxPlayers), int64(len(sums.players))
	return stats, nameAsNow(ctx, games, stats.Players)
}

// seatTest is one of a query's conditions on who played.
type seatTest = func(store.SeatFigures) bool

func (q *Query) wanted() (tests []seatTest) {
	if q.PlayerID != "" {
		tests = append(tests, func(seat store.SeatFigures) bool { return seat.PlayerID == q.PlayerID })
	}
	if q.Player != "" {
		tests = append(tests, func(seat store.SeatFigures) bool { return seat.Bot == "" && seat.NameKey == q.NameKey })
	}
	if q.Bot != "" {
		wanted := botCalled(q.Bot)
		tests = append(tests, func(seat store.SeatFigures) bool { return identityOf(seat) == wanted })
	}
	return tests
}

func seatsAll(game *store.Figures, wanted []seatTest) bool {
	return !slices.ContainsFunc(wanted, func(test seatTest) bool { return !slices.ContainsFunc(game.Seats, test) })
}

// counter holds the sums from which every figure follows.
type counter struct {
	stats   wire.Stats
	bids    [engine.MaxBid]wire.BidStats
	plays   [len(store.Kinds)]int64
	players players
}

func (c *counter) add(game *store.Figures, wanted []seatTest) {
	c.stats.Games++
	switch game.Reason {
	case engine.AllPassed:
		c.stats.AllPassed++
	case engine.Abandoned:
		c.stats.Abandoned++
	case engine.PlayedOut:
		c.addPlayedOut(game, wanted)
	}
}

func (c *counter) addPlayedOut(game *store.Figures, wanted []seatTest) {
	var landlordWins int64
	for _, seat := range game.Seats {
		c.players.add(seat, wanted)
		if seat.Landlord && seat.Score > 0 {
			landlordWins = 1
		}
	}
	c.stats.PlayedOut++
	if game.Wild {
		c.stats.WildGames++
	}
	if game.Clumped {
		c.stats.ClumpedGames++
	}
	c.stats.LandlordWins += landlordWins
	c.bids[game.Bid-1].Games++
	c.bids[game.Bid-1].LandlordWins += landlordWins
	if game.Spring {
		c.stats.Springs++
		c.stats.LandlordSprings += landlordWins
	}
	for i, plays := range game.Plays {
		c.plays[i] += int64(plays)
	}
}

func (c *counter) finish() *wire.Stats {
	stats := c.stats
	for i, bid := range c.bids {
		bid.Bid, bid.LandlordShare = i+1, ratio(bid.LandlordWins, bid.Games)
		stats.Bids = append(stats.Bids, bid)
	}
	var allPlays int64
	for _, plays := range c.plays {
		allPlays += plays
	}
	for i, kind := range store.Kinds {
		plays := c.plays[i]
		if i >= store.UsualKinds && plays == 0 {
			continue
		}
		stats.Kinds = append(stats.Kinds, wire.KindStats{Kind: kind, Plays: plays, Share: ratio(plays, allPlays), PerGame: ratio(plays, stats.PlayedOut)})
		if kind == engine.KindBomb || kind == engine.KindRocket {
			stats.Bombs += plays
		}
	}
	stats.LandlordShare, stats.BombsPerGame = ratio(stats.LandlordWins, stats.PlayedOut), ratio(stats.Bombs, stats.PlayedOut)
	return &stats
}

func ratio(part, whole int64) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
