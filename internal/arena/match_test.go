package arena

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func newMatch(t testing.TB, first, second string, deals int) *Match {
	match := &Match{Series: Series{Rules: engine.OneDeck(), Deals: deals, Seed: "test"}}
	for i, text := range []string{first, second} {
		var err error
		match.Players[i], err = ParsePlayer(text)
		require.NoError(t, err)
	}
	return match
}

func run(t *testing.T, match *Match) (*Report, [][]Game) {
	var lock sync.Mutex
	var deals [][]Game
	report, err := match.Run(t.Context(), func(games []Game) error {
		lock.Lock()
		defer lock.Unlock()
		deals = append(deals, games)
		return nil
	})
	require.NoError(t, err)
	return report, deals
}

// seating writes each game's seats by the first letters of their players.
func seating(games []Game) []string {
	written := make([]string, len(games))
	for i, game := range games {
		for _, player := range game.Seats {
			written[i] += player.Name[:1]
		}
	}
	return written
}

func TestEasyBeatsRandom(t *testing.T) {
	for rules, least := range map[engine.Rules]float64{engine.OneDeck(): 0.95, engine.TwoDeck(): 0.90} {
		match := newMatch(t, "easy", "random", 400/rules.Decks()/rules.Decks())
		match.Rules = rules
		report, _ := run(t, match)
		assert.Greater(t, report.Players[0].Wins.Low, least, rules.Name())
	}
}

func TestSidesAreSwapped(t *testing.T) {
	report, deals := run(t, newMatch(t, "easy", "random", 30))
	require.Len(t, deals, 30)
	var wins, score, landlordWins float64
	for _, games := range deals {
		require.Len(t, games, 2)
		require.Equal(t, games[0].Setup, games[1].Setup)
		landlord := games[0].Setup.Deal.Landlord
		assert.Equal(t, [][]string{{"err", "ree"}, {"rer", "ere"}, {"rre", "eer"}}[landlord], seating(games))
		for _, game := range games {
			gain := 0
			for seat, player := range game.Seats {
				if player.Name == "easy" {
					gain += game.Game.Result().Scores[seat]
				}
			}
			score += float64(gain)
			if gain > 0 {
				wins++
			}
		}
		if games[0].Game.Result().Winner == engine.Landlord {
			landlordWins++
		}
	}
	assert.Equal(t, 60, report.Games)
	assert.Equal(t, wins/60, report.Players[0].Wins.Value)
	assert.Equal(t, score/60, report.Players[0].Score.Value)
	assert.Equal(t, -score/60, report.Players[1].Score.Value)
	assert.Equal(t, landlordWins/30, report.Players[0].LandlordWins.Value)
}

func TestWithBiddingEachSeatIsAloneInTurn(t *testing.T) {
	match := newMatch(t, "easy", "random+three", 5)
	match.Bidding = true
	report, deals := run(t, match)
	for _, games := range deals {
		assert.Equal(t, []string{"err", "ree", "rer", "ere", "rre", "eer"}, seating(games))
		for _, game := range games {
			assert.Equal(t, engine.MaxBid, game.Game.View(engine.NoSeat).Bid)
		}
	}
	assert.Equal(t, 30, report.Games)
	assert.Zero(t, report.NoLandlord.Value)
}

func TestEqualPlayersTieExactly(t *testing.T) {
	for _, bidding := range []bool{false, true} {
		match := newMatch(t, "random", "random", 50)
		match.Bidding = bidding
		report, _ := run(t, match)
		assert.Equal(t, &Estimate{Value: 0.5, Low: 0.5, High: 0.5}, report.Players[0].Wins)
		assert.Equal(t, &Estimate{}, report.Players[0].Score)
	}
}

func TestResultDependsOnTheSeedAndNotOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	match := newMatch(t, "easy", "random", 40)
	onOne, _ := run(t, match)
	runtime.GOMAXPROCS(7)
	onSeven, _ := run(t, match)
	assert.Equal(t, onOne, onSeven)

	match.Seed = "another"
	other, _ := run(t, match)
	assert.NotEqual(t, onOne.Players, other.Players)
}

type alwaysPasses struct{}

func (alwaysPasses) Move(view *engine.View) engine.Move { return view.MoveFor(engine.Play{}) }

func TestGamesWithNoLandlord(t *testing.T) {
	match := newMatch(t, "easy", "easy", 3)
	match.Bidding, match.Players[0].stakes, match.Players[1].stakes = true, alwaysPasses{}, alwaysPasses{}
	report, _ := run(t, match)
	assert.Equal(t, 1.0, report.NoLandlord.Value)
	assert.Nil(t, report.Players[0].Wins)
	assert.Equal(t, &Estimate{}, report.Players[0].Score)
}

func TestRunStops(t *testing.T) {
	match := newMatch(t, "easy", "random", MaxDeals/10)
	full := errors.New("the disk is full")
	_, err := match.Run(t.Context(), func([]Game) error { return full })
	assert.ErrorIs(t, err, full)

	for _, then := range []error{nil, full} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err = match.Run(ctx, func([]Game) error { cancel(); return then })
		assert.ErrorIs(t, err, context.Canceled)
	}

	match.Players[0].cards = alwaysPasses{}
	_, err = match.Run(t.Context(), func([]Game) error { return nil })
	assert.ErrorContains(t, err, "easy made an illegal move")
}

func FuzzParsePlayer(f *testing.F) {
	for _, text := range []string{"easy", " Easy + THREE ", "random+easy", "easy+", "+", "easy+easy+easy"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if programPrefix.MatchString(text) {
			return
		}
		player, err := ParsePlayer(text)
		if err != nil {
			require.ErrorContains(t, err, "there is no bot")
			return
		}
		require.True(t, strings.EqualFold(strings.Join(strings.Fields(strings.ToLower(text)), ""), player.Name))
		again, err := ParsePlayer(player.Name)
		require.NoError(t, err)
		require.Equal(t, player, again)
	})
}
