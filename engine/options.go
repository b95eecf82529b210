package engine

import (
	"cmp"
	"slices"

	"github.com/doudizhu/doudizhu/internal/phrase"
)

// The values of the options that are words. The first of each is the default.
const (
	BiddingPoints = "points"
	BiddingGrab   = "grab"

	KittyShown  = "shown"
	KittyHidden = "hidden"

	KickersStandard    = "standard"
	KickersDistinct    = "distinct"
	KickersConsecutive = "consecutive"

	AllPassRedeal      = "redeal"
	AllPassFirstBidder = "first_bidder"

	ShuttlesNone     = "none"
	ShuttlesOneWing  = "one_wing"
	ShuttlesTwoWings = "two_wings"

	ShuffleFull    = "full"
	ShuffleClumped = "clumped"
)

// shuttlesByWings has each value at its number of kickers for a four.
var shuttlesByWings = []string{ShuttlesNone, ShuttlesOneWing, ShuttlesTwoWings}

// Options are the house rules. A field left at its zero value changes nothing.
type Options struct {
	// How the landlord is chosen: by bids of 1 to 3, or by calling and grabbing.
	Bidding string `json:"bidding,omitzero" enums:"points,grab" validate:"optional"`
	// Whether farmers may double, and the landlord redouble, before the play.
	Doubling *bool `json:"doubling,omitzero" example:"false" validate:"optional"`
	// Who sees the kitty once it is taken: everybody, or the landlord alone.
	Kitty string `json:"kitty,omitzero" enums:"shown,hidden" validate:"optional"`
	// Which attached cards are allowed. distinct needs one deck, consecutive two.
	Kickers string `json:"kickers,omitzero" enums:"standard,distinct,consecutive" validate:"optional"`
	// The fewest cards in a bomb that doubles the score. The rocket always does.
	SmallestDoublingBomb *int `json:"smallest_doubling_bomb,omitzero" minimum:"4" maximum:"8" example:"6" validate:"optional"`
	// Whether a spring doubles the score.
	Spring *bool `json:"spring,omitzero" example:"true" validate:"optional"`
	// Whether a farmer's bid limits their bombs. Needs two decks and points bidding.
	BombLimit *bool `json:"bomb_limit,omitzero" example:"false" validate:"optional"`
	// If all pass: a new deal, or the first bidder is the landlord at a bid of 1. A record leaves out redeal.
	AllPass string `json:"all_pass,omitzero" enums:"redeal,first_bidder" validate:"optional"`
	// Whether the two jokers may be two single kickers. Needs one deck. A record leaves out false.
	JokerKickers *bool `json:"joker_kickers,omitzero" example:"false" validate:"optional"`
	// Whether fours in a row are a play, and with how many kickers for each. Needs one deck. A record leaves out none.
	Shuttles string `json:"shuttles,omitzero" enums:"none,one_wing,two_wings" validate:"optional"`
	// Whether the four cards of one rank are wild. Needs one deck, and the default kickers, joker_kickers, shuttles and smallest_doubling_bomb. A record leaves out false.
	Wild *bool `json:"wild,omitzero" example:"false" validate:"optional"`
	// Whether the pack is shuffled in full, or hardly at all, so that bombs are common. A record leaves out full.
	Shuffle string `json:"shuffle,omitzero" enums:"full,clumped" validate:"optional"`
	// Whether the landlord may show the hand before the first lead, for one doubling. A record leaves out false.
	Showing *bool `json:"showing,omitzero" example:"false" validate:"optional"`
	// No farmer pays more than the bid doubled so many times; null for no limit, which a record leaves out.
	MaxDoublings Ceiling `json:"max_doublings,omitzero" swaggertype:"integer" minimum:"0" maximum:"20" extensions:"x-nullable" validate:"optional"`
	// Kinds of play with kickers that may not be played. A record leaves out an empty list.
	Banned *[]Kind `json:"banned,omitzero" swaggertype:"array,string" enums:"triple_single,triple_pair,airplane_singles,airplane_pairs,four_singles,four_pairs,shuttle_singles,shuttle_pairs" validate:"optional"`
}

// Options returns every option of the rules, with no field left out.
func (r Rules) Options() Options {
	options := r.RecordedOptions()
	options.AllPass = cmp.Or(options.AllPass, AllPassRedeal)
	options.JokerKickers, options.Shuttles = new(r.jokerKickers), shuttlesByWings[r.shuttleWings]
	options.Wild, options.Shuffle, options.Showing = new(r.wild), cmp.Or(options.Shuffle, ShuffleFull), new(r.showing)
	options.MaxDoublings, options.Banned = cmp.Or(options.MaxDoublings, NoCeiling()), new(r.bannedKinds())
	return options
}

