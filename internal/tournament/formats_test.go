package tournament_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

func TestInADuelEveryTwoPlayEachBoardFromBothSides(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duel", 2, append(named(2), fields{"bot": "easy"}))
	assert.Empty(t, cup.Tokens[2])
	assert.Nil(t, cup.Next(cup.Tokens[0]), "before the start")
	cup.Start()
	for cup.View("").State != "finished" {
		cup.PlayOut(cup.Tokens[:2]...)
	}

	view, sums := cup.View(""), map[int]wire.Results{}
	for board := range 2 {
		var sides [][2]int
		playings := cup.Playings("", board)
		for _, playing := range playings {
			landlord, farmer := *playing.Entrants[0], *playing.Entrants[1]
			sides = append(sides, [2]int{landlord, farmer})
			assert.Equal(t, []int{farmer, 0, 1}, []int{*playing.Entrants[2], *playing.Landlord, *playing.Bid})
			record := recordOf(server.Client, playing.GameID)
			assert.Equal(t, recordOf(server.Client, playings[0].GameID).Deal, record.Deal)
			assert.Equal(t, record.Result.Scores, playing.Scores)
			assert.Equal(t, engine.ActionPlay, record.Moves[0].Action)
			for entrant, score := range map[int]int{landlord: playing.Scores[0], farmer: playing.Scores[1] + playing.Scores[2]} {
				sum := sums[entrant]
				sums[entrant] = wire.Results{Games: sum.Games + 1, Wins: sum.Wins + min(1, max(0, score)), Score: sum.Score + int64(score)}
			}
		}
		assert.ElementsMatch(t, [][2]int{{0, 1}, {1, 0}, {0, 2}, {2, 0}, {1, 2}, {2, 1}}, sides)
	}
	for entrant, row := range standingsByEntrant(view) {
		assert.Equal(t, sums[entrant], wire.Results{Games: row.Games, Wins: row.Wins, Score: row.Score})
		assert.Equal(t, float64(row.Wins)/8, row.WinShare.Mean)
		assert.True(t, *row.WinShare.Low <= row.WinShare.Mean && row.WinShare.Mean <= *row.WinShare.High)
		assert.Nil(t, row.MatchPoints)
	}
	assert.Equal(t, "easy", *standingsByEntrant(view)[2].Name)
	assert.True(t, slices.IsSortedFunc(view.Standings, func(a, b wire.Standing) int { return b.Wins - a.Wins }))
	assert.Len(t, view.Pairs, 6)
}

func TestNextAnswersTheSameUntilTheGameIsOver(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duel", 1, named(2), fields{"rules": "two-deck"}).Start()
	landlord, farmers := cup.Next(cup.Tokens[0]), cup.Next(cup.Tokens[1])
	assert.Equal(t, []string{"", "", ""}, landlord.Tokens[1:])
	assert.Empty(t, farmers.Tokens[0])
	for seat := 1; seat < 4; seat++ {
		assert.Equal(t, seat, farmers.View(seat, "").You.Seat)
	}
	view := landlord.View(0, "")
	assert.Equal(t, &wire.TournamentBoard{ID: cup.ID, Board: 0}, view.Tournament)
	assert.Equal(t, "hints_off", reasonOf(landlord.Get(0, "/hint"), http.StatusForbidden))

	server.Restart()
	assert.Equal(t, farmers, cup.Next(cup.Tokens[1]))
	assert.Equal(t, 0, apitest.Read[wire.View](server.Get("/games/"+landlord.ID, cup.Tokens[0]), http.StatusOK).You.Seat, "an entrant's token is their seat's too")
	cup.Tables(cup.Tokens...)[0].PlayAsSeats()
	assert.Equal(t, "no_rematch_in_tournament", reasonOf(landlord.Post(0, "/rematch", nil), http.StatusForbidden))
	assert.Empty(t, cup.Next(cup.Tokens[0]).Tokens[0], "the sides change")
}

func TestADuplicateSeatsEachRoundByItsStandings(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duplicate", 1, named(9), fields{"rounds": 2}).Start()
	first := cup.Tables(cup.Tokens...)
	require.Len(t, first, 3)
	first[0].PlayAsSeats()
	first[1].PlayAsSeats()
	assert.Len(t, cup.Tables(cup.Tokens...), 1, "a round waits for its last table")
	first[2].PlayAsSeats()
	between := cup.View("")
	assert.Equal(t, 2, between.Round)
	cup.PlayOut(cup.Tokens...)
	require.Equal(t, "finished", cup.View("").State)

	tableOf := map[int]int{}
	for table, playing := range cup.Playings("", 0) {
		for _, entrant := range playing.Entrants {
			tableOf[*entrant] = table
		}
	}
	var best []int // of each table of the first round
	for _, row := range between.Standings {
		if !slices.ContainsFunc(best, func(other int) bool { return tableOf[other] == tableOf[row.Entrant.Entrant] }) {
			best = append(best, row.Entrant.Entrant)
		}
	}
	for _, playing := range cup.Playings("", 1) {
		seated := []int{*playing.Entrants[0], *playing.Entrants[1], *playing.Entrants[2]}
		assert.ElementsMatch(t, []int{0, 1, 2}, []int{tableOf[seated[0]], tableOf[seated[1]], tableOf[seated[2]]}, "nobody meets again")
		if slices.Contains(seated, best[0]) {
			assert.ElementsMatch(t, best, seated)
		}
	}
}

