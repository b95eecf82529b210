package wire

import (
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

type NewTournament struct {
	Name   string `json:"name" maxLength:"64" example:"Friday club" validate:"optional"`
	Format string `json:"format" enums:"duel,duplicate,solo"`
	RulesChoice
	// The boards in a round. All rounds together have at most 1000.
	Boards *int `json:"boards" minimum:"1" maximum:"1000" default:"4" validate:"optional"`
	// A duplicate is seated anew for each. In the other formats all rounds begin at once.
	Rounds *int `json:"rounds" minimum:"1" maximum:"50" default:"1" validate:"optional"`
	// The time for each move. Left out, it is 30, and a solo has no clock.
	TurnSeconds *int64 `json:"turn_seconds" minimum:"1" maximum:"604800" example:"30" validate:"optional"`
	// How long bots wait before each move, for people to follow. A table of bots alone never waits.
	BotPauseMS int64 `json:"bot_pause_ms" minimum:"0" maximum:"60000" example:"0" validate:"optional"`
	// When it ends, played out or not: within a year.
	EndsAt *time.Time `json:"ends_at" format:"date-time" validate:"optional"`
	// Whether anybody can find it in the list, and at its end its games too.
	Public bool `json:"public" validate:"optional"`
	// Up to 200. More can join.
	Entrants []NewEntrant `json:"entrants" validate:"optional"`
}

type NewEntrant struct {
	Name string `json:"name" maxLength:"64" example:"Ann" validate:"optional"`
	// The built-in bot that enters.
	Bot *string `json:"bot" enums:"random,easy,strong,expert" validate:"optional"`
	// Whether it is the calling player.
	Me bool `json:"me" example:"false" validate:"optional"`
}

// TournamentSummary is a tournament in a list.
type TournamentSummary struct {
	ID      string         `json:"id" example:"orxxk4tomfwwk3tuon2g"`
	Name    *string        `json:"name" example:"Friday club" extensions:"x-nullable"`
	Format  string         `json:"format" enums:"duel,duplicate,solo"`
	Rules   string         `json:"rules" enums:"two-deck,one-deck"`
	Options engine.Options `json:"options"`
	State   string         `json:"state" enums:"waiting,running,finished"`
	// Rises with every entry, removal, round and finished game.
	Version int `json:"version" example:"9"`
	// The boards in a round.
	Boards int `json:"boards" example:"4"`
	Rounds int `json:"rounds" example:"3"`
	// How many rounds have begun: 0 before the start.
	Round int `json:"round" example:"1"`
	// Those who were removed are not counted.
	EntrantCount int    `json:"entrant_count" example:"9"`
	MaxEntrants  int    `json:"max_entrants" example:"200"`
	TurnSeconds  *int64 `json:"turn_seconds" example:"30" extensions:"x-nullable"`
	BotPauseMS   int64  `json:"bot_pause_ms"`
	Public       bool   `json:"public"`
	// The day in UTC, if these are the server's daily boards, which only accounts may enter.
	Day *string `json:"day" example:"2026-01-31" extensions:"x-nullable"`
	// The hex SHA-256 of the seed.
	Commitment string `json:"commitment"`
	// Secret until the end. Board n is dealt from the hex SHA-256 of the seed, a colon and n.
	Seed       *string    `json:"seed" extensions:"x-nullable"`
	CreatedAt  time.Time  `json:"created_at" format:"date-time"`
	EndsAt     *time.Time `json:"ends_at" format:"date-time" extensions:"x-nullable"`
	FinishedAt *time.Time `json:"finished_at" format:"date-time" extensions:"x-nullable"`
}

// Tournament is a tournament as one caller may see it.
type Tournament struct {
	TournamentSummary
	// Whether the caller made it, or has its organiser's token.
	IsOrganiser bool `json:"is_organiser"`
	// The caller's entry.
	You *OwnEntry `json:"you" extensions:"x-nullable"`
	// Every board of every round.
	BoardList []Board `json:"board_list"`
	// Best first, over the boards that the caller may see. Every entrant has a row, up to the limit.
	Standings []Standing `json:"standings"`
	// In a duel, each entrant against each that they have met. Otherwise it is empty.
	Pairs []Pairing `json:"pairs"`
}

type Board struct {
	Board int `json:"board" example:"0"`
	// From 1.
	Round int `json:"round" example:"1"`
	// Whether the caller may see its games.
	Visible bool `json:"visible"`
	// Its own seed, at the tournament's end. POST /games deals the same cards from it.
	Seed *string `json:"seed" extensions:"x-nullable"`
}

// Entrant is who has entered a tournament.
type Entrant struct {
	// Their number, from 0 in the order of entry.
	Entrant int `json:"entrant" example:"0"`
	// A bot without a name has that of its kind.
	Name     *string `json:"name" example:"Ann" extensions:"x-nullable"`
	Bot      *string `json:"bot" example:"easy" extensions:"x-nullable"`
	PlayerID *string `json:"player_id" example:"gezdgnbvgy3tqojqmfrg" extensions:"x-nullable"`
	// Set if name is that of an account, a person's or a program's.
	Account *string `json:"account" example:"person" extensions:"x-nullable"`
	// How many boards they have finished with.
	BoardsDone int `json:"boards_done" example:"2"`
}

// OwnEntry is the caller's place in a tournament.
type OwnEntry struct {
	Entrant
	// How many they may still play, the present one too.
	BoardsLeft int  `json:"boards_left" example:"2"`
	Removed    bool `json:"removed" example:"false"`
	// Their row, even if it is past the limit. Null once they are removed.
	Standing *Standing `json:"standing" extensions:"x-nullable"`
}

type Standing struct {
	// From 1. Entrants who tie share it.
	Rank int `json:"rank" example:"1"`
	Entrant
	Results
	// From 0 to 100. Null in a duel.
	MatchPoints *float64 `json:"match_points" example:"62.5" extensions:"x-nullable"`
}

// Results are the sums of some games.
type Results struct {
	// Games, not seats.
	Games int `json:"games" example:"8"`
	Wins  int `json:"wins" example:"5"`
	// The sum over all their seats.
	Score int64 `json:"score" example:"12"`
	// In a duel, the share of games won, from 0 to 1.
	WinShare *Interval `json:"win_share" extensions:"x-nullable"`
	// In a duel, the score of a game.
	MeanScore *Interval `json:"mean_score" extensions:"x-nullable"`
}

// Interval is a mean with its 95% interval over boards, which needs two of them.
type Interval struct {
	Mean float64  `json:"mean" example:"0.625"`
	Low  *float64 `json:"low" example:"0.55" extensions:"x-nullable"`
	High *float64 `json:"high" example:"0.7" extensions:"x-nullable"`
}

// Pairing is how one entrant of a duel did against another.
type Pairing struct {
	Entrant  int `json:"entrant" example:"0"`
	Opponent int `json:"opponent" example:"1"`
	Results
}

// CreatedTournament is a new tournament, with the only copy of its organiser's token.
type CreatedTournament struct {
	Tournament
	OrganiserToken string `json:"organiser_token" example:"org_7KQJ4M2XWB5RT3ZD6NHF2PVACE"`
	// One for each entrant; null for a bot.
	Tokens []*string `json:"tokens" extensions:"x-nullable-items"`
}

type TournamentList struct {
	Data []TournamentSummary `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

type NewEntry struct {
	// Needed unless the caller is a player. An account enters under its own.
	Name string `json:"name" maxLength:"64" example:"Bo" validate:"optional"`
}

type Entered struct {
	Entrant int    `json:"entrant" example:"3"`
	Token   string `json:"token" example:"ent_7KQJ4M2XWB5RT3ZD6NHF2PVACE"`
}

// NextGame is the game that an entrant should play now.
type NextGame struct {
	GameID string `json:"game_id" example:"mzxw6ytboi2dgnbvgy3q"`
	Board  int    `json:"board" example:"0"`
	// One for each of the entrant's seats; null for the others.
	Tokens []*string `json:"tokens" extensions:"x-nullable-items"`
}

// Playing is one finished game of a board. Its lists are in seat order.
type Playing struct {
	GameID string `json:"game_id" example:"mzxw6ytboi2dgnbvgy3q"`
	// Null for a bot that only fills a seat.
	Entrants []*int `json:"entrants" extensions:"x-nullable-items"`
	// Null for such a bot, and for an entrant without a name.
	Names  []*string `json:"names" extensions:"x-nullable-items"`
	Scores []int     `json:"scores" example:"6,-3,-3"`
	// Each seat's on this board. Null in a duel, for such a bot, and for an entrant who was removed.
	MatchPoints []*float64 `json:"match_points" extensions:"x-nullable-items"`
	// Null if everybody passed.
	Landlord *int `json:"landlord" example:"0" extensions:"x-nullable"`
	Bid      *int `json:"bid" example:"3" extensions:"x-nullable"`
}

type PlayingList struct {
	Data []Playing `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

// TournamentBoard is where a game stands in its tournament.
type TournamentBoard struct {
	ID    string `json:"id" example:"orxxk4tomfwwk3tuon2g"`
	Board int    `json:"board" example:"0"`
}

// RoundEvent is the data of a player's round_started.
type RoundEvent struct {
	TournamentID string `json:"tournament_id"`
	Round        int    `json:"round"`
}
