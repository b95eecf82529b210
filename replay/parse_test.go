package replay_test

import (
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

// edited makes replacements that must each apply.
func edited(t *testing.T, text string, oldNew ...string) string {
	t.Helper()
	for i := 0; i < len(oldNew); i += 2 {
		require.Contains(t, text, oldNew[i])
		text = strings.ReplaceAll(text, oldNew[i], oldNew[i+1])
	}
	return text
}

func TestOneLineVectors(t *testing.T) {
	for _, vector := range oneLineVectors() {
		record := parse(t, vector.Record)
		assert.Len(t, record.Moves, vector.Moves, vector.About)
		assert.Equal(t, &vector.Winner, record.Result.Winner, vector.About)
		assert.Equal(t, []*int{new(0), new(1)}, []*int{record.Deal.Landlord, record.Deal.Bid})
		for _, variant := range []string{
			strings.ToLower(vector.Record), strings.TrimSuffix(vector.Record, ";"),
			edited(t, vector.Record, ";", " ; ", ",", " , "), edited(t, vector.Record, ";", "；", ",", "，", "T", "10"),
		} {
			assert.Equal(t, record, parse(t, variant), variant)
		}
	}
}

func TestOneLineWithTwoDecks(t *testing.T) {
	line := "3333333344444444555555556;777777778888888899999999T;TTTTTTTJJJJJJJJQQQQQQQQKK;KKKKKKAAAAAAAA22222222XXD;6666666D;" +
		"0,33333333;0,44444444;0,55555555;0,66666666;0,D"
	record := parse(t, line)
	assert.Equal(t, "two-deck", record.Rules)
	assert.Equal(t, []int{96, -32, -32, -32}, record.Result.Scores)
}

func TestTypedGame(t *testing.T) {
	record := parse(t, typedGame())
	assert.Equal(t, replay.Result{Reason: engine.PlayedOut, Winner: new(engine.Landlord), Scores: []int{8, -4, -4}}, record.Result)
	assert.Equal(t, []any{"", "one-deck", replay.SourceImport, time.Time{}, "小李"},
		[]any{record.ID, record.Rules, record.Source, record.CreatedAt, *record.Seats[1].Name})
	assert.Equal(t, replay.Move{Seq: 1, Seat: 1, Action: engine.ActionPass, Cards: []int{}}, record.Moves[1])
	assert.Equal(t, record, parse(t, asJSON(record)))

	for about, edits := range map[string][]string{
		"no kitty":                {"Kitty: K A 2\n", ""},
		"the kitty at the end":    {"Kitty: K A 2\n", "", "8. 大王\n", "8. 大王\n\nKitty: KA2\nResult: Landlord\nScores: +8, -4, -4"},
		"PGN headers":             {"Landlord: 0", `[Landlord "0"]`, "Name 0: Ann", "[ name0 “Ann” ]", "Bid: 2", "BID : \"2\"\nRules: One-Deck"},
		"Chinese":                 {"Hand ", "手牌", "Kitty", "底牌", "Landlord", "地主", "Bid", "叫分", ": ", "：", "; ", "；", "pass", "不要"},
		"seats, passes left out":  {"1. 34567; pass; 8", "0: 34567 2: 8", "2. 3", "2: 3", "5. 88", "0:88"},
		"one move to a line":      {"; ", "\n"},
		"commas round the passes": {"; pass; pass", ", PASS, p", "; pass; ", ", pass, "},
		"tabs":                    {"; ", "\t;\t", ": ", ":\t"},
	} {
		assert.Equal(t, record, parse(t, edited(t, typedGame(), edits...)), about)
	}

	withKitty := parse(t, edited(t, typedGame(), "A 2 大王", "A 2 大王 K A 2"))
	assert.Equal(t, record.Result, withKitty.Result)
	assert.Len(t, withKitty.Deal.Hands[0], 17)

	bidFor := parse(t, edited(t, typedGame(), "Landlord: 0\nBid: 2\n", "", "1. 34567", "Bidding: 2: bid 1, 2分, 不叫\n1. 34567"))
	assert.Equal(t, record.Result, bidFor.Result)
	assert.Equal(t, 2, bidFor.Deal.FirstBidder)
}

func TestWhatFollowsFromTheRestMayBeLeftOut(t *testing.T) {
	record := served(t, engine.TwoDeck())
	derived := regexp.MustCompile(`(?m)^(Hand|Kitty|\[(Commitment|Deal|FirstBidder|Result|Scores)).*\n`)
	assert.Equal(t, record, parse(t, derived.ReplaceAllString(record.Text(), "")))

	terse := parse(t, `{"deal": {"hands": ["3456788991010KKKA2R", "334455667JJQQAA2B", ["3456778899", "TTJJQQ2"]], "landlord": 0},
		"moves": [{"action": "play", "cards": [16, 0, 4, 8, 12]}], "result": {"reason": "abandoned"}}`)
	assert.Equal(t, []int{0, 4, 8, 12, 16}, terse.Moves[0].Cards)
	assert.Equal(t, engine.OneDeck().RecordedOptions(), terse.Options)
}

func TestJSONActionsInAnyCase(t *testing.T) {
	record := served(t, engine.OneDeck())
	assert.Equal(t, record, parse(t, edited(t, asJSON(record), `"pass"`, `" PASS "`)))
}

func TestTimesAreCanonical(t *testing.T) {
	record := served(t, engine.OneDeck())
	assert.Equal(t, record, parse(t, edited(t, asJSON(record), `"2026-01-31T19:30:00Z"`, `"2026-02-01 03:30:00.0000009+08:00"`,
		`"2026-01-31T19:30:01.5Z"`, `"2026-01-31T14:30:01.500000123-05:00"`)))
}

// savings are the ways in which editors save a file.
var savings = map[string]func(string) string{
	"as it is":    strings.Clone,
	"BOM":         func(text string) string { return "\uFEFF" + text },
	"CRLF":        strings.NewReplacer("\n", "\r\n").Replace,
	"CR":          strings.NewReplacer("\n", "\r").Replace,
	"spaces":      func(text string) string { return " " + strings.ReplaceAll(text, "\n", " \t\n\u3000\u00a0") },
	"UTF-16LE":    utf16(unicode.LittleEndian),
	"UTF-16BE":    utf16(unicode.BigEndian),
	"GB18030":     func(text string) string { return must(simplifiedchinese.GB18030.NewEncoder().String(text)) },
	"no last end": strings.TrimSpace,
}

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n")))
	}
}

