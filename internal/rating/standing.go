package rating

import "time"

// Standing is a player's rating, with the sums of the games that made it.
type Standing struct {
	Rating
	Games, Wins int
	Score       int64
	// PlayedAt is when the last of those games ended.
	PlayedAt time.Time
}

// At returns the rating at a time after the last game, which for the zero value is [Initial].
func (s Standing) At(now time.Time) Rating {
	if s.Games == 0 {
		return Initial
	}
	return s.AfterIdle(now.Sub(s.PlayedAt))
}

// Add counts one more game.
func (s *Standing) Add(outcome Outcome, score int, finishedAt time.Time) {
	s.Rating, s.PlayedAt = s.At(finishedAt).After(outcome), finishedAt
	s.Games++
	s.Score += int64(score)
	if outcome.Won {
		s.Wins++
	}
}
