package store

import (
	"fmt"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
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
		return nil, nil, &replay.Fault{Field: "moves", Cause: fmt.Sprintf("%d were made, and %d are stored", r.Game.Seq, len(r.Moves))}
	}
	game, err := record.Rebuild(len(record.Moves))
	if err != nil {
		return nil, nil, err
	}
	if phase := engine.Phase(r.Game.Phase); phase != engine.PhaseWaiting && phase != game.Phase() {
		cause := fmt.Sprintf("the moves lead to the %s phase, not to %.20s", game.Phase(), phase)
		return nil, nil, &replay.Fault{Field: "result", Cause: cause}
	}
	return record, game, nil
}

// Verify checks a game, live or finished, against a replay of it: the record,
// and also the columns and totals that were derived from it. It fails with a
// [replay.Fault] for the first thing that differs.
func (r *Rows) Verify() error {
	if r.Game.Seed.Valid && r.Game.Commitment.V != engine.Commitment(r.Game.Seed.V) {
		return &replay.Fault{Field: "commitment", Cause: "it is not the SHA-256 of the seed"}
	}
	record, game, err := r.Rebuild()
	if err != nil {
		return err
	}
	if game.Phase() == engine.PhaseFinished {
		if err := record.Verify(); err != nil {
			return err
		}
	}
	for seq, move := range game.Moves() {
		stored, replayed := r.Moves[seq], MoveRow(r.Game.ID, replay.MoveOf(seq, move))
		if replayed.MadeBy, replayed.MadeAt = stored.MadeBy, stored.MadeAt; stored != replayed {
			return &replay.Fault{Field: "moves", Seq: &seq, Cause: "its stored reading is not that of its cards"}
		}
	}
	summary := r.Game
	totals := Summarize(&summary, game)
	if summary.Landlord != r.Game.Landlord || summary.Bid != r.Game.Bid {
		return &replay.Fault{Field: "result", Cause: "the stored landlord or bid is not what the moves give"}
	}
	if !slices.Equal(totals, r.Totals) {
		return &replay.Fault{Field: "result", Cause: "the stored totals of the seats are not what the moves give"}
	}
	return nil
}
