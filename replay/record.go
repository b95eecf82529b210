// Package replay holds the record of a finished game: all that is needed to
// rebuild it, move by move, and to check that it was dealt and scored fairly.
package replay

import (
	"encoding/json"
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

// Format is the version of the record that this package writes.
const Format = 1

// Source is where a game's cards came from. Unless it is [SourceServer],
// somebody may have known every hand.
type Source string

// The sources.
const (
	SourceServer Source = "server"
	SourceSeed   Source = "seed"
	SourceDeal   Source = "deal"
	SourceFork   Source = "fork"
	SourceImport Source = "import"
)

// Record is one finished game. Its JSON form is the one that the API serves.
type Record struct {
	Format     int            `json:"format" example:"1"`
	ID         string         `json:"id" example:"mzxw6ytboi2dgnbvgy3q"`
	Rules      string         `json:"rules" enums:"two-deck,one-deck"`
	Options    engine.Options `json:"options"`
	Source     Source         `json:"source"`
	CreatedAt  time.Time      `json:"created_at" format:"date-time"`
	FinishedAt time.Time      `json:"finished_at" format:"date-time"`
	// What the shuffle started from; null for a set deal.
	Seed *string `json:"seed" example:"42" extensions:"x-nullable"`
	// The hex SHA-256 of the seed.
	Commitment *string `json:"commitment" extensions:"x-nullable"`
	Seats      []Seat  `json:"seats"`
	Deal       Deal    `json:"deal"`
	Moves      []Move  `json:"moves"`
	Result     Result  `json:"result"`
	// Where a fork began, if the reader may know.
	ForkedFrom *Fork `json:"forked_from,omitzero" validate:"optional"`
	// Listing is set only in an operator's export.
	Listing *Listing `json:"listing,omitzero" swaggerignore:"true"`
	// Only in the answer to an import that had to assume something: a sentence for each assumption.
	Warnings []string `json:"warnings,omitzero" validate:"optional"`
}

// Seat is who played at one seat.
type Seat struct {
	Seat int     `json:"seat"`
	Name *string `json:"name" example:"Ann" extensions:"x-nullable"`
	// The built-in bot that played; null for a person or an outside program.
	Bot *string `json:"bot" example:"easy" extensions:"x-nullable"`
	// What this seat added to the seed.
	Entropy *string `json:"entropy" extensions:"x-nullable"`
}

// Deal is the deal that was played, hands as dealt.
type Deal struct {
	// How many deals before it everybody passed.
	Number      int     `json:"number"`
	Hands       [][]int `json:"hands"`
	Kitty       []int   `json:"kitty"`
	FirstBidder int     `json:"first_bidder"`
	// Set, with bid, only where the bidding was skipped.
	Landlord *int `json:"landlord" extensions:"x-nullable"`
	Bid      *int `json:"bid" extensions:"x-nullable"`
	// Present only in a game with wild cards: 0 for 3, up to 12 for 2.
	WildRank *engine.Rank `json:"wild_rank,omitzero" swaggertype:"integer" minimum:"0" maximum:"12" validate:"optional"`
}

// Fork is the step of another game from which a game began.
type Fork struct {
	GameID string `json:"game_id" example:"mzxw6ytboi2dgnbvgy3q"`
	// How many of that game's moves were kept.
	Step int `json:"step" example:"12"`
}

// Listing is where a server lists a game, so that an export can restore it.
type Listing struct {
	Public bool `json:"public"`
	// CollectionHash is the hex SHA-256 of the collection's label.
	CollectionHash string `json:"collection_hash,omitzero"`
	// Table is whatever else that server keeps of the game, in a layout of its
	// own. The text form leaves it out.
	Table json.RawMessage `json:"table,omitzero"`
}

// New returns the record of a finished game that began from setup. The id, the
// times, the seats' names and who made each move are left for the caller.
func New(setup engine.Setup, game *engine.Game) (*Record, error) {
	if game.Result() == nil {
		return nil, fault("result", "no_result")
	}
	record := &Record{
		Format: Format, Rules: setup.Rules.Name(), Options: setup.Rules.RecordedOptions(), Source: SourceDeal,
		Seats: make([]Seat, setup.Rules.Seats()), Deal: DealOf(game.Deal()),
		Moves: make([]Move, len(game.Moves())), Result: *ResultOf(game.Result()),
	}
	if setup.Deal == nil {
		record.Source, record.Seed, record.Commitment = SourceSeed, &setup.Seed, new(engine.Commitment(setup.Seed))
	}
	for seat := range record.Seats {
		record.Seats[seat].Seat = seat
		if seat < len(setup.Entropy) && setup.Entropy[seat] != "" {
			record.Seats[seat].Entropy = new(setup.Entropy[seat])
		}
	}
	for seq, move := range game.Moves() {
		record.Moves[seq] = MoveOf(seq, move)
	}
	return record, nil
}

// DealOf writes an engine's deal, as [engine.Game.Deal] returns it.
func DealOf(deal engine.Deal, number int) Deal {
	written := Deal{
		Number: number, Hands: make([][]int, len(deal.Hands)),
		Kitty: deal.Kitty.Indices(), FirstBidder: deal.FirstBidder, WildRank: deal.WildRank,
	}
	for seat, hand := range deal.Hands {
		written.Hands[seat] = hand.Indices()
	}
	if deal.Bid > 0 {
		written.Landlord, written.Bid = &deal.Landlord, &deal.Bid
	}
	return written
}
