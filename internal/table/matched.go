package table

import (
	"context"
	"math/rand/v2"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
)

const poolTurnSeconds, poolAwaySeconds, poolBotPauseMS = 30, 60, 500

// Match is a table that matchmaking has put together.
type Match struct {
	Pool    *rating.Pool
	Seekers []*store.Seeker
	Rated   bool
	// Bot plays the seats that are left over, or the nearest bot that knows the game.
	Bot string
}

// SeatMatch deals a pool's game, with the seats drawn at random. It fails with
// [store.ErrConflict] if one of the seeks no longer waits.
func (s *Service) SeatMatch(ctx context.Context, match Match) error {
	d, err := newDraft(engine.Setup{Rules: match.Pool.Rules}, s.now())
	if err != nil {
		return err
	}
	d.row.Pool, d.row.Rated, d.row.Public = store.Some(match.Pool.Name), match.Rated, true
	d.row.TurnSeconds, d.row.AwaySeconds, d.row.BotPauseMS = poolTurnSeconds, poolAwaySeconds, poolBotPauseMS
	var seeks []string
	for i, drawn := range rand.Perm(len(d.seats)) {
		if i >= len(match.Seekers) {
			if err := s.seatBot(d, drawn, "bot", bot.Nearest(match.Bot, match.Pool.Rules)); err != nil {
				return err
			}
			continue
		}
		seat, seeker := &d.seats[drawn], match.Seekers[i]
		seeks = append(seeks, seeker.Seek.ID)
		store.SetPlayer(seat, &seeker.Player)
		issueToken(seat) // to nobody: only the player's own token works
		if match.Rated {
			now := store.StandingOf(&seeker.Rating).At(d.now)
			seat.Rating, seat.Deviation = store.Some(now.Value), store.Some(now.Deviation)
		}
	}
	change := s.settle(d, nil)
	change.Seeks = seeks
	return s.commitNew(ctx, d, change)
}
