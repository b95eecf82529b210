package arena

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

// MaxPlayers is the most in a round robin.
const MaxPlayers = 64

// RoundRobin is a match between every two players, all on the same deals.
type RoundRobin struct {
	Series
	Players   []Player
	TimeLimit time.Duration // as in [Match]
}

// Standings are the result of a round robin.
type Standings struct {
	Heading
	Games int `json:"games"`
	// Players are ranked by wins, and then by score.
	Players []Standing `json:"players"`
	// WinsAgainst has a row and a column for each of Players. It is the row's share of
	// wins against the column, and nil against itself.
	WinsAgainst [][]*Estimate `json:"wins_against"`
}

// Matches returns how many there are.
func (r *RoundRobin) Matches() int { return len(r.Players) * (len(r.Players) - 1) / 2 }

// Check fails, naming the cause, if it cannot be played.
func (r *RoundRobin) Check() error {
	if err := r.Series.Check(); err != nil {
		return err
	}
	switch players := len(r.Players); {
	case players < 2 || players > MaxPlayers:
		return fmt.Errorf("there must be 2 to %d players, not %d", MaxPlayers, players)
	case r.Deals*r.Matches() > MaxDeals:
		return fmt.Errorf("%d players can play %d deals at most, not %d", players, MaxDeals/r.Matches(), r.Deals)
	}
	for _, player := range r.Players {
		if err := player.check(r.Rules); err != nil {
			return err
		}
	}
	return nil
}

// Run plays the matches one after another, each as [Match.Run] does.
func (r *RoundRobin) Run(ctx context.Context, played func([]Game) error) (*Standings, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	entries := make([]*entry, len(r.Players))
	for i := range entries {
		entries[i] = &entry{deals: make([]tally, r.Deals), winsAgainst: map[*entry]*Estimate{}}
	}
	standings := &Standings{Heading: r.Heading()}
	for i, first := range entries {
		for j := i + 1; j < len(entries); j++ {
			match := Match{r.Series, [2]Player{r.Players[i], r.Players[j]}, r.TimeLimit}
			report, deals, err := match.run(ctx, played)
			if err != nil {
				return nil, err
			}
			standings.Games += report.Games
			first.add(entries[j], report, deals, 0)
			entries[j].add(first, report, deals, 1)
		}
	}

	for i, own := range entries {
		own.standing = standing(r.Players[i].Name, own.deals, 0)
		own.standing.Faults = own.faults
	}
	slices.SortStableFunc(entries, func(a, b *entry) int { return slices.Compare(b.rankedBy(), a.rankedBy()) })
	for _, own := range entries {
		row := make([]*Estimate, len(entries))
		for i, rival := range entries {
			row[i] = own.winsAgainst[rival]
		}
		standings.Players, standings.WinsAgainst = append(standings.Players, own.standing), append(standings.WinsAgainst, row)
	}
	return standings, nil
}

// entry adds up one player's matches. A deal stays one sample, whoever the rival was.
type entry struct {
	deals       []tally // in which it is player 0
	faults      Faults
	winsAgainst map[*entry]*Estimate
	standing    Standing
}

// add counts a match in which it was player i.
func (e *entry) add(rival *entry, report *Report, deals []tally, i int) {
	for number, deal := range deals {
		sum := &e.deals[number]
		sum.games += deal.games
		sum.noLandlord += deal.noLandlord
		sum.wins[0] += deal.wins[i]
		sum.score[0] += deal.score[i]
		sum.landlord[0] += deal.landlord[i]
		sum.landlordWins[0] += deal.landlordWins[i]
	}
	own := report.Players[i]
	e.winsAgainst[rival] = own.Wins
	for _, fault := range own.Faults.First {
		e.faults.add(fault, own.Faults.Kinds[fault.Kind])
	}
}

func (e *entry) rankedBy() []float64 {
	return []float64{cmp.Or(e.standing.Wins, &Estimate{}).Value, e.standing.Score.Value}
}
