package models

// Presence is a row of presences: a seat that counts as being at its table, and when it was last seen there.
type Presence struct {
	GameID string `gorm:"primaryKey"`
	Seat   int    `gorm:"primaryKey;autoIncrement:false"`
	SeenAt int64
}
