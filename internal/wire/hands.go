package wire

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

type ValidateRequest struct {
	DealtRules
	Cards Cards `json:"cards" swaggertype:"string" extensions:"x-cards"`
	// With wild cards: the reading that the cards are to have.
	As Cards `json:"as" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// The play to beat.
	Against Cards `json:"against" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// With wild cards: the reading of against, if it has several.
	AgainstAs Cards `json:"against_as" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// The hand that must hold the cards.
	Hand Cards `json:"hand" swaggertype:"string" extensions:"x-cards" validate:"optional"`
}

type Validation struct {
	// Whether the cards are a play, and in the hand if one is given.
	Valid bool `json:"valid"`
	// What they are played as; null if they are not valid, or if as must choose.
	Play *replay.Play `json:"play" extensions:"x-nullable"`
	// Every play that they can be. Only wild cards make it more than one.
	Readings []replay.Play `json:"readings"`
	// Those of them that beat against, or all without it.
	LegalReadings []replay.Play `json:"legal_readings"`
	// Whether they beat against; null without it.
	Beats *bool `json:"beats" extensions:"x-nullable"`
	// Why they are not valid, or do not beat.
	Reason *string `json:"reason" example:"a straight needs 5 cards, this has 4" extensions:"x-nullable"`
	// The error that a move with these cards would get.
	Code *problem.Code `json:"code" extensions:"x-nullable"`
	// That error's reason and params.
	ReasonCode *phrase.Reason `json:"reason_code" swaggertype:"string" example:"chain_too_short" extensions:"x-nullable"`
	Params     map[string]any `json:"params"`
}

type HandRequest struct {
	DealtRules
	Hand Cards `json:"hand" swaggertype:"string" extensions:"x-cards"`
}

// ReadHand returns the game and the cards.
func (r *HandRequest) ReadHand() (rules engine.Rules, hand engine.CardSet, err error) {
	if rules, err = r.ReadRules(); err == nil {
		hand, err = r.Hand.FromPack(rules, "hand")
	}
	return rules, hand, err
}

type PlaysRequest struct {
	HandRequest
	// The play to beat.
	Against Cards `json:"against" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// With wild cards: the reading of against, if it has several.
	AgainstAs Cards `json:"against_as" swaggertype:"string" extensions:"x-cards" validate:"optional"`
}

// HeldPlay is a play with the cards of the hand that make it.
type HeldPlay struct {
	replay.Play
	Cards []int `json:"cards" example:"8,10"`
}

// HeldPlayOf gives a play the lowest cards of a hand that make it.
func HeldPlayOf(rules engine.Rules, hand engine.CardSet, play engine.Play) HeldPlay {
	return HeldPlay{*replay.PlayOf(play), rules.Take(hand, play.Counts).Indices()}
}

type PlayList struct {
	Data []HeldPlay `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

type Arrangement struct {
	// Together they are the whole hand.
	Plays []HeldPlay `json:"plays"`
}

type KnownPosition struct {
	DealtRules
	// The seat to advise.
	Seat int `json:"seat" default:"0" validate:"optional"`
	// Its hand as dealt. The landlord's may include the kitty. With cards_left, it is the cards still held.
	Hand Cards `json:"hand" swaggertype:"string" extensions:"x-cards"`
	// The kitty, if the seat has seen it.
	Kitty Cards `json:"kitty" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// If given, the moves have no bidding.
	Landlord *int `json:"landlord" validate:"optional"`
	// The landlord's bid, where the bidding is left out.
	Bid int `json:"bid" minimum:"1" maximum:"3" default:"1" validate:"optional"`
	// Who bid first, unless the first move names its seat.
	FirstBidder int `json:"first_bidder" validate:"optional"`
	// Every move so far, passes too. A move without a seat is that of the seat to move.
	Moves []NewMove `json:"moves" validate:"optional"`
	// The cards that the landlord still holds, if a farmer asks and the landlord has shown them.
	Shown Cards `json:"shown" swaggertype:"string" extensions:"x-cards" validate:"optional"`

	// In place of moves: how many cards each seat holds now. It needs landlord, and seat is to move. The advice is then weaker, and its seq is 0.
	CardsLeft []int `json:"cards_left" validate:"optional"`
	// With cards_left: all cards played so far, in any order, with or without against.
	Played Cards `json:"played" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// In place of played: each seat's cards played so far.
	PlayedBy []Cards `json:"played_by" swaggertype:"array,string" extensions:"x-cards" validate:"optional"`
	// With cards_left: the play to beat. Left out, seat leads.
	Against Cards `json:"against" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// With wild cards: the reading of against, if it has several.
	AgainstAs Cards `json:"against_as" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// Who made that play. Left out, the seat before.
	AgainstSeat *int `json:"against_seat" validate:"optional"`
}

type Endgame struct {
	DealtRules
	// Two to four open hands in turn order, the mover's first.
	Hands []Cards `json:"hands" swaggertype:"array,string" extensions:"x-cards"`
	// The landlord, as an index into hands. The others are a team.
	Landlord int `json:"landlord" default:"0" validate:"optional"`
	// The play on the table. Left out, the mover leads.
	Against Cards `json:"against" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// With wild cards: the reading of against, if it has several.
	AgainstAs Cards `json:"against_as" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// Who made that play, as an index into hands. Left out, the last.
	AgainstSeat *int `json:"against_seat" validate:"optional"`
}

type Solution struct {
	// False if the search ran out of its budget. It never guesses.
	Solved bool `json:"solved"`
	// Whether the mover's side wins against the best defence; null unless solved.
	Wins *bool `json:"wins" extensions:"x-nullable"`
	// Every first move that wins. A reading comes once, with cards that win.
	WinningMoves []replay.Move `json:"winning_moves"`
	// One line of best play to the end. Seats are indices into hands.
	Line []replay.Move `json:"line"`
	// The hands as they were read, whose cards the moves play.
	Hands [][]int `json:"hands"`
	// How many positions were searched.
	Positions int `json:"positions" example:"5210"`
}
