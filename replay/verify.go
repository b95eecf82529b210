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
	if r.Deal.Landlord != nil && slices.ContainsFunc(r.Moves, func(move Move) bool { return move.Action == engine.ActionBid }) {
		return fault("deal", "landlord_and_bidding")
	}
	game, err := r.Rebuild(len(r.Moves))
	if err != nil {
		return cmp.Or(r.verifyShuffle(), err)
	}
	if err := r.Deal.verify(DealOf(game.Deal())); err != nil {
		return err
	}
	for seq, move := range game.Moves() {
		if err := r.Moves[seq].Play.verify(move.Play); err != nil {
			return blameMove(seq, err)
		}
	}
	result := ResultOf(game.Result())
	if result == nil {
		return fault("result", "moves_unfinished", "turn", game.Turn())
	}
	if !reflect.DeepEqual(result, &r.Result) {
		return fault("result", "wrong_result", "replayed", resultParams(result), "given", resultParams(&r.Result))
	}
	return nil
}

func (r *Record) verifyCommitment() error {
	switch {
	case r.Seed == nil && r.Commitment != nil:
		return fault("commitment", "commitment_without_seed")
	case r.Seed != nil && (r.Commitment == nil || *r.Commitment != engine.Commitment(*r.Seed)):
		return fault("commitment", "wrong_commitment")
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
		return fault("deal", "wrong_deal_number", "deal", dealt.Number, "given", d.Number)
	}
	if len(d.Hands) != len(dealt.Hands) {
		return fault("deal", "wrong_hand_count", "needs", len(dealt.Hands), "has", len(d.Hands))
	}
	for seat, hand := range dealt.Hands {
		if !slices.Equal(hand, d.Hands[seat]) {
			return fault("deal", "wrong_hand", "seat", seat, "dealt", hand)
		}
	}
	switch {
	case !slices.Equal(d.Kitty, dealt.Kitty):
		return fault("deal", "wrong_kitty", "dealt", dealt.Kitty)
	case d.FirstBidder != dealt.FirstBidder:
		return fault("deal", "wrong_first_bidder", "seat", dealt.FirstBidder, "given", d.FirstBidder)
	case reflect.DeepEqual(d.WildRank, dealt.WildRank):
		return nil
	case d.WildRank == nil:
		return fault("deal", "wild_rank_missing")
	case dealt.WildRank == nil:
		return fault("deal", "wild_rank_needs_wild")
	case *d.WildRank > engine.Two:
		return fault("deal", "wild_rank_range")
	}
	return fault("deal", "wrong_wild_rank", "dealt", *dealt.WildRank, "given", *d.WildRank)
}

// verify takes nil for a move that is no play.
func (p *Play) verify(replayed engine.Play) error {
	if p == nil && replayed.IsPass() {
		return nil
	}
	if p != nil && !replayed.IsPass() {
		regraded := *p
		regraded.Grade = replayed.Grade()
		switch {
		case regraded != readingOf(replayed):
		case regraded != *p:
			return refuse("wrong_grade", "cards", replayed.Counts, "grade", regraded.Grade, "given", p.Grade)
		default:
			return nil
		}
	}
	return refuse("wrong_reading", "replayed", playParams(PlayOf(replayed)), "given", playParams(p))
}
