package tournament

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/internal/platform/estimate"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// ranking is a tournament's standings over some of its boards. It never changes.
type ranking struct {
	standings []wire.Standing
	pairs     []wire.Pairing
}

// roster is the entrants who count, by number.
type roster map[int]*models.Entrant

func rosterOf(entrants []models.Entrant) roster {
	present := roster{}
	for i := range entrants {
		if !entrants[i].Removed {
			present[entrants[i].Number] = &entrants[i]
		}
	}
	return present
}

func (r roster) has(number *int) bool { return number != nil && r[*number] != nil }

// rank counts the playings of the first boards. They come in the order of their boards.
func rank(t *models.Tournament, entrants []models.Entrant, playings []store.Playing, boards int) *ranking {
	present, isDuel := rosterOf(entrants), t.Format == models.Duel
	sheets, pairs := scoresheets[int]{}, scoresheets[[2]int]{}
	for _, playing := range playings {
		switch first := playing.Entrants[0]; {
		case !isDuel:
			for seat, number := range playing.Entrants {
				if present.has(number) {
					sheets.add(*number, playing.Board, playing.Scores[seat])
				}
			}
		case present.has(first) && present.has(playing.Entrants[1]):
			second, score := playing.Entrants[1], playing.Scores[0] // the farmers share what the landlord loses
			sheets.add(*first, playing.Board, score)
			sheets.add(*second, playing.Board, -score)
			pairs.add([2]int{*first, *second}, playing.Board, score)
			pairs.add([2]int{*second, *first}, playing.Board, -score)
		}
	}
	r := &ranking{standings: []wire.Standing{}, pairs: []wire.Pairing{}}
	var points map[int]float64
	if !isDuel {
		points = present.sumMatchPoints(playings)
	}
	for _, number := range slices.Sorted(maps.Keys(present)) {
		standing := wire.Standing{Entrant: entrantOf(present[number]), Results: sheets[number].results(isDuel)}
		if !isDuel {
			standing.MatchPoints = new(round(points[number] / float64(max(1, min(boards, boardsBegun(t))))))
		}
		r.standings = append(r.standings, standing)
	}
	slices.SortStableFunc(r.standings, compareStandings)
	for i := range r.standings {
		if r.standings[i].Rank = i + 1; i > 0 && compareStandings(r.standings[i-1], r.standings[i]) == 0 {
			r.standings[i].Rank = r.standings[i-1].Rank
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(pairs), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		r.pairs = append(r.pairs, wire.Pairing{Entrant: pair[0], Opponent: pair[1], Results: pairs[pair].results(true)})
	}
	return r
}

func compareStandings(a, b wire.Standing) int {
	figure := func(s *wire.Standing) float64 {
		if s.MatchPoints != nil {
			return *s.MatchPoints
		}
		return float64(s.Wins) / float64(max(1, s.Games))
	}
	return cmp.Or(cmp.Compare(figure(&b), figure(&a)), cmp.Compare(b.Score, a.Score))
}

// round drops the last bits of a sum, which would part entrants who tie.
func round(figure float64) float64 { return math.Round(figure*1e9) / 1e9 }

// scoresheet has an entry for each board that was played.
type scoresheet []boardResult

type boardResult struct{ board, games, wins, score int }

type scoresheets[Key comparable] map[Key]scoresheet

func (all scoresheets[Key]) add(key Key, board, score int) {
	sheet := all[key]
	if len(sheet) == 0 || sheet[len(sheet)-1].board != board {
		sheet = append(sheet, boardResult{board: board})
		all[key] = sheet
	}
	last := &sheet[len(sheet)-1]
	last.games, last.score = last.games+1, last.score+score
	if score > 0 {
		last.wins++
	}
}

func (sheet scoresheet) results(withIntervals bool) (sums wire.Results) {
	var wins, scores []estimate.Sample
	for _, board := range sheet {
		sums.Games, sums.Wins, sums.Score = sums.Games+board.games, sums.Wins+board.wins, sums.Score+int64(board.score)
		wins, scores = append(wins, estimate.Sample{Amount: board.wins, OutOf: board.games}), append(scores, estimate.Sample{Amount: board.score, OutOf: board.games})
	}
	if withIntervals && len(sheet) > 0 {
		sums.WinShare, sums.MeanScore = intervalOf(estimate.Share(wins), len(sheet)), intervalOf(estimate.Ratio(scores), len(sheet))
	}
	return sums
}

func intervalOf(found *estimate.Estimate, boards int) *wire.Interval {
	if boards < 2 {
		return &wire.Interval{Mean: found.Value}
	}
	return &wire.Interval{Mean: found.Value, Low: &found.Low, High: &found.High}
}
