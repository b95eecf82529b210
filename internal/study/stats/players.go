package stats

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

type players map[identity]*player

type player struct {
	identity
	// name is the spelling that sorts first, so the order of the games does not matter.
	name                    string
	total, landlord, farmer wire.RoleStats
}

func (all players) add(seat store.SeatFigures) {
	who := identityOf(seat)
	p := all[who]
	if p == nil {
		p = &player{identity: who, name: seat.Name}
		all[who] = p
	}
	p.name = min(p.name, seat.Name)
	played := &p.farmer
	if seat.Landlord {
		played = &p.landlord
	}
	for _, role := range []*wire.RoleStats{&p.total, played} {
		role.Games++
		role.Score += int64(seat.Score)
		if seat.Score > 0 {
			role.Wins++
		}
	}
}

// list returns up to limit players: the wanted ones, then those with the most games.
func (all players) list(wanted []identity, limit int) []wire.PlayerStats {
	sorted := slices.SortedFunc(maps.Values(all), func(a, b *player) int {
		return cmp.Or(
			cmp.Compare(uint(slices.Index(wanted, a.identity)), uint(slices.Index(wanted, b.identity))), // not wanted is the highest
			cmp.Compare(b.total.Games, a.total.Games), strings.Compare(a.key, b.key), cmp.Compare(a.kind, b.kind))
	})
	list := make([]wire.PlayerStats, min(limit, len(all)))
	for i := range list {
		list[i] = sorted[i].stats()
	}
	return list
}

func (p *player) stats() wire.PlayerStats {
	stats := wire.PlayerStats{Total: p.total, Landlord: p.landlord, Farmer: p.farmer}
	for _, role := range []*wire.RoleStats{&stats.Total, &stats.Landlord, &stats.Farmer} {
		role.WinShare, role.MeanScore = ratio(role.Wins, role.Games), ratio(role.Score, role.Games)
	}
	if p.kind == bot {
		stats.Bot = &p.key
	} else if p.name != "" {
		stats.Name = &p.name
	}
	return stats
}
