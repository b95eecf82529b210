package models

// Review is a row of reviews: a finished game's review, kept so that it is
// computed once.
type Review struct {
	GameID  string `gorm:"primaryKey"`
	Version int    // of the method, the networks and the bot that made it
	Body    string // JSON
}
