package handlers

import (
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/replay"
)

// value takes a value that can always be encoded. A view answers every move, so
// it is written without reflection; a test holds the result to its struct tags.
func (t jsonText) value(value any) jsonText {
	if view, ok := value.(*table.View); ok {
		return t.view(view)
	}
	return t.encoded(value)
}

func (t jsonText) view(v *table.View) jsonText {
	t = t.raw(`{"id":`).text(v.ID)
	t = t.raw(`,"rules":`).text(v.Rules)
	t = t.raw(`,"options":`).encoded(&v.Options)
	t = t.raw(`,"source":`).text(string(v.Source))
	t = t.raw(`,"phase":`).text(string(v.Phase))
	t = t.raw(`,"seq":`).number(v.Seq)
	t = t.raw(`,"version":`).number(v.Version)
	t = orNull(t.raw(`,"turn":`), v.Turn, jsonText.number)
	t = orNull(t.raw(`,"deadline":`), v.Deadline, jsonText.time)
	t = t.raw(`,"server_time":`).time(v.ServerTime)
	t = orNull(t.raw(`,"commitment":`), v.Commitment, jsonText.text)
	t = orNull(t.raw(`,"seed":`), v.Seed, jsonText.text)
	t = t.raw(`,"deal_number":`).number(v.DealNumber)
	t = orNull(t.raw(`,"landlord":`), v.Landlord, jsonText.number)
	t = orNull(t.raw(`,"bid":`), v.Bid, jsonText.number)
	t = t.raw(`,"doublings":`).number(v.Doublings)
	t = t.raw(`,"kitty":`).numbers(v.Kitty)
	t = listOf(t.raw(`,"seats":`), v.Seats, jsonText.seat)
	t = orNull(t.raw(`,"you":`), v.You, jsonText.you)
	t = t.raw(`,"to_beat":`).move(v.ToBeat)
	t = orNull(t.raw(`,"result":`), v.Result, seldom)
	t = t.raw(`,"series":{"games":`).number(v.Series.Games).raw(`,"scores":`).numbers(v.Series.Scores).raw("}")
	t = orNull(t.raw(`,"previous_game_id":`), v.PreviousGameID, jsonText.text)
	t = orNull(t.raw(`,"next_game_id":`), v.NextGameID, jsonText.text)
	t = orNull(t.raw(`,"forked_from":`), v.ForkedFrom, seldom)
	t = t.raw(`,"public":`).flag(v.Public)
	t = orNull(t.raw(`,"turn_seconds":`), v.TurnSeconds, jsonText.wideNumber)
	t = t.raw(`,"bot_pause_ms":`).wideNumber(v.BotPauseMS)
	t = t.raw(`,"hints":`).flag(v.Hints)
	t = t.raw(`,"created_at":`).time(v.CreatedAt)
	if v.LegalMoves != nil {
		t = listOf(t.raw(`,"legal_moves":`), v.LegalMoves, jsonText.move)
	}
	if v.Moves != nil {
		t = listOf(t.raw(`,"moves":`), v.Moves, jsonText.move)
	}
	return t.raw("}")
}

// seldom writes a part that is null in most views.
func seldom[T any](t jsonText, part T) jsonText { return t.encoded(part) }

func (t jsonText) seat(s *table.SeatView) jsonText {
	t = t.raw(`{"seat":`).number(s.Seat)
	t = orNull(t.raw(`,"name":`), s.Name, jsonText.text)
	t = t.raw(`,"open":`).flag(s.Open)
	t = orNull(t.raw(`,"bot":`), s.Bot, jsonText.text)
	t = t.raw(`,"ready":`).flag(s.Ready)
	t = t.raw(`,"auto_play":`).flag(s.AutoPlay)
	t = orNull(t.raw(`,"bid":`), s.Bid, jsonText.number)
	t = t.raw(`,"doubled":`).flag(s.Doubled)
	t = t.raw(`,"cards_left":`).number(s.CardsLeft)
	t = orNull(t.raw(`,"bombs_left":`), s.BombsLeft, jsonText.number)
	t = t.raw(`,"played":`).numbers(s.Played)
	return t.raw(`,"last_move":`).move(s.LastMove).raw("}")
}

func (t jsonText) you(y table.You) jsonText {
	t = t.raw(`{"seat":`).number(y.Seat)
	t = t.raw(`,"hand":`).numbers(y.Hand)
	t = t.raw(`,"text":`).text(y.Text)
	return t.raw(`,"unseen":`).numbers(y.Unseen).raw("}")
}

func (t jsonText) move(m *replay.Move) jsonText {
	if m == nil {
		return t.raw("null")
	}
	t = t.raw(`{"seq":`).number(m.Seq)
	t = t.raw(`,"seat":`).number(m.Seat)
	t = t.raw(`,"action":`).text(string(m.Action))
	if m.Bid != 0 {
		t = t.raw(`,"bid":`).number(m.Bid)
	}
	t = t.raw(`,"cards":`).numbers(m.Cards)
	t = orNull(t.raw(`,"play":`), m.Play, jsonText.play)
	t = orNull(t.raw(`,"by":`), (*string)(m.By), jsonText.text)
	return orNull(t.raw(`,"at":`), m.At, jsonText.time).raw("}")
}

func (t jsonText) play(p replay.Play) jsonText {
	t = t.raw(`{"kind":`).text(string(p.Kind))
	t = t.raw(`,"type":`).number(p.Type)
	t = t.raw(`,"rank":`).number(p.Rank)
	t = t.raw(`,"chain":`).number(p.Chain)
	t = t.raw(`,"size":`).number(p.Size)
	return t.raw(`,"text":`).text(p.Text).raw("}")
}
