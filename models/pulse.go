package models

// Pulse is the one row of pulses: when a server was last known to be serving.
type Pulse struct {
	ID     int `gorm:"primaryKey;autoIncrement:false"`
	BeatAt int64
}