func TestBotsFillADuplicatesLastTableAndItsSeatsTurn(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duplicate", 3, named(4)).Start()
	cup.PlayOut(cup.Tokens...)
	seatsOf, points := map[int][]int{}, map[int]float64{}
	for board := range 3 {
		playings, fillers := cup.Playings("", board), 0
		require.Len(t, playings, 2)
		for i, playing := range playings {
			for seat, entrant := range playing.Entrants {
				if entrant == nil {
					fillers++
					assert.Equal(t, "strong", *recordOf(server.Client, playing.GameID).Seats[seat].Bot)
					continue
				}
				want, other := 50.0, playings[1-i]
				if other.Entrants[seat] != nil {
					want += 50 * float64(min(1, max(-1, playing.Scores[seat]-other.Scores[seat])))
				}
				assert.Equal(t, want, *playing.MatchPoints[seat])
				assert.Equal(t, fmt.Sprint("entrant ", *entrant), *playing.Names[seat])
				seatsOf[*entrant], points[*entrant] = append(seatsOf[*entrant], seat), points[*entrant]+want/3
			}
		}
		assert.Equal(t, 2, fillers)
	}
	rows := standingsByEntrant(cup.View(""))
	require.Len(t, rows, 4)
	for entrant, row := range rows {
		assert.ElementsMatch(t, []int{0, 1, 2}, seatsOf[entrant])
		assert.InDelta(t, points[entrant], *row.MatchPoints, 1e-6)
	}
}

func TestASoloIsPlayedWheneverEachLikes(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "solo", 2, named(1)).Start()
	cup.PlayOut(cup.Tokens[0])
	assert.Equal(t, 0, cup.View(cup.Tokens[0]).You.BoardsLeft)

	late := server.Guest("Bo")
	assert.Equal(t, join(cup, late.Token, nil), join(cup, late.Token, nil))
	game := cup.Next(late.Token)
	game.Tokens[0] = late.Token
	seats := game.PlayAsSeats().Seats
	assert.Equal(t, []string{late.Player.ID, "strong", "strong"}, []string{*seats[0].PlayerID, *seats[1].Bot, *seats[2].Bot})
	own := cup.View(late.Token)
	assert.Equal(t, []any{"running", 1, 1}, []any{own.State, own.You.Entrant.Entrant, own.You.BoardsLeft})
	assert.Equal(t, []wire.Board{{Board: 0, Round: 1, Visible: true}, {Board: 1, Round: 1}}, own.BoardList)

	cutOff := cup.Next(late.Token)
	rows := standingsByEntrant(finish(cup))
	assert.Equal(t, engine.Abandoned, recordOf(server.Client, cutOff.ID).Result.Reason)
	assert.Len(t, cup.Playings("", 1), 1)
	assert.Nil(t, cup.Next(late.Token))
	// Both made the same moves on board 0, and only one finished board 1.
	assert.Equal(t, []float64{50, 25}, []float64{*rows[0].MatchPoints, *rows[1].MatchPoints})
	assert.Equal(t, []int{2, 1}, []int{rows[0].Games, rows[1].Games})
}

func TestBotsAlonePlayEveryFormatWithNobodyAsking(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	bots := []fields{{"bot": "easy"}, {"bot": "random"}, {"bot": "easy", "name": "Bo"}, {"bot": "random"}}
	for format, games := range map[string]int{"duel": 12, "duplicate": 2, "solo": 2} {
		cup := organise(server, format, 1, bots, fields{"rounds": 2, "bot_pause_ms": 60000}).Start()
		require.Eventually(t, func() bool {
			entrants, err := server.Store.Entrants(t.Context(), cup.ID)
			return err == nil && !slices.ContainsFunc(entrants, func(e models.Entrant) bool { return e.BoardsDone < 2 })
		}, 2*time.Minute, 10*time.Millisecond, format)
		for _, row := range finish(cup).Standings {
			assert.Equal(t, games, row.Games, format)
		}
	}
}
