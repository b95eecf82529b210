package replay_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

func assertRefused(t *testing.T, text, sentence string) {
	t.Helper()
	record, err := replay.Parse([]byte(text))
	assert.Nil(t, record)
	assert.ErrorIs(t, err, replay.ErrBadRecord)
	assert.EqualError(t, err, sentence)
}

// assertEditsRefused takes rows of the old text, the new text and the sentence.
func assertEditsRefused(t *testing.T, text string, rows [][3]string) {
	t.Helper()
	for _, row := range rows {
		assertRefused(t, edited(t, text, row[0], row[1]), row[2])
	}
}

func TestBadTypedGames(t *testing.T) {
	assertEditsRefused(t, typedGame(), [][3]string{
		{"JJ; pass; AA", "JJ; pass; 99", `line 14: move 15: "99": 99 does not beat JJ`},
		{"7. 2;", "7. 222;", `line 17: move 24: "222": you hold one 2, not three`},
		{"6. KKKK", "6. 1: QQ", `line 16: move 21: "1: QQ": it is seat 0's turn, not seat 1's`},
		{"6. KKKK", "6. 3: QQ", `line 16: move 21: "3: QQ": it is seat 0's turn, not seat 3's`},
		{"8. 大王", "8. 王", `line 18: moves: "王": a lone "王" is not a card; write 小王 or B for the small joker, 大王 or R for the big one`},
		{"8. 大王", "8. 0:", `line 18: moves: "0:": a move is missing here; write its cards, or pass`},
		{"8. 大王", "8. 大王 {+1s}", `line 18: moves: "大王": its wait has no time to count from; add a Created header`},
		{"8. 大王", "8. 大王 {bot", `line 18: moves: "大王": "{bot" is not a note such as {bot +1.5s}`},
		{"8. 大王", "8. 大王 {luck}", `line 18: move 27: "大王": by: it must be player, bot or clock, not "luck"`},
		{"8. 大王", "8. 大王; pass", `line 18: move 28: "pass": the game is over`},
		{"8. 大王", "", "line 17: result: the moves do not finish the game: seat 0 is still to move"},
		{"Bid: 2", "Bid: two", `line 5: deal: "two" is not a whole number`},
		{"Bid: 2", "Bid: 4", "line 5: deal: the deal's bid must be 1, 2 or 3, not 4"},
		{"Bid: 2", "Bids: 2", `line 5: unknown header "bids"`},
		{"Bid: 2", "Landlord: 1", `line 5: the header "landlord" is given twice`},
		{"Bid: 2", `[Bid "2"`, `line 5: "[Bid \"2\"" is not a header; write one to a line, as in [Rules "one-deck"]`},
		{"Bid: 2", "Format: 2", "line 5: format: this version reads format 1, not 2"},
		{"Bid: 2", "Options: jokers=true", `line 5: options: unknown field "jokers"`},
		{"Bid: 2", "Options: spring=3", "line 5: options: spring must be true or false"},
		{"Bid: 2", "Options: bomb_limit=true", "line 5: options: option bomb_limit needs two decks"},
		{"Bid: 2", "Date: 1/2/2026", `line 5: created_at: "1/2/2026" is not a time such as 2026-01-31T19:30:00Z`},
		{"Bid: 2", "Result: farmers", "line 5: result: the moves give played_out (winner landlord, scores [4 -2 -2], spring false), not played_out (winner farmers, scores [4 -2 -2], spring false)"},
		{"Landlord: 0\nBid: 2\n", "", "line 9: deal: the moves have no bidding, so name the landlord"},
		{"1. 34567", "bid 3; 34567", "line 4: deal: give a landlord or the bidding, not both"},
		{"Hand 1: 3 3", "Hand 1: 3", "line 7: deal: hand 1 needs 17 cards as dealt, and has 16"},
		{"Hand 1: 3 3", "Hand 1: 3 4", "line 7: deal: one-deck has four 4s, not five"},
		{"Hand 0", "Hand 3", "line 6: deal: seats are numbered from 0, and there is no Hand 0"},
		{"Kitty: K A 2", "Kitty: K A", "line 9: deal: the kitty needs 3 cards, and has 2"},
		{"Ann", strings.Repeat("安", 65), "line 2: seats: seat 0's name has at most 64 characters"},
		{"Ann", `"A\nn"`, "line 2: seats: seat 0's name cannot contain control characters"},
		{"Ann", `"A\xffn"`, "line 2: seats: seat 0's name must be UTF-8"},
		{"Ann", `"C:\Ann"`, `line 2: name0: its quotes are broken; inside them write \" for " and \\ for \`},
		{"Ann", "Jos\xe9", "line 2: the text is not UTF-8, UTF-16 or GBK; save it as UTF-8"},
	})
}

func TestBadJSON(t *testing.T) {
	assertEditsRefused(t, asPrettyJSON(served(t, engine.OneDeck()), " "), [][3]string{
		{`"format": 1,`, `"format": 2, "wild": true,`, "format: this version reads format 1, not 2"},
		{`"source"`, `"origin"`, `line 14: unknown field "origin"`},
		{`"seq": 0,`, `"Seq": 0,`, `line 111: unknown field "moves.0.Seq"`},
		{`"format": 1,`, `"id": "a",`, `line 3: the field "id" is given twice`},
		{`"seq": 0,`, `"seq": 0.5,`, "line 111: moves.0.seq must be a whole number"},
		{`"seed": "42"`, `"seed": 42`, "line 17: seed must be text"},
		{`"kitty": [`, `"kitty": [null,`, "line 100: deal.kitty: cards must be a list of whole numbers, text, or a list of texts"},
		{`"format": 1,`, `"format": 1`, "line 3: the JSON is broken: invalid character '\"' after object value (expecting ',' or '}')"},
		{"\n}", "", "line 1203: the JSON is cut short"},
		{"\n}", "\n}\n{}", "line 1205: more text follows the record; give one record at a time"},
		{`"server"`, `"casino"`, `source: it must be server, seed, deal, fork or import, not "casino"`},
		{"mzxw6", "../", "id: an id is 1 to 64 letters, digits, - or _"},
		{"2026-01-31T19:30:00Z", "1969-12-31T23:59:59Z", "created_at: its year must be 1970 to 9999, not 1969"},
		{"2026-01-31T19:30:00Z", "yesterday", "line 15: created_at must be a time such as 2026-01-31T19:30:00Z"},
		{"2026-01-31T19:30:01.5Z", "9999-12-31T23:00:00-05:00", "move 0: at: its year must be 1970 to 9999, not 10000"},
		{`"2026-01-31T19:30:00Z"`, "{}", "line 15: created_at must be a time such as 2026-01-31T19:30:00Z"},
		{`"red"`, `"r|d"`, "seats: seat 1's entropy cannot contain |"},
		{`"format": 1,`, `"forked_from": {"game_id": "a", "step": -1},`, "forked_from: its step must be 0 to 82, not -1"},
		{`"format": 1,`, `"listing": {"collection_hash": "club"},`, "listing: a collection's hash is 64 lowercase hex digits"},
	})
}

func TestBadOneLineRecords(t *testing.T) {
	assertEditsRefused(t, oneLineVectors()[0].Record, [][3]string{
		{"2,9992", "2,9993;2,9", `line 1: move 5: "2,9": you hold no 9`},
		{"2,9992", "9992", `line 1: moves: "9992" is not seat,cards, as in 0,334455`},
		{"0,6777", "1,33", `line 1: move 0: "1,33": it is seat 0's turn, not seat 1's`},
		{"48Q", "48W", `line 1: deal: "W" is not a card; the ranks are 3 to 10, J, Q, K, A, 2, B and R`},
		{"2,4;0,8;", "", "result: the moves do not finish the game: seat 0 is still to move"},
	})
}

func TestTextThatIsNoRecord(t *testing.T) {
	assertRefused(t, " \n# nothing\n", "there is no record in the text")
	assertRefused(t, "[{}]", "line 1: a record is one JSON object; for several, put one on each line")
	assertRefused(t, "{\x00}\x00", "line 1: the text has NUL bytes, as UTF-32 has, or UTF-16 without a byte-order mark; save it as UTF-8")
	assertRefused(t, strings.Repeat(" ", replay.MaxRecordBytes+1), "a record has at most 524288 bytes")
	assertRefused(t, `{"moves":`+strings.Repeat("[", 100_000), "line 1: moves.0 must be an object")
	assertRefused(t, "hello", `line 1: "hello" starts no record; give JSON, a header such as [Rules "one-deck"] or "Hand 0: 3345…", or hand;hand;hand;kitty;seat,cards;…`)
}

func TestTooManyMoves(t *testing.T) {
	const sentence = "moves: a record has at most 1000 moves"
	assertRefused(t, `{"moves": [`+strings.Repeat("{},", 5000)+"{}]}", sentence)
	assertRefused(t, typedGame()+strings.Repeat("pass ", 1000), "line 19: "+sentence)
	assertRefused(t, oneLineVectors()[0].Record+strings.Repeat("0,P;", 1000), "line 1: "+sentence)
}

func TestWrittenTextMayNotSkipAPass(t *testing.T) {
	text := edited(t, parse(t, typedGame()).Text(), "♥7; 1: pass; ", "♥7; ")
	_, err := replay.Parse([]byte(text))
	assert.ErrorContains(t, err, "it is seat 1's turn, not seat 2's")
}
