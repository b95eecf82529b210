package store

import (
	"database/sql"
	"errors"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// Record returns the game as its rows tell it, right or wrong: nothing is
// recomputed, so that verifying the record checks the rows. A live game's has no
// result yet, and holds its secrets. It fails with a [replay.Fault].
func (r *Rows) Record() (*replay.Record, error) {
	game := &r.Game
	record := &replay.Record{
		Format: replay.Format, ID: game.ID, Rules: game.Rules, Source: replay.Source(game.Source),
		CreatedAt: Time(game.CreatedAt), FinishedAt: Time(game.FinishedAt.V),
		Seed: Pointer(game.Seed), Commitment: Pointer(game.Commitment),
		Seats: make([]replay.Seat, len(r.Seats)), Moves: make([]replay.Move, len(r.Moves)),
	}
	if game.ParentID.Valid {
		record.ForkedFrom = &replay.Fork{GameID: game.ParentID.V, Step: game.ParentStep}
	}
	for i, seat := range r.Seats {
		record.Seats[i] = replay.Seat{Seat: seat.Seat, Name: Pointer(seat.Name), Bot: Pointer(seat.Bot), Entropy: Pointer(seat.Entropy)}
	}
	for i := range r.Moves {
		if err := readMove(&r.Moves[i], &record.Moves[i]); err != nil {
			return nil, err
		}
	}
	result, err := Result(game)
	if result != nil {
		record.Result = *result
	}
	err = errors.Join(err, ReadJSON("options", Some(game.Options), &record.Options), ReadJSON("deal", game.Deal, &record.Deal))
	if err != nil {
		return nil, err
	}
	return record, nil
}

// Result returns the result in a game's row, or nil if the game goes on.
func Result(game *models.Game) (*replay.Result, error) {
	if !game.Reason.Valid {
		return nil, nil
	}
	result := &replay.Result{
		Reason: engine.Reason(game.Reason.V), Winner: (*engine.Side)(Pointer(game.Winner)),
		Scores: []int{}, Spring: game.Spring,
	}
	return result, ReadJSON("result", game.Scores, &result.Scores)
}

func readMove(row *models.Move, move *replay.Move) error {
	*move = replay.Move{
		Seq: row.Seq, Seat: row.Seat, Action: engine.Action(row.Action), Bid: int(row.Bid.V),
		Cards: []int{}, By: (*replay.By)(Pointer(row.MadeBy)),
	}
	if row.MadeAt.Valid {
		move.At = new(Time(row.MadeAt.V))
	}
	if row.Kind.Valid {
		move.Play = &replay.Play{
			Kind: engine.Kind(row.Kind.V), Type: int(row.Type.V), Rank: int(row.Rank.V),
			Chain: int(row.Chain.V), Size: int(row.Size.V), Text: row.Text.V, Grade: engine.BombGrade(row.Grade.V),
		}
	}
	if ReadJSON("moves", row.Cards, &move.Cards) != nil {
		return fault("moves", &row.Seq, "stored_cards")
	}
	return nil
}

// ReadJSON reads a column of JSON, unless it is NULL. It fails with a
// [replay.Fault] for the given field.
func ReadJSON(field string, column sql.Null[string], into any) error {
	if column.Valid && json.Unmarshal([]byte(column.V), into) != nil {
		return fault(field, nil, "stored_json")
	}
	return nil
}

// RowsOf returns the rows of a finished game's record, which must verify and
// have an id. The game is unlisted unless the record has a listing.
func RowsOf(record *replay.Record) (*Rows, error) {
	game, err := record.Rebuild(len(record.Moves))
	if err != nil {
		return nil, err
	}
	rows := &Rows{Game: models.Game{
		ID: record.ID, Rules: game.Rules().Name(), Options: JSON(game.Rules().RecordedOptions()), Source: string(record.Source),
		Seed: fromPointer(record.Seed), Commitment: fromPointer(record.Commitment), Hints: true, Version: len(record.Moves),
		CreatedAt: record.CreatedAt.UnixMicro(), TurnAt: record.FinishedAt.UnixMicro(), FinishedAt: Some(record.FinishedAt.UnixMicro()),
	}}
	if listing := record.Listing; listing != nil {
		rows.Game.Public, rows.Game.CollectionHash = listing.Public, OrNull(listing.CollectionHash)
	}
	if fork := record.ForkedFrom; fork != nil {
		rows.Game.ParentID, rows.Game.ParentStep = Some(fork.GameID), fork.Step
	}
	rows.Totals = Summarize(&rows.Game, game)
	for i, seat := range record.Seats {
		row := models.Seat{
			GameID: record.ID, Seat: i, Bot: fromPointer(seat.Bot), Entropy: fromPointer(seat.Entropy),
			Ready: true, GameCreatedAt: rows.Game.CreatedAt,
		}
		SetName(&row, fromPointer(seat.Name).V)
		rows.Seats = append(rows.Seats, row)
	}
	for _, move := range record.Moves {
		rows.Moves = append(rows.Moves, MoveRow(record.ID, game.Rules(), move))
	}
	return rows, nil
}

// AsNew returns the change that stores the rows as a new game.
func (r *Rows) AsNew() Change {
	return Change{After: r.Game, Seats: r.Seats, Moves: r.Moves, Totals: r.Totals, Tally: TallyOf(&r.Game, r.Seats, r.Totals)}
}
