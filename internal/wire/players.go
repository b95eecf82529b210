package wire

import (
	"time"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// Account is a player with their ratings.
type Account struct {
	Identity
	// By pool. Every pool is there, at 1500 until it is played in.
	Ratings map[string]Rating `json:"ratings"`
	// Its games are first attempts at puzzles. It is no pool, and guests have one too.
	PuzzleRating Rating `json:"puzzle_rating"`
}

// Identity is who a player is: an account, or a guest.
type Identity struct {
	ID string `json:"id" example:"gezdgnbvgy3tqojqmfrg"`
	// An account's is unique. A guest's is a label, and may be null.
	Name  *string `json:"name" example:"Ann" extensions:"x-nullable"`
	Guest bool    `json:"guest" example:"false"`
	// Whether a program plays for it.
	Bot bool `json:"bot" example:"false"`
	// Whether the operator has closed it.
	Closed    bool      `json:"closed" example:"false"`
	CreatedAt time.Time `json:"created_at" format:"date-time"`
}

// AccountOf writes what everybody may know of a player.
func AccountOf(player *models.Player, ratings []models.Rating, puzzles models.PuzzleRating, now time.Time) Account {
	return Account{Identity: identityOf(player), Ratings: RatingsOf(ratings, now), PuzzleRating: PuzzleRatingOf(puzzles, now)}
}

func identityOf(player *models.Player) Identity {
	return Identity{
		ID: player.ID, Name: store.Pointer(player.Name), Guest: player.IsGuest(), Bot: player.Bot,
		Closed: player.ClosedAt.Valid, CreatedAt: store.Time(player.CreatedAt),
	}
}

// SessionChoice is how a new session is named and handed over.
type SessionChoice struct {
	// What to call the session in the player's list.
	Label string `json:"label" maxLength:"64" example:"phone" validate:"optional"`
	// Whether the token goes into an HttpOnly cookie and not into the answer. It is for pages of the server's own origin.
	Cookie bool `json:"cookie" example:"false" validate:"optional"`
}

type NewPlayer struct {
	// An account's has at most 32 characters.
	Name string `json:"name" maxLength:"64" example:"Ann" validate:"optional"`
	// Left out, the player is a guest.
	Password *string `json:"password" minLength:"8" maxLength:"256" validate:"optional"`
	// Whether a program will play for it. It cannot be changed.
	Bot bool `json:"bot" example:"false" validate:"optional"`
	SessionChoice
}

type SignIn struct {
	Name     string `json:"name" example:"Ann"`
	Password string `json:"password"`
	SessionChoice
}

// SignedIn is a player, with the only copy of a new token.
type SignedIn struct {
	Player Account `json:"player"`
	// Empty if it went into a cookie.
	Token string `json:"token" example:"ddz_7KQJ4M2XWB5RT3ZD6NHF2PVACE"`
}

type PlayerChange struct {
	Name *string `json:"name" maxLength:"64" example:"Ann" validate:"optional"`
	// A new password ends every other token of an account, and makes an account of a guest.
	Password *string `json:"password" minLength:"8" maxLength:"256" validate:"optional"`
	// An account needs it to change its password.
	OldPassword string `json:"old_password" validate:"optional"`
}

// Session is one token of a player, without its secret.
type Session struct {
	ID    string  `json:"id" example:"nbswy3dpeb3w64tmmqqq"`
	Label *string `json:"label" example:"phone" extensions:"x-nullable"`
	// Whether this request came with it.
	Current   bool      `json:"current"`
	CreatedAt time.Time `json:"created_at" format:"date-time"`
	// To within a day.
	UsedAt time.Time `json:"used_at" format:"date-time"`
	// When it ends unless it is used; null for a long-lived token.
	ExpiresAt *time.Time `json:"expires_at" format:"date-time" extensions:"x-nullable"`
}

// SessionOf writes a session for the caller whose session is currentID.
func SessionOf(row *models.Session, currentID string) Session {
	session := Session{
		ID: row.ID, Label: store.Pointer(row.Label), Current: row.ID == currentID, CreatedAt: store.Time(row.CreatedAt), UsedAt: store.Time(row.UsedAt),
	}
	if row.ExpiresAt.Valid {
		session.ExpiresAt = new(store.Time(row.ExpiresAt.V))
	}
	return session
}

type SessionList struct {
	Data []Session `json:"data"`
	// Always null: the list is whole.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

type NewToken struct {
	Label string `json:"label" maxLength:"64" example:"my bot" validate:"optional"`
}

// IssuedToken is a long-lived session, with the only copy of its token.
type IssuedToken struct {
	Session
	Token string `json:"token" example:"ddz_7KQJ4M2XWB5RT3ZD6NHF2PVACE"`
}

type Claims struct {
	Seats []Claim `json:"seats" maxItems:"200"`
}

// Claim is the proof that a seat is the caller's.
type Claim struct {
	GameID string `json:"game_id" example:"mzxw6ytboi2dgnbvgy3q"`
	Token  string `json:"token" example:"7KQJ4M2XWB5RT3ZD6NHF2PVACE"`
}

type Claimed struct {
	// Those of the games in which the proven seat is now the caller's.
	GameIDs []string `json:"game_ids"`
}
