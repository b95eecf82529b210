package replay

import "github.com/doudizhu/doudizhu/engine"

// complete makes the canonical record, and verifies it.
func (d *draft) complete() (Reading, error) {
	record, err := d.build()
	if err == nil {
		err = record.Verify()
	}
	if err != nil {
		return Reading{Partial: endedHere(record), Warnings: d.warnings}, d.placeFault(err, record)
	}
	return Reading{Record: record, Warnings: d.warnings}, nil
}

// before returns the game as far as it was read before a fault in its text, if that reaches past the deal.
func (d *draft) before() *Record {
	if len(d.Deal.Hands) == 0 {
		return nil
	}
	record, _ := d.build()
	return endedHere(record)
}

// endedHere gives the moves of a refused record, which may be nil, their own result.
func endedHere(record *Record) *Record {
	if record == nil {
		return nil
	}
	record.Result.Reason = engine.Abandoned
	game, err := record.Rebuild(len(record.Moves))
	if err != nil {
		return nil
	}
	record.Result = *ResultOf(game.Result())
	return record
}

func (d *draft) warn(line int, assumed *engine.Refusal) {
	d.warnings = append(d.warnings, warning(line, assumed))
}
