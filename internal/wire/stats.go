package wire

import "github.com/doudizhu/doudizhu/engine"

// Stats are the figures of a choice of finished games.
type Stats struct {
	// Finished games: played_out, all_passed and abandoned together.
	Games int64 `json:"games" example:"104"`
	// The games that had a winner. Every figure below is of these alone.
	PlayedOut int64 `json:"played_out" example:"100"`
	AllPassed int64 `json:"all_passed" example:"1"`
	Abandoned int64 `json:"abandoned" example:"3"`
	// Games left out of every figure because the database cannot read them.
	Damaged int64 `json:"damaged" example:"0"`
	// Of those played out, the games with wild cards. Bombs are far more common there; the filter wild parts them from the others.
	WildGames int64 `json:"wild_games" example:"0"`
	// Likewise for the clumped shuffle, and the filter shuffle.
	ClumpedGames int64 `json:"clumped_games" example:"0"`

	LandlordWins int64 `json:"landlord_wins" example:"54"`
	// From 0 to 1; null with no games.
	LandlordShare *float64 `json:"landlord_share" example:"0.54" extensions:"x-nullable"`
	// Bids 1, 2 and 3, in that order.
	Bids []BidStats `json:"bids"`

	// Bombs of any size, rockets too.
	Bombs int64 `json:"bombs" example:"41"`
	// Null with no games.
	BombsPerGame *float64 `json:"bombs_per_game" example:"0.41" extensions:"x-nullable"`
	// Games in which the losers were shut out, by either side.
	Springs int64 `json:"springs" example:"3"`
	// The springs that the landlord won.
	LandlordSprings int64 `json:"landlord_springs" example:"2"`
	// Every kind of play, in a fixed order. Wild cards count as what they stand for. A kind of shuttle is listed only if it was played.
	Kinds []KindStats `json:"kinds"`

	// The player and bot that were asked for, then those with the most games, up to limit.
	Players []PlayerStats `json:"players"`
	// How many players there are, listed or not.
	PlayerCount int64 `json:"player_count" example:"12"`
}

// BidStats is how landlords fared at one bid.
type BidStats struct {
	Bid          int   `json:"bid" example:"3"`
	Games        int64 `json:"games" example:"60"`
	LandlordWins int64 `json:"landlord_wins" example:"36"`
	// From 0 to 1; null with no games.
	LandlordShare *float64 `json:"landlord_share" example:"0.6" extensions:"x-nullable"`
}

// KindStats is how often one kind was played.
type KindStats struct {
	Kind  engine.Kind `json:"kind"`
	Plays int64       `json:"plays" example:"950"`
	// Its part of all plays, from 0 to 1; null with no games.
	Share *float64 `json:"share" example:"0.45" extensions:"x-nullable"`
	// Null with no games.
	PerGame *float64 `json:"per_game" example:"9.5" extensions:"x-nullable"`
}

// PlayerStats is a guest or an account, a bot, or all who sat under one name without being
// either. A seat that is none of these is left out.
type PlayerStats struct {
	// A person's name; null for a bot, whatever its seat was called.
	Name *string `json:"name" example:"Ann" extensions:"x-nullable"`
	// Null for a person.
	Bot *string `json:"bot" example:"easy" extensions:"x-nullable"`
	// The guest or account. Null for a mere name, under which anybody can sit.
	PlayerID *string `json:"player_id" example:"gezdgnbvgy3tqojqmfrg" extensions:"x-nullable"`
	// Set if name is that of an account, a person's or a program's.
	Account *string `json:"account" example:"person" extensions:"x-nullable"`
	// Both roles together.
	Total    RoleStats `json:"total"`
	Landlord RoleStats `json:"landlord"`
	Farmer   RoleStats `json:"farmer"`
}

// RoleStats is how a player fared in a role.
type RoleStats struct {
	// A game counts once for each seat that the player had in it.
	Games int64 `json:"games" example:"40"`
	Wins  int64 `json:"wins" example:"22"`
	// From 0 to 1; null with no games.
	WinShare *float64 `json:"win_share" example:"0.55" extensions:"x-nullable"`
	// The sum of the scores.
	Score int64 `json:"score" example:"30"`
	// Null with no games.
	MeanScore *float64 `json:"mean_score" example:"0.75" extensions:"x-nullable"`
}
