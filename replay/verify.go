package replay

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// Verify reshuffles the game and replays it. It returns nil if the commitment,
// the deal, every move with its reading, and the result are as the record says,
// and otherwise a [Fault] for the first that differs.
func (r *Record) Verify() error {
	if err := r.verifyCommitment(); err != nil {
		return err
	}
	game, err := r.Rebuild(len(r.Moves))
	if err != nil {
		return cmp.Or(r.verifyShuffle(), err)
	}
	if err := r.Deal.verify(DealOf(game.Deal())); err != nil {
		return err
	}
	for seq, move := range game.Moves() {
		written := r.Moves[seq].Play
		if (written == nil) != move.Play.IsPass() || written != nil && *written != readingOf(move.Play) {
			return moveFault(seq, "its cards are %s, not %s", describePlay(PlayOf(move.Play)), describePlay(written))
		}
	}
	result := ResultOf(game.Result())
	if result == nil {
		return fault("result", "the moves do not finish the game: seat %d is still to move", game.Turn())
	}
	if !reflect.DeepEqual(result, &r.Result) {
		return fault("result", "the moves give %s, not %s", describeResult(result), describeResult(&r.Result))
	}
	return nil
}

func (r *Record) verifyCommitment() error {
	switch {
	case r.Seed == nil && r.Commitment != nil:
		return fault("commitment", "there is no seed to hold it against")
	case r.Seed != nil && (r.Commitment == nil || *r.Commitment != engine.Commitment(*r.Seed)):
		return fault("commitment", "it is not the SHA-256 of the seed")
	}
	return nil
}

// verifyShuffle finds a seed that does not give the deal. Such a seed makes
// good moves look wrong, so it is the fault to name.
func (r *Record) verifyShuffle() error {
	setup, err := r.Setup()
	if err != nil || r.Seed == nil {
		return err
	}
	return r.Deal.verify(DealOf(setup.Rules.Shuffle(setup.Seed, setup.Entropy, r.Deal.Number), r.Deal.Number))
}

func (d *Deal) verify(dealt Deal) error {
	if d.Number != dealt.Number {
		return fault("deal", "the moves play deal %d, not deal %d", dealt.Number, d.Number)
	}
	if len(d.Hands) != len(dealt.Hands) {
		return fault("deal", "it needs %d hands, and has %d", len(dealt.Hands), len(d.Hands))
	}
	for seat, hand := range dealt.Hands {
		if !slices.Equal(hand, d.Hands[seat]) {
			return fault("deal", "seat %d is dealt %v, which is not the hand given", seat, hand)
		}
	}
	switch {
	case !slices.Equal(d.Kitty, dealt.Kitty):
		return fault("deal", "the kitty is %v, which is not the kitty given", dealt.Kitty)
	case d.FirstBidder != dealt.FirstBidder:
		return fault("deal", "the first bidder is seat %d, not seat %d", dealt.FirstBidder, d.FirstBidder)
	case !equalAt(d.Landlord, dealt.Landlord) || !equalAt(d.Bid, dealt.Bid):
		return fault("deal", "a game with a seed cannot skip the bidding")
	}
	return nil
}

func equalAt[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }
