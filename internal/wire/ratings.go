package wire

import (
	"time"

	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// Rating is a player's strength in one pool.
type Rating struct {
	Rating int `json:"rating" example:"1623"`
	// The true strength is likely within twice this. It shrinks with games, and grows without them.
	Deviation int `json:"deviation" example:"84"`
	// The games that the rating rests on.
	Games int `json:"games" example:"57"`
	// Whether the deviation is above 110.
	Provisional bool `json:"provisional" example:"false"`
}

// RatingOf writes a standing as it is now.
func RatingOf(standing rating.Standing, now time.Time) Rating {
	current := standing.At(now)
	return Rating{
		Rating: rating.Points(current.Value), Deviation: rating.Points(current.Deviation), Games: standing.Games, Provisional: current.IsProvisional(),
	}
}

// RatingsOf writes a rating for every pool, from the rows of those that were played in.
func RatingsOf(rows []models.Rating, now time.Time) map[string]Rating {
	ratings := make(map[string]Rating, len(rating.Pools))
	for _, pool := range rating.Pools {
		ratings[pool.Name] = RatingOf(rating.Standing{}, now)
	}
	for i := range rows {
		ratings[rows[i].Pool] = RatingOf(store.StandingOf(&rows[i]), now)
	}
	return ratings
}

// RatingChange is one rated game of a player.
type RatingChange struct {
	// Null if the operator has deleted the game.
	GameID     *string   `json:"game_id" example:"mzxw6ytboi2dgnbvgy3q" extensions:"x-nullable"`
	Pool       string    `json:"pool" example:"one-deck"`
	FinishedAt time.Time `json:"finished_at" format:"date-time"`
	// After the game.
	Rating    int `json:"rating" example:"1623"`
	Deviation int `json:"deviation" example:"84"`
	Change    int `json:"change" example:"-12"`
	// The player's score in the game, which is above 0 for a win.
	Score int `json:"score" example:"-6"`
}

// RatingChangeOf writes a row of a player's history.
func RatingChangeOf(row *models.RatingChange) RatingChange {
	return RatingChange{
		GameID: store.Pointer(row.GameID), Pool: row.Pool, FinishedAt: store.Time(row.FinishedAt),
		Rating: rating.Points(row.Rating), Deviation: rating.Points(row.Deviation), Change: row.Change, Score: row.Score,
	}
}

type RatingChangeList struct {
	Data []RatingChange `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

// Leader is a row of a leaderboard.
type Leader struct {
	Player Identity `json:"player"`
	Rating
	Wins int `json:"wins" example:"31"`
	// The sum of the scores.
	Score int64 `json:"score" example:"96"`
}

// LeaderOf writes a player's row as it is now.
func LeaderOf(player *models.Player, standing rating.Standing, now time.Time) Leader {
	return Leader{Player: identityOf(player), Rating: RatingOf(standing, now), Wins: standing.Wins, Score: standing.Score}
}

type Leaderboard struct {
	Data []Leader `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

type NewSeek struct {
	Pool string `json:"pool" enums:"two-deck,one-deck,wild,no-shuffle" default:"two-deck" validate:"optional"`
	// The seconds after which bots take the empty seats, in a game that is not rated. Left out, they never do.
	BotsAfter *float64 `json:"bots_after" minimum:"0" maximum:"3600" example:"30" validate:"optional"`
}

// Seek is a player's wish for a game.
type Seek struct {
	ID   string `json:"id" example:"onswk2zanfsca2dfojsq"`
	Pool string `json:"pool" example:"one-deck"`
	// Null until it is matched. The game is played with the player's token.
	GameID *string `json:"game_id" example:"mzxw6ytboi2dgnbvgy3q" extensions:"x-nullable"`
	// How many seeks wait in the pool, this one too until it is matched. People and bot accounts are counted apart.
	Waiting int `json:"waiting" example:"2"`
	// When bots take the empty seats.
	BotsAt *time.Time `json:"bots_at" format:"date-time" extensions:"x-nullable"`
}

// SeekOf writes a seek for its player.
func SeekOf(row *models.Seek, waiting int) *Seek {
	seek := &Seek{ID: row.ID, Pool: row.Pool, GameID: store.Pointer(row.GameID), Waiting: waiting}
	if row.BotsAt.Valid {
		seek.BotsAt = new(store.Time(row.BotsAt.V))
	}
	return seek
}
