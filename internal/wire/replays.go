package wire

import (
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// Step is a finished game as it stood after some of its moves, with every hand open.
type Step struct {
	View
	// The cards that each seat holds, in seat order.
	Hands [][]int `json:"hands"`
	// The kitty of the deal on the table, taken or not.
	DealtKitty []int `json:"dealt_kitty" example:"4,17,30"`
}

// Verdict is whether a game replays as it is stored.
type Verdict struct {
	OK bool `json:"ok"`
	// The part of the record that differs first.
	Field string `json:"field,omitzero" example:"moves" validate:"optional"`
	// The move that differs, if it is a move.
	Seq    *int   `json:"seq,omitzero" example:"12" validate:"optional"`
	Detail string `json:"detail,omitzero" example:"move 12: 99 does not beat JJ" validate:"optional"`
	// What differs, as a problem's reason and params say it.
	Reason phrase.Reason  `json:"reason,omitzero" swaggertype:"string" example:"rank_too_low" validate:"optional"`
	Params map[string]any `json:"params,omitzero" validate:"optional"`
}

// Summary is a game in a list.
type Summary struct {
	ID        string         `json:"id" example:"mzxw6ytboi2dgnbvgy3q"`
	Rules     string         `json:"rules" enums:"two-deck,one-deck"`
	Options   engine.Options `json:"options"`
	Source    replay.Source  `json:"source"`
	Phase     engine.Phase   `json:"phase"`
	Seq       int            `json:"seq" example:"7"`
	Version   int            `json:"version" example:"9"`
	Seats     []Player       `json:"seats"`
	OpenSeats int            `json:"open_seats" example:"0"`
	Landlord  *int           `json:"landlord" example:"1" extensions:"x-nullable"`
	// The landlord's bid.
	Bid         *int             `json:"bid" example:"3" extensions:"x-nullable"`
	Result      *replay.Result   `json:"result" extensions:"x-nullable"`
	Pool        *string          `json:"pool" example:"one-deck" extensions:"x-nullable"`
	Tournament  *TournamentBoard `json:"tournament" extensions:"x-nullable"`
	Rated       bool             `json:"rated" example:"false"`
	Public      bool             `json:"public"`
	TurnSeconds *int64           `json:"turn_seconds" example:"30" extensions:"x-nullable"`
	CreatedAt   time.Time        `json:"created_at" format:"date-time"`
	FinishedAt  *time.Time       `json:"finished_at" format:"date-time" extensions:"x-nullable"`
}

type GameList struct {
	Data []Summary `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

// SummaryOf returns what it could read even with an error.
func SummaryOf(rows *store.Rows) (Summary, error) {
	row := &rows.Game
	summary := Summary{
		ID: row.ID, Rules: row.Rules, Source: replay.Source(row.Source), Phase: engine.Phase(row.Phase),
		Seq: row.Seq, Version: row.Version, Seats: make([]Player, len(rows.Seats)), OpenSeats: row.OpenSeats,
		Pool: store.Pointer(row.Pool), Tournament: boardOf(row), Rated: row.Rated,
		Public: row.Public, TurnSeconds: store.Pointer(store.OrNull(row.TurnSeconds)), CreatedAt: store.Time(row.CreatedAt),
	}
	for i := range rows.Seats {
		summary.Seats[i] = playerAt(row, &rows.Seats[i])
	}
	if row.Landlord.Valid {
		summary.Landlord, summary.Bid = new(int(row.Landlord.V)), &row.Bid
	}
	if row.FinishedAt.Valid {
		summary.FinishedAt = new(store.Time(row.FinishedAt.V))
	}
	var err error
	summary.Result, err = store.Result(row)
	err = errors.Join(err, store.ReadJSON("options", store.Some(row.Options), &summary.Options))
	if rules, unfit := engine.NewRules(row.Rules, summary.Options); err == nil && unfit == nil {
		summary.Options = rules.Options() // the row leaves some defaults out
	}
	return summary, err
}