// RecordedOptions leaves out the options from AllPass on where they have their defaults,
// so that a program which does not know them reads any game that does not use them.
func (r Rules) RecordedOptions() Options {
	options := Options{
		Bidding: BiddingPoints, Kitty: KittyShown, Kickers: KickersStandard,
		Doubling: new(r.doubling), Spring: new(r.springDoubles), BombLimit: new(r.bombLimit),
		SmallestDoublingBomb: new(int(r.smallestDoublingBomb)),
	}
	if r.grab {
		options.Bidding = BiddingGrab
	}
	if r.hiddenKitty {
		options.Kitty = KittyHidden
	}
	if r.distinctKickers {
		options.Kickers = KickersDistinct
	}
	if r.consecutiveKickers {
		options.Kickers = KickersConsecutive
	}
	if r.neverRedeals {
		options.AllPass = AllPassFirstBidder
	}
	if r.jokerKickers {
		options.JokerKickers = new(true)
	}
	if r.shuttleWings > 0 {
		options.Shuttles = shuttlesByWings[r.shuttleWings]
	}
	if r.wild {
		options.Wild = new(true)
	}
	if r.clumped {
		options.Shuffle = ShuffleClumped
	}
	if r.showing {
		options.Showing = new(true)
	}
	if r.capped {
		options.MaxDoublings = CeilingOf(int(r.maxDoublings))
	}
	if r.banned != 0 {
		options.Banned = new(r.bannedKinds())
	}
	return options
}

// With returns the rules with the given options changed. It fails with
// [ErrBadSetup], naming an option that is out of range or does not fit the game.
func (r Rules) With(options Options) (Rules, error) {
	now := r.Options()
	bidding, err := chooseWord("bidding", options.Bidding, now.Bidding, BiddingPoints, BiddingGrab)
	if err != nil {
		return Rules{}, err
	}
	kitty, err := chooseWord("kitty", options.Kitty, now.Kitty, KittyShown, KittyHidden)
	if err != nil {
		return Rules{}, err
	}
	kickers, err := chooseWord("kickers", options.Kickers, now.Kickers, KickersStandard, KickersDistinct, KickersConsecutive)
	if err != nil {
		return Rules{}, err
	}
	allPass, err := chooseWord("all_pass", options.AllPass, now.AllPass, AllPassRedeal, AllPassFirstBidder)
	if err != nil {
		return Rules{}, err
	}
	shuttles, err := chooseWord("shuttles", options.Shuttles, now.Shuttles, shuttlesByWings...)
	if err != nil {
		return Rules{}, err
	}
	shuffle, err := chooseWord("shuffle", options.Shuffle, now.Shuffle, ShuffleFull, ShuffleClumped)
	if err != nil {
		return Rules{}, err
	}
	most, capped := cmp.Or(options.MaxDoublings, now.MaxDoublings).Doublings()
	if most < 0 || most > HighestCeiling {
		return Rules{}, badOption("max_doublings", "option_out_of_range", "least", 0, "most", HighestCeiling, "given", most)
	}
	smallest := valueOr(options.SmallestDoublingBomb, int(r.smallestDoublingBomb))
	if smallest < 4 || smallest > 8 {
		return Rules{}, badOption("smallest_doubling_bomb", "option_out_of_range", "least", 4, "most", 8, "given", smallest)
	}

	r.grab, r.hiddenKitty = bidding == BiddingGrab, kitty == KittyHidden
	r.distinctKickers, r.consecutiveKickers = kickers == KickersDistinct, kickers == KickersConsecutive
	r.smallestDoublingBomb = uint8(smallest)
	r.doubling = valueOr(options.Doubling, r.doubling)
	r.springDoubles = valueOr(options.Spring, r.springDoubles)
	r.bombLimit = valueOr(options.BombLimit, r.bombLimit)
	r.neverRedeals, r.shuttleWings = allPass == AllPassFirstBidder, uint8(slices.Index(shuttlesByWings, shuttles))
	r.jokerKickers = valueOr(options.JokerKickers, r.jokerKickers)
	r.clumped, r.showing = shuffle == ShuffleClumped, valueOr(options.Showing, r.showing)
	r.capped, r.maxDoublings = capped, uint8(most)
	if r.wild = valueOr(options.Wild, r.wild); !r.wild {
		r.wildCards = 0
	}
	if err := cmp.Or(r.ban(*cmp.Or(options.Banned, now.Banned)), r.checkFit()); err != nil {
		return Rules{}, err
	}
	return r, nil
}

func chooseWord(option, given, current string, allowed ...string) (string, error) {
	if given == "" {
		return current, nil
	}
	if word := fold(given); slices.Contains(allowed, word) {
		return word, nil
	}
	return "", badOption(option, "unknown_option_value", "allowed", allowed, "given", given)
}

func badOption(option string, reason phrase.Reason, params ...any) error {
	return refuse(ErrBadSetup, reason, append(params, "option", option)...).At("options." + option)
}

func valueOr[T any](given *T, current T) T {
	if given == nil {
		return current
	}
	return *given
}
