package archive

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/replay"
)

// decision is a row of [Decisions]. docs/records.md fixes its names. Moves are
// written by [moveText].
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
	// These are left out where there is none, so that a plain game's rows stay as they were.
	WildRank *engine.Rank `json:"wild_rank,omitzero"`
	Shown    *string      `json:"shown,omitzero"`
}

type seenMove struct {
	Seat int    `json:"seat"`
	Move string `json:"move"`
}

func seenIn(view *engine.View) seen {
	ranks := func(cards engine.CardSet) string { return view.Rules.Count(cards).String() }
	s := seen{
		Rules: view.Rules.Name(), Options: optionsOf(view.Rules), Phase: view.Phase, Hand: ranks(view.Hand),
		Bid: view.Bid, Doublings: view.Doublings, History: make([]seenMove, len(view.Moves)),
	}
	if !view.Kitty.Empty() {
		s.Kitty = new(ranks(view.Kitty))
	}
	if view.Landlord != engine.NoSeat {
		s.Landlord = &view.Landlord
	}
	if rank, known := view.Rules.WildRank(); known {
		s.WildRank = &rank
	}
	if !view.ToBeat.Play.IsPass() {
		s.ToBeat = &seenMove{view.ToBeat.Seat, moveText(view.ToBeat)}
	}
	for _, seat := range view.Seats {
		s.CardsLeft, s.Played = append(s.CardsLeft, seat.CardsLeft), append(s.Played, ranks(seat.Played))
		if seat.Shown {
			s.Shown = new(ranks(seat.Hand))
		}
	}
	for seq, move := range view.Moves {
		s.History[seq] = seenMove{move.Seat, moveText(move)}
	}
	return s
}

// optionsOf has every option up to shuttles, and a later one only where it is used, as a record does.
func optionsOf(rules engine.Rules) engine.Options {
	options, all := rules.RecordedOptions(), rules.Options()
	options.AllPass, options.JokerKickers, options.Shuttles = all.AllPass, all.JokerKickers, all.Shuttles
	return options
}

// moveText gives a play's cards, and after = their reading if that differs.
func moveText(move engine.Move) string {
	if move.Play.StandIns() != 0 {
		return move.Play.Counts.String() + "=" + move.String()
	}
	return move.String()
}

// legalMoves ends with the plays that spend more wild cards than they must, so that it holds any move that is made.
func legalMoves(view *engine.View) (texts []string) {
	for _, move := range view.LegalMoves() {
		texts = append(texts, moveText(move))
	}
	if hand := view.Rules.Count(view.Hand); view.Phase == engine.PhasePlaying && view.Rules.WildsIn(hand) > 0 {
		cheapest := len(view.Rules.AppendPlays(nil, hand, view.ToBeat.Play))
		for _, play := range view.Rules.AppendEverySpending(nil, hand, view.ToBeat.Play)[cheapest:] {
			texts = append(texts, moveText(view.MoveFor(play)))
		}
	}
	return texts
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
			View: seenIn(&view), LegalMoves: legalMoves(&view), Move: moveText(move),
			Score: record.Result.Scores[move.Seat], Result: record.Result,
		}
		lines = append(lines, jsonio.Line(row)...)
		if _, err := game.Apply(move); err != nil {
			return nil, err
		}
	}
	return lines, nil
}
