package tournament

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

func numbered(n int) (entrants []models.Entrant) {
	for i := range n {
		entrants = append(entrants, models.Entrant{Number: i, Place: store.Some(int64(i))})
	}
	return entrants
}

func TestMatchPointsAreTheManualsExample(t *testing.T) {
	var playings []store.Playing
	for entrant, score := range []int{24, -120, 96, 24, 500} {
		playings = append(playings, store.Playing{Entrants: []*int{&entrant, nil, nil}, Scores: []int{score, -score / 2, -score / 2}})
	}
	entrants := numbered(6)
	entrants[4].Removed = true
	var got [][3]float64
	for _, row := range rank(&models.Tournament{Format: models.Solo, Boards: 1, Round: 1}, entrants, playings, 1).standings {
		got = append(got, [3]float64{float64(row.Rank), float64(row.Entrant.Entrant), *row.MatchPoints})
	}
	assert.Equal(t, [][3]float64{{1, 2, 100}, {2, 0, 50}, {2, 3, 50}, {4, 5, 0}, {5, 1, 0}}, got)
}

func TestADuelsIntervalsTakeEachBoardAsOneSample(t *testing.T) {
	var playings []store.Playing
	first, second := 0, 1
	for board, landlordsScores := range [][2]int{{-2, 2}, {2, 2}, {2, -2}, {4, -2}} {
		for leg, score := range landlordsScores {
			landlord, farmer := []*int{&first, &second}[leg], []*int{&second, &first}[leg]
			playings = append(playings, store.Playing{Board: board, Entrants: []*int{landlord, farmer, farmer}, Scores: []int{score, -score / 2, -score / 2}})
		}
	}
	duel := &models.Tournament{Format: models.Duel}
	r := rank(duel, numbered(2), playings, 4)
	// The boards' mean scores are -2, 0, 2 and 3, whose standard error is 1.1087.
	score, share := r.standings[0].MeanScore, r.standings[0].WinShare
	assert.InDeltaSlice(t, []float64{0.75, -1.4230, 2.9230}, []float64{score.Mean, *score.Low, *score.High}, 1e-4)
	// Their shares are 0, 1/2, 1 and 1: the error of 4.09 independent trials.
	assert.InDeltaSlice(t, []float64{0.625, 0.2222, 0.9067}, []float64{share.Mean, *share.Low, *share.High}, 1e-3)
	assert.Equal(t, r.standings[1].Results, r.pairs[1].Results)
	assert.Nil(t, rank(duel, numbered(2), playings[:2], 1).standings[0].WinShare.Low)
}

// Live games finish in a random order, and entrants are removed on the way.
func TestADuelsScheduleNeverSticksAndMissesNoMeeting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		duel, entrants := &models.Tournament{Format: models.Duel, Boards: 2, Rounds: 1, Round: 1}, numbered(2+random.IntN(9))
		var live []seating
		played := map[[3]int]int{}
		for f := fieldOf(duel, entrants); !f.isPlayedOut(); f = fieldOf(duel, entrants) {
			if f.skipMissingOpponents() {
				continue
			}
			for _, next := range f.readyTables(3) {
				for _, step := range next.steps {
					require.False(t, step.Entrant.GameID.Valid)
					step.Entrant.GameID, step.Entrant.NextBoard, step.Entrant.NextLeg = store.Some("live"), step.NextBoard, step.NextLeg
				}
				live = append(live, next)
			}
			require.NotEmpty(t, live)
			at := random.IntN(len(live))
			played[[3]int{live[at].board, live[at].seats[0].Number, live[at].seats[1].Number}]++
			for _, step := range live[at].steps {
				step.Entrant.GameID.Valid, step.Entrant.BoardsDone = false, step.Entrant.NextBoard
			}
			if live = slices.Delete(live, at, at+1); random.IntN(40) == 0 {
				entrants[random.IntN(len(entrants))].Removed = true
			}
		}
		for a := range rosterOf(entrants) {
			for b := range rosterOf(entrants) {
				if a != b {
					require.Equal(t, []int{1, 1}, []int{played[[3]int{0, a, b}], played[[3]int{1, a, b}]})
				}
			}
		}
	}
}

// seatRounds seats some rounds by random standings, and returns how often two met again and one sat again in a seat.
func seatRounds(t *testing.T, entrants, seats, rounds int) (meetings, sameSeats int) {
	random := rand.New(rand.NewPCG(3, 4))
	var playings []store.Playing
	for round := range rounds {
		tables := make([]store.Playing, (entrants+seats-1)/seats)
		for i := range tables {
			tables[i] = store.Playing{Board: round, Entrants: make([]*int, seats)}
		}
		places := pastOf(playings, 1).places(random.Perm(entrants), seats)
		require.Len(t, places, entrants)
		for entrant, place := range places {
			require.Nil(t, tables[place/seats].Entrants[place%seats])
			tables[place/seats].Entrants[place%seats] = &entrant
		}
		for _, table := range tables[:len(tables)-1] {
			require.NotContains(t, table.Entrants, (*int)(nil), "only the last table has bots")
		}
		playings = append(playings, tables...)
	}
	p := pastOf(playings, 1)
	for _, times := range p.met {
		meetings += times - 1
	}
	for _, times := range p.sat {
		sameSeats += times - 1
	}
	return meetings / 2, sameSeats
}

func TestSeatingAvoidsRepeatsWhereItCan(t *testing.T) {
	for _, c := range []struct{ entrants, seats, rounds, meetings int }{
		{9, 3, 4, 0}, {16, 4, 3, 0}, {14, 3, 3, 0}, {200, 4, 8, 0}, {6, 3, 2, 2}, {1, 4, 3, 0},
	} {
		meetings, _ := seatRounds(t, c.entrants, c.seats, c.rounds)
		assert.Equal(t, c.meetings, meetings, c)
	}
	_, sameSeats := seatRounds(t, 4, 4, 4)
	assert.Zero(t, sameSeats)
}

func TestWithoutRepeatsTablesFollowTheStandings(t *testing.T) {
	assert.Equal(t, map[int]int{4: 0, 2: 1, 0: 2, 3: 3, 1: 4}, pastOf(nil, 1).places([]int{4, 2, 0, 3, 1}, 3))
}
