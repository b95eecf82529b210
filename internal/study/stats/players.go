package stats

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// identity keeps a person called "easy" apart from that bot, and a player from whoever sits under their name.
type identity struct {
	kind int
	key  string
}

const label, bot, known = 0, 1, 2

// nameless is anybody who is not a player and gave no name. Nothing tells two of them apart, so they are left out.
var nameless = identity{label, ""}

func botCalled(name string) identity { return identity{bot, strings.ToLower(strings.TrimSpace(name))} }

func identityOf(seat store.SeatFigures) identity {
	switch {
	case seat.Bot != "":
		return botCalled(seat.Bot)
	case seat.PlayerID != "":
		return identity{known, seat.PlayerID}
	}
	return identity{label, seat.NameKey}
}

type players map[identity]*player

type player struct {
	identity
	// name is the spelling that sorts first, so the order of the games does not matter.
	name string
	// place is that of the first condition of the query that they meet, and otherwise the highest.
	place                   uint
	total, landlord, farmer wire.RoleStats
}

func (all players) add(seat store.SeatFigures, wanted []seatTest) {
	who := identityOf(seat)
	if who == nameless {
		return
	}
	p := all[who]
	if p == nil {
		p = &player{identity: who, name: seat.Name, place: math.MaxUint}
		all[who] = p
	}
	p.name = min(p.name, seat.Name)
	p.place = min(p.place, uint(slices.IndexFunc(wanted, func(test seatTest) bool { return test(seat) })))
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
func (all players) list(limit int) []wire.PlayerStats {
	sorted := slices.SortedFunc(maps.Values(all), func(a, b *player) int {
		return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(b.total.Games, a.total.Games), strings.Compare(a.key, b.key), cmp.Compare(a.kind, b.kind))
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
	if p.kind == known {
		stats.PlayerID = &p.key
	}
	return stats
}

// nameAsNow gives guests and accounts the names that they have now, whatever they sat under.
func nameAsNow(ctx context.Context, games *store.Store, list []wire.PlayerStats) error {
	var ids []string
	for _, listed := range list {
		if listed.PlayerID != nil {
			ids = append(ids, *listed.PlayerID)
		}
	}
	found, err := games.PlayersByID(ctx, ids)
	for i, listed := range list {
		if listed.PlayerID != nil && found[*listed.PlayerID] != nil {
			var seat models.Seat
			store.SetPlayer(&seat, found[*listed.PlayerID])
			list[i].Name, list[i].Account = cmp.Or(store.Pointer(seat.Name), listed.Name), store.Pointer(seat.Account)
		}
	}
	return err
}