func everyForm(t testing.TB) []string {
	record := served(t, engine.OneDeck())
	record.Moves, record.Result = record.Moves[:12], replay.Result{Reason: engine.Abandoned, Scores: []int{0, 0, 0}}
	record.Seats[0].Name = new("噞抃") // in GBK, these end in the bytes of { and \
	return []string{asJSON(record), asPrettyJSON(record, "  "), asPrettyJSON(record, ""), record.Text(), typedGame(), oneLineVectors()[0].Record}
}

func TestEveryFormHoweverItIsSaved(t *testing.T) {
	for _, text := range everyForm(t) {
		want := parse(t, text)
		for about, save := range savings {
			assert.Equal(t, want, parse(t, save(text+"\n")), about)
		}
		assert.Equal(t, want, parse(t, "\n\n"+strings.ReplaceAll(text, "\n", "\n\n")+"\n\n"), "blank lines")
	}
	assert.Equal(t, parse(t, typedGame()), parse(t, must(simplifiedchinese.GBK.NewEncoder().String(typedGame()))))
}

func FuzzParse(f *testing.F) {
	for _, text := range everyForm(f) {
		f.Add([]byte(text))
	}
	for _, text := range []string{
		"第一局\n玩家：甲 乙 丙\n日期：2026年1月31日 19:30\n地主：甲\n甲：<L>KA2\n下家：<N>\n丙：<P>\n1、" + labelled("甲：", "下家出", "丙 ", "，") + "。\n结果：地主胜 # 好",
		lineBySeat + lineMoves + "; [-24, 48, -24]", "Cards:" + lineHands + " Game process:" + lineMoves, `{"seed": "1"}{}`,
	} {
		f.Add([]byte(gameParts.Replace(text)))
	}
	wild := parse(f, wildGame())
	for _, text := range []string{
		wildGame(), wild.Text(), asJSON(wild), strings.NewReplacer("=34567", "（10当3）", "99TT", "99TT as 9999").Replace(wildGame()),
		"Seed: 1\nPreset: shanghai\nOptions: banned=triple_pair,airplane_pairs max_doublings=none shuffle=clumped\nResult: abandoned",
		`{"seed": "1", "preset": "wild", "deal": {"landlord": 0}, "moves": [{"action": "play", "cards": "3", "as": "3"}], "result": {"reason": "abandoned"}}`,
	} {
		f.Add([]byte(text))
	}
	f.Add([]byte(savings["UTF-16LE"](typedGame())))
	f.Add([]byte("[Seed \"1\"]\nOptions: bidding=grab\nDate: 2026-01-31\nResult: abandoned\nBidding: pass {bot +1s}; bid 1"))
	f.Add([]byte(`{"seed": "1", "moves": [{"action": "bid", "bid": 3, "by": "bot"}], "result": {"reason": "abandoned"}}`))
	for _, preset := range []string{"botzone", "botzone-1"} {
		f.Add([]byte(botzoneLog(f, preset, 5)))
		f.Add([]byte(botzoneLog(f, preset, 1000)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		record, err := replay.Parse(data)
		if err != nil {
			require.ErrorIs(t, err, replay.ErrBadRecord)
			require.Less(t, len(err.Error()), 2000)
			require.True(t, utf8.ValidString(err.Error()))
			return
		}
		require.NoError(t, record.Verify())
		require.Equal(t, record, parse(t, record.Text()))
		require.Equal(t, record, parse(t, asJSON(record)))
	})
}
