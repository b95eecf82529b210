package archive

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/replay"
)

// decision is a row of [Decisions]. docs/records.md fixes its names. Moves are
// written as [engine.Move.String] does.
type decision struct {
	Format int    `json:"format"`
	GameID string `json:"game_id"`
	Seq    int    `json:"seq"`
	Seat   int    `json:"seat"`
	// Name and Bot are the seat's, and By says whether the server moved in its place.
	Name       *string    `json:"name"`
	Bot        *string    `json:"bot"`
	By         *replay.By `json:"by"`
	View       seen       `json:"view"`
	LegalMoves []string   `json:"legal_moves"`
	Move       string     `json:"move"`
	// Score and Result are how the game ended, which the seat could not know.
	Score  int           `json:"score"`
	Result replay.Result `json:"result"`
}

// seen is made from an [engine.View] alone, so it can hold no hidden card.
type seen struct {
	Rules     string         `json:"rules"`
	Options   engine.Options `json:"options"`
	Phase     engine.Phase   `json:"phase"`
	Hand      string         `json:"hand"`
	Kitty     *string        `json:"kitty"`
	Landlord  *int           `json:"landlord"`
	Bid       int            `json:"bid"`
	Doublings int            `json:"doublings"`
	CardsLeft []int          `json:"cards_left"`
	Played    []string       `json:"played"`
	ToBeat    *seenMove      `json:"to_beat"`
	History   []seenMove     `json:"history"`
}

type seenMove struct {
	Seat int    `json:"seat"`
	Move string `json:"move"`
}

func seenIn(view *engine.View) seen {
	ranks := func(cards engine.CardSet) string { return view.Rules.Count(cards).String() }
	s := seen{
		Rules: view.Rules.Name(), Options: view.Rules.Options(), Phase: view.Phase, Hand: ranks(view.Hand),
		Bid: view.Bid, Doublings: view.Doublings, History: make([]seenMove, len(view.Moves)),
	}
	if !view.Kitty.Empty() {
		s.Kitty = new(ranks(view.Kitty))
	}
	if view.Landlord != engine.NoSeat {
		s.Landlord = &view.Landlord
	}
	if !view.ToBeat.Play.IsPass() {
		s.ToBeat = &seenMove{view.ToBeat.Seat, view.ToBeat.String()}
	}
	for _, seat := range view.Seats {
		s.CardsLeft, s.Played = append(s.CardsLeft, seat.CardsLeft), append(s.Played, ranks(seat.Played))
	}
	for seq, move := range view.Moves {
		s.History[seq] = seenMove{move.Seat, move.String()}
	}
	return s
}

// decisionLines writes a row for each move. It fails with a [replay.Fault].
func decisionLines(record *replay.Record) (lines []byte, err error) {
	if err := record.Verify(); err != nil {
		return nil, err
	}
	played, err := record.Rebuild(len(record.Moves))
	if err != nil || len(record.Moves) == 0 {
		return nil, err
	}
	game, err := record.Rebuild(0)
	if err != nil {
		return nil, err
	}
	for seq, move := range played.Moves() {
		view, seat := game.View(move.Seat), record.Seats[move.Seat]
		row := decision{
			Format: replay.Format, GameID: record.ID, Seq: seq, Seat: move.Seat, Name: seat.Name, Bot: seat.Bot, By: record.Moves[seq].By,
			View: seenIn(&view), Move: move.String(), Score: record.Result.Scores[move.Seat], Result: record.Result,
		}
		for _, legal := range view.LegalMoves() {
			row.LegalMoves = append(row.LegalMoves, legal.String())
		}
		lines = append(lines, jsonio.Line(row)...)
		if _, err := game.Apply(move); err != nil {
			return nil, err
		}
	}
	return lines, nil
}
