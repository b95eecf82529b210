package wire

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

type NewGame struct {
	RulesChoice
	// What to shuffle from: 1 to 128 bytes of text, or an integer taken as its digits. Left out, the server chooses a secret one.
	Seed seed `json:"seed" swaggertype:"string" example:"42" validate:"optional"`
	// With bid, it skips the bidding of the seed's first deal. It needs a seed.
	Landlord *int `json:"landlord" validate:"optional"`
	Bid      *int `json:"bid" minimum:"1" maximum:"3" validate:"optional"`
	// Cards to play in place of a shuffle.
	Deal *SetDeal `json:"deal" validate:"optional"`
	Settings
}

type SetDeal struct {
	// The hands as dealt, in seat order. Text takes the lowest unused indices. The landlord's may include the kitty: that seat is then the landlord, and bid defaults to 1.
	Hands []Cards `json:"hands" swaggertype:"array,string" extensions:"x-cards"`
	// It may be empty if the landlord's hand includes it, and is then that hand's lowest cards.
	Kitty       Cards `json:"kitty" swaggertype:"string" extensions:"x-cards"`
	FirstBidder int   `json:"first_bidder" validate:"optional"`
	// With bid, it skips the bidding.
	Landlord *int `json:"landlord" validate:"optional"`
	Bid      *int `json:"bid" minimum:"1" maximum:"3" validate:"optional"`
	// In a game with wild cards, their rank: 0 for 3, up to 12 for 2.
	WildRank *WildRank `json:"wild_rank" swaggertype:"integer" minimum:"0" maximum:"12" validate:"optional"`
	// Ignored, so that a record's deal can be sent as it is.
	Number int `json:"number" validate:"optional"`
}

type NewFork struct {
	// How many of the game's moves to keep.
	Step *int `json:"step" example:"12"`
	Settings
}

// Settings are how a table is run, apart from its rules and its cards.
type Settings struct {
	// One entry for each seat. Left out, every seat is the creator's.
	Seats []SeatChoice `json:"seats" validate:"optional"`
	// The time for each move, after which the server makes the easy bot's. Left out, there is no clock.
	TurnSeconds *int64 `json:"turn_seconds" minimum:"1" maximum:"604800" example:"30" validate:"optional"`
	// How long a person may be away before the others can have their seat played. It also lets a seat leave a dealt game, and free one in a rematch. Left out, nobody counts as away.
	AwaySeconds *int64 `json:"away_seconds" minimum:"15" maximum:"604800" example:"60" validate:"optional"`
	// How long bots wait before each move, for people to follow.
	BotPauseMS int64 `json:"bot_pause_ms" minimum:"0" maximum:"60000" example:"0" validate:"optional"`
	// Whether seats may ask for hints.
	Hints *bool `json:"hints" default:"true" validate:"optional"`
	// Whether anybody can find the game in the lists.
	Public bool `json:"public" validate:"optional"`
	// A secret label, never shown, under which its holders can list and count their games.
	Collection *string `json:"collection" minLength:"16" maxLength:"255" validate:"optional"`
}

// SeatChoice is who is to sit at a seat: the creator, unless it is open or a bot's.
type SeatChoice struct {
	Name string `json:"name" maxLength:"64" example:"Ann" validate:"optional"`
	// Whether it waits for somebody to join.
	Open bool `json:"open" example:"false" validate:"optional"`
	// Whether it is the calling player's, whose token then works for it too.
	Me bool `json:"me" example:"false" validate:"optional"`
	// The built-in bot that plays it. A game with wild cards has only random and easy.
	Bot *string `json:"bot" enums:"random,easy,strong,expert" validate:"optional"`
}

// seed keeps an integer's digits, which a float64 would lose.
type seed string

func (s *seed) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil || token.Kind() == 'n' {
		return err
	}
	text := token.String()
	if isInteger := token.Kind() == '0' && !strings.ContainsAny(text, ".eE"); !isInteger && token.Kind() != '"' {
		return problem.New(problem.BadRequest, "seed_type")
	}
	*s = seed(text)
	return engine.CheckSeed(text)
}

// Setup returns what the game starts from.
func (g *NewGame) Setup() (setup engine.Setup, err error) {
	setup.Seed = string(g.Seed)
	switch {
	case g.Landlord == nil && g.Bid == nil:
	case g.Seed == "":
		return setup, problem.New(problem.BadRequest, "landlord_needs_seed").At("seed")
	case g.Landlord == nil:
		return setup, problem.New(problem.BadRequest, "seed_needs_landlord_and_bid").At("landlord")
	case g.Bid == nil || *g.Bid == 0:
		return setup, problem.New(problem.BadRequest, "seed_needs_landlord_and_bid").At("bid")
	default:
		setup.Landlord, setup.Bid = *g.Landlord, *g.Bid
	}
	if setup.Rules, err = g.ReadRules(); err == nil && g.Deal != nil {
		setup.Deal, err = g.Deal.read(setup.Rules)
	}
	return setup, err
}

func (d *SetDeal) read(rules engine.Rules) (*engine.Deal, error) {
	if len(d.Hands) != rules.Seats() {
		return nil, problem.New(problem.BadRequest, "deal_hand_count", "rules", rules.Name(), "needs", rules.Seats(), "has", len(d.Hands)).At("deal.hands")
	}
	hands := Selections(d.Hands...)
	cards, err := rules.SplitDeal(hands, d.Kitty.Selection)
	if err != nil {
		return nil, InField("deal", err)
	}
	deal := &engine.Deal{Hands: cards.Hands, Kitty: cards.Kitty, FirstBidder: d.FirstBidder, WildRank: (*engine.Rank)(d.WildRank)}
	if holder := rules.HandWithKitty(hands); holder != engine.NoSeat {
		if d.Landlord, d.Bid = cmp.Or(d.Landlord, &holder), cmp.Or(d.Bid, new(1)); *d.Landlord != holder {
			return nil, problem.New(problem.BadRequest, "deal_hand_size", "seat", holder, "needs", rules.HandSize(), "has", rules.MaxHandSize()).
				At(fmt.Sprint("deal.hands.", holder))
		}
	}
	if d.Landlord == nil && d.Bid == nil {
		return deal, nil
	}
	if d.Landlord == nil || d.Bid == nil || *d.Bid == 0 {
		return nil, problem.New(problem.BadRequest, "deal_needs_landlord_and_bid").At("deal")
	}
	deal.Landlord, deal.Bid = *d.Landlord, *d.Bid
	return deal, nil
}
