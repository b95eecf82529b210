package replay

import (
	"cmp"
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

// draft is what an input says of a game, in any form. Whatever follows from the
// rest may be left out; if it is there, it is checked.
type draft struct {
	Format     *int           `json:"format"`
	ID         string         `json:"id"`
	Rules      string         `json:"rules"`
	Preset     string         `json:"preset"`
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
	// Warnings are those of an earlier import, whose answer this is.
	Warnings []string `json:"warnings"`

	// mayOmitPasses is set for the forms that people and data sets write.
	mayOmitPasses bool
	// lines has the first line that spoke of each field, by its JSON name, and each header's.
	lines      map[string]int
	seating    seating
	wildHeader *wildHeader
	// landlord is the seat that a typed game calls so, which bidding may have to confirm.
	landlord *int
	// scored is the scores of a data set, which may count doublings another way. They tell the bid if it is open.
	scored    []int
	bidIsOpen bool
	warnings  []*engine.Refusal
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

	// written is who won, in a typed game's words.
	written string
}

func (d *draft) knownLandlord() int {
	return valueOr(cmp.Or(d.Deal.Landlord, d.landlord), engine.NoSeat)
}

// build returns the record so far beside a fault in or after its moves.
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
		return record, err
	}
	if fork := d.ForkedFrom; fork != nil && (fork.Step < 0 || fork.Step > len(record.Moves)) {
		return nil, fault("forked_from", "parent_step", "most", len(record.Moves), "given", fork.Step)
	}
	landlord := game.Position().Landlord
	if d.landlord != nil && landlord != *d.landlord && landlord != engine.NoSeat {
		return record, fault("deal", "bidding_chose_other", "seat", d.seating.call(landlord, who{}, engine.NoSeat))
	}
	if err := d.Result.readWinner(&d.seating, landlord); err != nil {
		return record, onLine(d.lines[lineOf("result")], blame("result", err))
	}
	record.Result = d.Result.over(game)
	return record, d.fitScores(record, game)
}

// rules goes by the number of hands if the game is not named.
func (d *draft) rules() (engine.Rules, error) {
	if d.Format != nil && *d.Format != Format {
		return engine.Rules{}, formatFault(*d.Format)
	}
	name := d.Rules
	if d.Preset != "" {
		preset, err := engine.ChooseRules(d.Preset, name, engine.Options{})
		if err != nil {
			return preset, blame("rules", err)
		}
		return withOptions(preset, d.Options)
	}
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
