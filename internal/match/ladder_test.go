package match

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// Of a ladder's players, seekersAtOnce are looking for a game at any time.
const ladderPlayers, seekersAtOnce = 200, 24

type habit int

const (
	bidsByHand habit = iota // as easy does
	alwaysBids
	neverBids
)

// member is a simulated player.
type member struct {
	// carelessness is the share of their plays that are chosen at random.
	carelessness float64
	habit        habit
	rating.Standing
}

// ladder has players meet through the matchmaker, play real cards, and be rated.
type ladder struct {
	pool                    *rating.Pool
	members                 []member
	cards, bidder, careless bot.Bot
	random                  *rand.Rand
	now                     time.Time
}

func newLadder(t testing.TB, pool *rating.Pool, cards string) *ladder {
	named := func(name string) bot.Bot {
		player, err := bot.New(name)
		require.NoError(t, err)
		return player
	}
	return &ladder{pool, make([]member, ladderPlayers), named(cards), named("easy"), named("random"), rand.New(rand.NewPCG(1, 0)), noon}
}

// playUntil goes on until the players have had this many rated games on average.
func (l *ladder) playUntil(t testing.TB, gamesEach int) {
	for {
		played := 0
		for i := range l.members {
			played += l.members[i].Games
		}
		if played >= gamesEach*len(l.members) {
			return
		}
		for _, match := range tablesFor(l.seekers(), l.now) {
			seats := make([]*member, len(match.Seekers))
			for i, drawn := range l.random.Perm(len(seats)) {
				number, err := strconv.Atoi(match.Seekers[i].Player.ID)
				require.NoError(t, err)
				seats[drawn] = &l.members[number]
			}
			l.rate(seats, l.play(t, seats))
		}
		l.now = l.now.Add(time.Minute)
	}
}

// seekers are drawn at random, and have waited long enough to reach anybody.
func (l *ladder) seekers() (seekers []store.Seeker) {
	for _, number := range l.random.Perm(len(l.members))[:seekersAtOnce] {
		m, id := &l.members[number], strconv.Itoa(number)
		seekers = append(seekers, store.Seeker{
			Seek: models.Seek{Pool: l.pool.Name, CreatedAt: l.now.Add(-time.Minute).UnixMicro()},
			Ranked: store.Ranked{
				Player: models.Player{ID: id, NameKey: store.Some(id)},
				Rating: models.Rating{Rating: m.Value, Deviation: m.Deviation, Volatility: m.Volatility, Games: m.Games, PlayedAt: m.PlayedAt.UnixMicro()},
			},
		})
	}
	return seekers
}

func (l *ladder) play(t testing.TB, seats []*member) engine.View {
	game, err := engine.NewGame(engine.Setup{Rules: l.pool.Rules, Seed: fmt.Sprint(l.random.Uint64())})
	for err == nil && game.Phase() != engine.PhaseFinished {
		view := game.View(game.Turn())
		_, err = game.Apply(l.move(seats[view.Seat], &view))
	}
	require.NoError(t, err)
	return game.View(engine.NoSeat)
}

func (l *ladder) move(m *member, view *engine.View) engine.Move {
	switch {
	case view.Phase == engine.PhasePlaying && l.random.Float64() < m.carelessness:
		return l.careless.Move(view)
	case view.Phase == engine.PhasePlaying:
		return l.cards.Move(view)
	case m.habit == alwaysBids:
		return slices.MaxFunc(view.LegalMoves(), func(a, b engine.Move) int { return a.Bid - b.Bid })
	case m.habit == neverBids:
		return engine.Move{Seat: view.Seat, Action: engine.ActionPass}
	}
	return l.bidder.Move(view)
}

func (l *ladder) rate(seats []*member, end engine.View) {
	if end.Result.Reason != engine.PlayedOut {
		return
	}
	dealt := make([]rating.Rating, len(seats))
	for seat, m := range seats {
		dealt[seat] = m.At(l.now)
	}
	for seat, outcome := range l.pool.Outcomes(dealt, end.Landlord, end.Result.Scores[end.Landlord] > 0) {
		seats[seat].Add(outcome, end.Result.Scores[seat], l.now)
	}
}
