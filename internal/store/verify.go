package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

// Rebuild replays the stored moves from the seed. It fails with a
// [replay.Fault], whose text may name cards that are still secret.
func (r *Rows) Rebuild() (*replay.Record, *engine.Game, error) {
	record, err := r.Record()
	if err != nil {
		return nil, nil, err
	}
	if len(r.Moves) != r.Game.Seq {
		return nil, nil, fault("moves", nil, "stored_move_count", "made", r.Game.Seq, "stored", len(r.Moves))
	}
	game, err := record.Rebuild(len(record.Moves))
	if err != nil {
		return nil, nil, err
	}
	if phase := engine.Phase(r.Game.Phase); phase != engine.PhaseWaiting && phase != game.Phase() {
		return nil, nil, fault("result", nil, "stored_phase", "phase", game.Phase(), "stored", phase)
	}
	return record, game, nil
}

// Verify checks a game, live or finished, against a replay of it: the record,
// and also the columns and totals that were derived from it. It fails with a
// [replay.Fault] for the first thing that differs.
func (r *Rows) Verify() error {
	if err := r.VerifySeed(); err != nil {
		return err
	}
	record, game, err := r.Rebuild()
	if err != nil {
		return cmp.Or(r.wrongDeal(), err)
	}
	if game.Phase() == engine.PhaseFinished {
		if err := record.Verify(); err != nil {
			return err
		}
	}
	for seq, move := range game.Moves() {
		stored, replayed := r.Moves[seq], MoveRow(r.Game.ID, game.Rules(), replay.MoveOf(seq, move))
		switch replayed.MadeBy, replayed.MadeAt = stored.MadeBy, stored.MadeAt; {
		case stored.Spent != replayed.Spent:
			return fault("moves", &seq, "stored_spent")
		case stored != replayed:
			return fault("moves", &seq, "stored_reading")
		}
	}
	summary := r.Game
	totals := Summarize(&summary, game)
	switch {
	case summary.Landlord != r.Game.Landlord || summary.Bid != r.Game.Bid:
		return fault("result", nil, "stored_landlord")
	case summary.Wild != r.Game.Wild || summary.Clumped != r.Game.Clumped:
		return fault("options", nil, "stored_variant")
	case summary.WildRank != r.Game.WildRank:
		return fault("deal", nil, "stored_wild_rank")
	case !slices.Equal(totals, r.Totals):
		return fault("result", nil, "stored_totals")
	}
	return nil
}

// VerifySeed fails with a [replay.Fault] unless the game has the seed that its source
// and its commitment promise. Without one it would pass for a set deal, which any cards fit.
func (r *Rows) VerifySeed() error {
	game := &r.Game
	switch source := replay.Source(game.Source); {
	case game.Seed.Valid && game.Commitment.V != engine.Commitment(game.Seed.V):
		return fault("commitment", nil, "wrong_commitment")
	case game.Seed.Valid:
		return nil
	case source == replay.SourceServer || source == replay.SourceSeed:
		return fault("seed", nil, "missing_seed", "source", source)
	case game.Commitment.Valid:
		return fault("commitment", nil, "commitment_without_seed")
	}
	return nil
}

// wrongDeal finds a seed that does not give a finished game's deal, and so makes its good moves look wrong.
func (r *Rows) wrongDeal() error {
	record, err := r.Record()
	if err != nil || !r.Game.Deal.Valid {
		return err
	}
	if found, ok := errors.AsType[*replay.Fault](record.Verify()); ok && found.Field == "deal" {
		return found
	}
	return nil
}

func fault(field string, seq *int, reason phrase.Reason, params ...any) error {
	why := phrase.Refuse(nil, reason, params...)
	return &replay.Fault{Field: field, Seq: seq, Cause: why.Error(), Why: why}
}

// Damaged is the refusal for a stored game that does not replay. Even its log names
// only the part at fault, since the fault's text may name hidden cards.
func Damaged(id string, err error) error {
	part := "rows"
	if fault, ok := errors.AsType[*replay.Fault](err); ok {
		part = fault.Field
	}
	return problem.Failed(problem.Internal, "game_damaged", fmt.Errorf("game %s differs in its %s; the verify command says how", id, part))
}
