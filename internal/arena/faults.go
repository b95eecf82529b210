package arena

import (
	"cmp"
	"slices"
	"sync"

	"github.com/doudizhu/doudizhu/internal/ai/outside"
)

// Faults are the turns that a program failed: one at most for each seat of each game.
type Faults struct {
	Total int                       `json:"total"`
	Kinds map[outside.FaultKind]int `json:"kinds"`
	// First is the earliest of each kind, in the order of their deals.
	First []Fault `json:"first"`
}

// Fault is one of them, with its deal's number.
type Fault struct {
	Deal int `json:"deal"`
	outside.Fault
}

// add counts a number of faults of one kind, of which first is the earliest.
func (f *Faults) add(first Fault, count int) {
	if f.Kinds == nil {
		f.Kinds = map[outside.FaultKind]int{}
	}
	f.Total += count
	f.Kinds[first.Kind] += count
	if i := slices.IndexFunc(f.First, func(kept Fault) bool { return kept.Kind == first.Kind }); i < 0 {
		f.First = append(f.First, first)
	} else if first.Deal < f.First[i].Deal {
		f.First[i] = first
	}
	slices.SortFunc(f.First, func(a, b Fault) int { return cmp.Or(a.Deal-b.Deal, cmp.Compare(a.Kind, b.Kind)) })
}

// faultLog gathers a player's faults from deals that are played at once.
type faultLog struct {
	mu sync.Mutex
	Faults
}

func (l *faultLog) add(player *Player, deal int, games []Game) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, game := range games {
		for _, fault := range game.Faults {
			if game.Seats[fault.Seat] == player {
				l.Faults.add(Fault{deal, *fault}, 1)
			}
		}
	}
}
