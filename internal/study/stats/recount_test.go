package stats_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/stats"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// This file counts the slow way, from the records' moves and results alone.

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func count[T any](items []T, keep func(T) bool) int64 { return int64(len(where(items, keep))) }

func over(part int64, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

// Labels sort by name, and then a person before a bot.
func personLabel(name string) string { return strings.ToLower(name) + " 1" }
func botLabel(name string) string    { return strings.ToLower(name) + " 2" }

func labelOf(seat replay.Seat) string {
	if seat.Bot != nil {
		return botLabel(*seat.Bot)
	}
	return personLabel(*cmp.Or(seat.Name, new("")))
}

func isWild(record *replay.Record) bool    { return record.Deal.WildRank != nil }
func isClumped(record *replay.Record) bool { return record.Options.Shuffle == engine.ShuffleClumped }

func matches(record *replay.Record, query stats.Query) bool {
	seated := func(label string) bool {
		return count(record.Seats, func(seat replay.Seat) bool { return labelOf(seat) == label }) > 0
	}
	return (query.Collection == "" && record.Listing.Public || record.Listing.CollectionHash == store.Hash(query.Collection)) &&
		(query.Rules == "" || query.Rules == record.Rules) &&
		(query.Wild == nil || *query.Wild == isWild(record)) && (query.Clumped == nil || *query.Clumped == isClumped(record)) &&
		(query.Sources == nil || slices.Contains(query.Sources, string(record.Source))) &&
		!record.FinishedAt.Before(query.From) && (query.Until.IsZero() || record.FinishedAt.Before(query.Until)) &&
		(query.Player == "" || seated(personLabel(query.Player))) && (query.Bot == "" || seated(botLabel(query.Bot)))
}

// highestBid is the landlord's, in games that are bid by points.
func highestBid(record *replay.Record) replay.Move {
	return slices.MaxFunc(record.Moves, func(a, b replay.Move) int { return a.Bid - b.Bid })
}

func recount(records []*replay.Record, query stats.Query) wire.Stats {
	ended := func(reason engine.Reason) []*replay.Record {
		return where(records, func(record *replay.Record) bool { return record.Result.Reason == reason })
	}
	landlordWon := func(record *replay.Record) bool { return *record.Result.Winner == engine.Landlord }
	played := ended(engine.PlayedOut)
	springs := where(played, func(record *replay.Record) bool { return record.Result.Spring })
	var plays []replay.Move
	for _, record := range played {
		plays = append(plays, where(record.Moves, func(move replay.Move) bool { return move.Play != nil })...)
	}
	bombs := count(plays, func(move replay.Move) bool { return move.Play.Type == int(engine.Bomb) })
	want := wire.Stats{
		Games: int64(len(records)), PlayedOut: int64(len(played)),
		AllPassed: int64(len(ended(engine.AllPassed))), Abandoned: int64(len(ended(engine.Abandoned))),
		WildGames: count(played, isWild), ClumpedGames: count(played, isClumped),
		LandlordWins: count(played, landlordWon), LandlordShare: over(count(played, landlordWon), len(played)),
		Bombs: bombs, BombsPerGame: over(bombs, len(played)), Springs: int64(len(springs)), LandlordSprings: count(springs, landlordWon),
	}
	for _, bid := range []int{1, 2, 3} {
		games := where(played, func(record *replay.Record) bool { return highestBid(record).Bid == bid })
		wins := count(games, landlordWon)
		want.Bids = append(want.Bids, wire.BidStats{Bid: bid, Games: int64(len(games)), LandlordWins: wins, LandlordShare: over(wins, len(games))})
	}
	for _, kind := range store.Kinds[:store.UsualKinds] {
		n := count(plays, func(move replay.Move) bool { return move.Play.Kind == kind })
		want.Kinds = append(want.Kinds, wire.KindStats{Kind: kind, Plays: n, Share: over(n, len(plays)), PerGame: over(n, len(played))})
	}
	players := recountPlayers(played, query)
	want.Players, want.PlayerCount = players[:min(len(players), query.MaxPlayers)], int64(len(players))
	return want
}

type sitting struct {
	replay.Seat
	landlord, won bool
	score         int64
}

func recountPlayers(played []*replay.Record, query stats.Query) []wire.PlayerStats {
	sittings := map[string][]sitting{}
	for _, record := range played {
		for i, seat := range record.Seats {
			landlord := highestBid(record).Seat == i
			won := landlord == (*record.Result.Winner == engine.Landlord)
			sittings[labelOf(seat)] = append(sittings[labelOf(seat)], sitting{seat, landlord, won, int64(record.Result.Scores[i])})
		}
	}
	delete(sittings, personLabel(""))
	weight := func(label string) int {
		switch {
		case query.Player != "" && label == personLabel(query.Player):
			return 2e6
		case label == botLabel(query.Bot):
			return 1e6
		}
		return len(sittings[label])
	}
	players := []wire.PlayerStats{}
	for _, label := range slices.SortedFunc(maps.Keys(sittings), func(a, b string) int { return cmp.Or(weight(b)-weight(a), cmp.Compare(a, b)) }) {
		all := sittings[label]
		player := wire.PlayerStats{
			Bot: all[0].Bot, Total: recountRole(all),
			Landlord: recountRole(where(all, func(s sitting) bool { return s.landlord })),
			Farmer:   recountRole(where(all, func(s sitting) bool { return !s.landlord })),
		}
		if player.Bot == nil {
			player.Name = slices.MinFunc(all, func(a, b sitting) int { return cmp.Compare(*a.Name, *b.Name) }).Name
		}
		players = append(players, player)
	}
	return players
}

func recountRole(sittings []sitting) wire.RoleStats {
	role := wire.RoleStats{Games: int64(len(sittings)), Wins: count(sittings, func(s sitting) bool { return s.won })}
	for _, s := range sittings {
		role.Score += s.score
	}
	role.WinShare, role.MeanScore = over(role.Wins, len(sittings)), over(role.Score, len(sittings))
	return role
}
