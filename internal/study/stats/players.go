package stats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

type players map[identity]*player

type player struct {
	identity
	// name is the spelling that sorts first, so the order of the games does not matter.
	name             string
	landlord, farmer role
}

type role struct{ games, wins, score int64 }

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
	played.games++
	played.score += int64(seat.Score)
	if seat.Score > 0 {
		played.wins++
	}
}

// list returns up to limit players: the wanted ones, then those with the most
// games. It sorts no more than it returns.
func (all players) list(wanted []identity, limit int) []wire.PlayerStats {
	var first, others []*player
	for _, who := range wanted {
		if all[who] != nil {
			first = append(first, all[who])
		}
	}
	for who, p := range all {
		if len(others) == limit && byGames(p, others[limit-1]) > 0 || slices.Contains(wanted, who) {
			continue
		}
		place, _ := slices.BinarySearchFunc(others, p, byGames)
		others = slices.Insert(others[:min(len(others), limit-1)], place, p)
	}
	list := make([]wire.PlayerStats, min(limit, len(all)))
	for i, p := range append(first, others...)[:len(list)] {
		list[i] = p.stats()
	}
	return list
}

// byGames breaks ties by name, and puts a person before the bot of the same name.
func byGames(a, b *player) int {
	order := cmp.Or(cmp.Compare(b.total().games, a.total().games), strings.Compare(a.key, b.key))
	switch {
	case order != 0:
		return order
	case a.isBot:
		return 1
	}
	return -1
}

func (p *player) total() role {
	return role{p.landlord.games + p.farmer.games, p.landlord.wins + p.farmer.wins, p.landlord.score + p.farmer.score}
}

func (p *player) stats() wire.PlayerStats {
	stats := wire.PlayerStats{Total: p.total().stats(), Landlord: p.landlord.stats(), Farmer: p.farmer.stats()}
	if p.isBot {
		stats.Bot = &p.key
	} else if p.name != "" {
		stats.Name = &p.name
	}
	return stats
}

func (r role) stats() wire.RoleStats {
	return wire.RoleStats{Games: r.games, Wins: r.wins, WinShare: ratio(r.wins, r.games), Score: r.score, MeanScore: ratio(r.score, r.games)}
}
