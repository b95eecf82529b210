package replay

import (
	"cmp"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

// draft is what an input says of a game, in any form. Whatever follows from the
// rest may be left out; if it is there, it is checked.
type draft struct {
	Format     *int           `json:"format"`
	ID         string         `json:"id"`
	Rules      string         `json:"rules"`
	Options    engine.Options `json:"options"`
	Source     Source         `json:"source"`
	CreatedAt  time.Time      `json:"created_at"`
	FinishedAt time.Time      `json:"finished_at"`
	Seed       *string        `json:"seed"`
	Commitment *string        `json:"commitment"`
	Seats      []draftSeat    `json:"seats"`
	Deal       draftDeal      `json:"deal"`
	Moves      []draftMove    `json:"moves"`
	Result     draftResult    `json:"result"`
	ForkedFrom *Fork          `json:"forked_from"`
	Listing    *Listing       `json:"listing"`

	// mayOmitPasses is set for the forms that people and data sets write.
	mayOmitPasses bool
	// lines has the first line that spoke of each field, by its JSON name.
	lines map[string]int
	// lastAt is the time of the latest move read that has one.
	lastAt time.Time
}

type draftSeat struct {
	Seat    *int    `json:"seat"`
	Name    *string `json:"name"`
	Bot     *string `json:"bot"`
	Entropy *string `json:"entropy"`
}

type draftResult struct {
	Reason engine.Reason `json:"reason"`
	Winner *engine.Side  `json:"winner"`
	Scores []int         `json:"scores"`
	Spring *bool         `json:"spring"`
}

// complete makes the canonical record, and verifies it.
func (d *draft) complete() (*Record, error) {
	record, err := d.build()
	if err == nil {
		err = record.Verify()
	}
	if err == nil {
		return record, nil
	}
	if found, ok := errors.AsType[*Fault](err); ok {
		err = onLine(d.lines[found.Field], err)
	}
	return nil, err
}

func (d *draft) build() (*Record, error) {
	rules, err := d.rules()
	if err != nil {
		return nil, err
	}
	record := &Record{
		Format: Format, ID: d.ID, Rules: rules.Name(), Options: rules.RecordedOptions(), Source: cmp.Or(d.Source, SourceImport),
		CreatedAt: d.CreatedAt, FinishedAt: d.FinishedAt, Seed: d.Seed, Commitment: d.Commitment,
		Moves: make([]Move, 0, len(d.Moves)), ForkedFrom: d.ForkedFrom, Listing: d.Listing,
	}
	if d.Seed != nil && d.Commitment == nil {
		record.Commitment = new(engine.Commitment(*d.Seed))
	}
	if record.Seats, err = d.seats(rules); err != nil {
		return nil, err
	}
	if err := cmp.Or(record.verifyCommitment(), record.settleLabels()); err != nil {
		return nil, err
	}
	if record.Deal, err = d.deal(record, rules); err != nil {
		return nil, err
	}
	game, err := record.Rebuild(0)
	if err != nil {
		return nil, err
	}
	if err := d.play(record, game); err != nil {
		return nil, err
	}
	if fork := d.ForkedFrom; fork != nil && (fork.Step < 0 || fork.Step > len(record.Moves)) {
		return nil, fault("forked_from", "parent_step", "most", len(record.Moves), "given", fork.Step)
	}
	record.Result = d.Result.over(game)
	return record, nil
}

// rules goes by the number of hands if the game is not named.
func (d *draft) rules() (engine.Rules, error) {
	if d.Format != nil && *d.Format != Format {
		return engine.Rules{}, formatFault(*d.Format)
	}
	name := d.Rules
	if name == "" && len(d.Deal.Hands) > 0 && len(d.Deal.Hands) <= engine.OneDeck().Seats() {
		name = engine.OneDeck().Name()
	}
	return rulesOf(name, d.Options)
}

func (d *draft) seats(rules engine.Rules) ([]Seat, error) {
	seats := make([]Seat, rules.Seats())
	for i := range seats {
		seats[i].Seat = i
	}
	if len(d.Seats) > len(seats) {
		return nil, fault("seats", "no_such_seat", "rules", rules.Name(), "most", len(seats)-1, "given", len(d.Seats)-1)
	}
	for i, seat := range d.Seats {
		if seat.Seat != nil && *seat.Seat != i {
			return nil, fault("seats", "seats_out_of_order", "given", *seat.Seat, "seat", i)
		}
		seats[i] = Seat{i, seat.Name, seat.Bot, seat.Entropy}
	}
	return seats, nil
}

// over lays what the input claims over the game's own result, for Verify to judge.
func (d *draftResult) over(game *engine.Game) Result {
	if d.Reason == engine.Abandoned {
		game.Abandon()
	}
	result := valueOr(ResultOf(game.Result()), Result{})
	result.Reason, result.Winner = cmp.Or(d.Reason, result.Reason), cmp.Or(d.Winner, result.Winner)
	result.Spring = valueOr(d.Spring, result.Spring)
	if d.Scores != nil {
		result.Scores = d.Scores
	}
	return result
}

func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}
