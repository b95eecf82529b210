package models

import "database/sql"

// Player is a row of players: an account, or without a password a guest.
type Player struct {
	ID           string `gorm:"primaryKey"`
	Name         sql.Null[string]
	NameKey      sql.Null[string] // an account's name as it is compared; NULL for a guest
	PasswordHash sql.Null[string]
	Bot          bool
	CreatedAt    int64 `gorm:"autoCreateTime:false"`
	ClosedAt     sql.Null[int64]
	// DropAt is when the row goes: for a guest unless they have played by then, and for a deleted player in any case.
	DropAt sql.Null[int64]
}

// IsGuest reports whether the player's name is only a label.
func (p *Player) IsGuest() bool { return !p.NameKey.Valid }

// Session is a row of sessions: one token of a player.
type Session struct {
	TokenHash string `gorm:"primaryKey"`
	ID        string
	PlayerID  string
	Label     sql.Null[string]
	CreatedAt int64           `gorm:"autoCreateTime:false"`
	UsedAt    int64           // to within a day
	ExpiresAt sql.Null[int64] // NULL for a long-lived token
}

// The values of [Seat.Account].
const (
	PersonAccount = "person"
	BotAccount    = "bot"
)
