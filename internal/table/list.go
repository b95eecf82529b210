package table

import (
	"context"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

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
	Bid         *int           `json:"bid" example:"3" extensions:"x-nullable"`
	Result      *replay.Result `json:"result" extensions:"x-nullable"`
	Public      bool           `json:"public"`
	TurnSeconds *int64         `json:"turn_seconds" example:"30" extensions:"x-nullable"`
	CreatedAt   time.Time      `json:"created_at" format:"date-time"`
	FinishedAt  *time.Time     `json:"finished_at" format:"date-time" extensions:"x-nullable"`
}

// List returns up to limit games after a cursor, newest first, and the cursor to
// go on from if there are more. It replays nothing, so a damaged game is listed too.
func (s *Service) List(ctx context.Context, filter store.Filter, after store.Cursor, limit int) ([]Summary, *store.Cursor, error) {
	games, err := s.config.Store.List(ctx, filter, after, limit+1)
	if err != nil {
		return nil, nil, err
	}
	var next *store.Cursor
	if len(games) > limit {
		games = games[:limit]
		next = &store.Cursor{CreatedAt: games[limit-1].Game.CreatedAt, ID: games[limit-1].Game.ID}
	}
	summaries := make([]Summary, len(games))
	for i := range games {
		if summaries[i], err = summaryOf(&games[i]); err != nil {
			s.report("a listed game is damaged", damaged(games[i].Game.ID, err))
		}
	}
	return summaries, next, nil
}

// summaryOf returns what it could read even with an error.
func summaryOf(rows *store.Rows) (Summary, error) {
	row := &rows.Game
	summary := Summary{
		ID: row.ID, Rules: row.Rules, Source: replay.Source(row.Source), Phase: engine.Phase(row.Phase),
		Seq: row.Seq, Version: row.Version, Seats: make([]Player, len(rows.Seats)), OpenSeats: row.OpenSeats,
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
	return summary, err
}
