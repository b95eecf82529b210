package archive

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// exportedTable is [replay.Listing.Table]: what a game's rows hold beyond its
// record. Exports outlive releases, so its names are fixed.
type exportedTable struct {
	Version        int32          `json:"version"`
	TurnSeconds    int32          `json:"turn_seconds,omitzero"`
	AwaySeconds    int32          `json:"away_seconds,omitzero"`
	BotPauseMS     int32          `json:"bot_pause_ms,omitzero"`
	HintsOff       bool           `json:"hints_off,omitzero"`
	PreviousGameID string         `json:"previous_game_id,omitzero"`
	NextGameID     string         `json:"next_game_id,omitzero"`
	SeriesGames    int32          `json:"series_games,omitzero"`
	SeriesScores   []int          `json:"series_scores,omitzero"`
	ParentPublic   bool           `json:"parent_public,omitzero"`
	ImportHash     string         `json:"import_hash,omitzero"`
	Seats          []exportedSeat `json:"seats"`
}

type exportedSeat struct {
	TokenHash string `json:"token_hash,omitzero"`
	NotReady  bool   `json:"not_ready,omitzero"`
	AutoPlay  bool   `json:"auto_play,omitzero"`
}

// exported returns a finished game's record, with the listing that restores it. It
// fails with [store.ErrNotFound], or with a [replay.Fault] if the game does not verify.
func (a *Archive) exported(ctx context.Context, id string) (*replay.Record, error) {
	rows, record, err := a.verified(ctx, id)
	if err != nil {
		return nil, err
	}
	game := &rows.Game
	table := exportedTable{
		Version: int32(game.Version), TurnSeconds: int32(game.TurnSeconds), BotPauseMS: int32(game.BotPauseMS), HintsOff: !game.Hints,
		AwaySeconds: int32(game.AwaySeconds), PreviousGameID: game.PreviousGameID.V, SeriesGames: int32(game.SeriesGames), ParentPublic: game.ParentPublic, ImportHash: game.ImportHash.V,
	}
	for _, seat := range rows.Seats {
		table.Seats = append(table.Seats, exportedSeat{seat.TokenHash.V, !seat.Ready, seat.AutoPlay})
	}
	if err := store.ReadJSON("series", game.SeriesScores, &table.SeriesScores); err != nil {
		return nil, err
	}
	if game.NextGameID.Valid {
		// A rematch that goes on is not exported, so a link to it would lead nowhere.
		if table.NextGameID, err = a.Store.IDIfFinished(ctx, game.NextGameID.V); err != nil {
			return nil, err
		}
	}
	record.Listing = &replay.Listing{Public: game.Public, CollectionHash: game.CollectionHash.V, Table: jsonio.Bytes(table)}
	return record, nil
}

// isExported reports whether a record came from an export, and so has an id,
// times and a listing to restore.
func isExported(record *replay.Record) bool {
	return record.Listing != nil && store.IsID(record.ID) && !record.CreatedAt.IsZero() && !record.FinishedAt.IsZero()
}

// restoredRows returns the rows that an exported record was made from. It fails
// with a [replay.Fault].
func restoredRows(record *replay.Record) (*store.Rows, error) {
	rows, err := store.RowsOf(record)
	if err == nil {
		err = rows.VerifySeed()
	}
	if err != nil || record.Listing.Table == nil {
		return rows, err
	}
	var table exportedTable
	if err = json.Unmarshal(record.Listing.Table, &table); err == nil {
		err = table.check(record)
	}
	if err != nil {
		return nil, &replay.Fault{Field: "listing", Cause: fmt.Sprintf("its table is not as an export writes it: %.200v", err)}
	}
	game := &rows.Game
	game.Version, game.TurnSeconds, game.BotPauseMS = int(table.Version), int64(table.TurnSeconds), int64(table.BotPauseMS)
	game.PreviousGameID, game.NextGameID = store.OrNull(table.PreviousGameID), store.OrNull(table.NextGameID)
	game.SeriesGames, game.AwaySeconds = int(table.SeriesGames), int64(table.AwaySeconds)
	if table.SeriesScores != nil {
		game.SeriesScores = store.Some(store.JSON(table.SeriesScores))
	}
	game.Hints, game.ParentPublic, game.ImportHash = !table.HintsOff, table.ParentPublic, store.OrNull(table.ImportHash)
	for i, seat := range table.Seats {
		row := &rows.Seats[i]
		row.TokenHash, row.Ready, row.AutoPlay = store.OrNull(seat.TokenHash), !seat.NotReady, seat.AutoPlay
	}
	return rows, nil
}

var hashOrNone = regexp.MustCompile(`^([0-9a-f]{64})?$`)

func (t *exportedTable) check(record *replay.Record) error {
	seats := len(record.Seats)
	badHash := func(seat exportedSeat) bool { return !hashOrNone.MatchString(seat.TokenHash) }
	badID := func(id string) bool { return id != "" && !store.IsID(id) }
	switch {
	case len(t.Seats) != seats || t.SeriesScores != nil && len(t.SeriesScores) != seats:
		return fmt.Errorf("seats and series_scores need %d entries", seats)
	case min(t.Version, t.TurnSeconds, t.AwaySeconds, t.BotPauseMS, t.SeriesGames) < 0:
		return errors.New("a number is below 0")
	case badID(t.PreviousGameID) || badID(t.NextGameID):
		return errors.New("a game's id is 20 of the characters a-z and 2-7")
	case !hashOrNone.MatchString(t.ImportHash) || slices.ContainsFunc(t.Seats, badHash):
		return errors.New("a hash is 64 lowercase hex digits")
	}
	return nil
}
