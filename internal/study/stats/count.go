// Package stats turns the store's sums over finished games into the figures that
// people read. docs/play.md says which games count.
package stats

import (
	"context"
	"slices"
	"strings"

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
	var wanted []identity
	if query.Player != "" {
		query.NameKey = store.NameKey(query.Player)
		wanted = append(wanted, identity{person, query.NameKey})
	}
	if query.Bot != "" {
		wanted = append(wanted, botCalled(query.Bot))
	}
	sums := counter{players: players{}}
	err := games.EachTally(ctx, query.TallyFilter, func(game *store.Figures) {
		if game == nil {
			sums.stats.Damaged++
		} else if seatsAll(game, wanted) {
			sums.add(game)
		}
	})
	if err != nil {
		return nil, err
	}
	stats := sums.finish()
	stats.Players, stats.PlayerCount = sums.players.list(wanted, query.MaxPlayers), int64(len(sums.players))
	return stats, nil
}

// identity keeps a person called "easy" apart from that bot.
type identity struct {
	kind int
	key  string
}

const person, bot = 0, 1

func botCalled(name string) identity { return identity{bot, strings.ToLower(strings.TrimSpace(name))} }

func identityOf(seat store.SeatFigures) identity {
	if seat.Bot != "" {
		return botCalled(seat.Bot)
	}
	return identity{person, seat.NameKey}
}

func seatsAll(game *store.Figures, wanted []identity) bool {
	for _, who := range wanted {
		if !slices.ContainsFunc(game.Seats, func(seat store.SeatFigures) bool { return identityOf(seat) == who }) {
			return false
		}
	}
	return true
}

// counter holds the sums from which every figure follows.
type counter struct {
	stats   wire.Stats
	bids    [engine.MaxBid]wire.BidStats
	plays   [len(store.Kinds)]int64
	players players
}

func (c *counter) add(game *store.Figures) {
	c.stats.Games++
	switch game.Reason {
	case engine.AllPassed:
		c.stats.AllPassed++
	case engine.Abandoned:
		c.stats.Abandoned++
	case engine.PlayedOut:
		c.addPlayedOut(game)
	}
}

func (c *counter) addPlayedOut(game *store.Figures) {
	var landlordWins int64
	for _, seat := range game.Seats {
		c.players.add(seat)
		if seat.Landlord && seat.Score > 0 {
			landlordWins = 1
		}
	}
	c.stats.PlayedOut++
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
