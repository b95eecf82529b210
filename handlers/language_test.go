package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
)

var inChinese = map[string]string{"Accept-Language": "zh-CN"}

const dealtToSeat0 = `{"rules": "one-deck", "deal": {"hands": ["3344567TJQKA2222B", "3344555666777888R", "8999TTTJJJQQQKKKA"], "kitty": "9AA", "landlord": 0, "bid": 1}}`

func TestARefusalIsAReasonWithParams(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(dealtToSeat0)
	moves := "/games/" + game.ID + "/moves"
	type params = map[string]any
	for _, test := range []struct {
		path, body          string
		code, reason, field string
		params              params
		chinese             string
	}{
		{moves, `{"action": "play", "cards": "4567"}`, "not_a_play", "chain_too_short", "cards", params{"kind": "straight", "needs": 5.0, "has": 4.0}, "顺子至少要 5 张，现在只有 4 张"},
		{moves, `{"action": "play", "cards": "3344"}`, "not_a_play", "chain_too_short", "cards", params{"kind": "pair_chain", "needs": 3.0, "has": 2.0}, "连对至少要 3 对，现在只有 2 对"},
		{moves, `{"action": "play", "cards": "JQKA2"}`, "not_a_play", "two_in_chain", "cards", params{"kind": "straight"}, "顺子里不能有 2"},
		{moves, `{"action": "play", "cards": "TT"}`, "not_in_hand", "too_few_held", "cards",
			params{"rank": "T", "suit": "", "second": false, "held": 1.0, "wanted": 2.0}, "你手里只有 1 张 10，没有 2 张"},
		{moves, `{"action": "pass", "seq": 3}`, "stale_move", "stale_move", "seq", params{"seq": 0.0, "given": 3.0}, "牌局已走了 0 步，不是 3 步；请重新读取后再出"},
		{"/games/" + game.ID + "/rematch", ``, "game_not_finished", "game_not_finished", "", params{}, "牌局还没结束"},
		{"/games", `{"seats": [{"nam": 1}]}`, "bad_request", "unknown_field", "seats.0.nam", params{"field": "seats.0.nam"}, `未知的字段 "seats.0.nam"`},
		{"/games", `{"options": {"kickers": "distinct"}}`, "bad_request", "distinct_needs_singles", "options.kickers",
			params{"option": "kickers", "rules": "two-deck"}, "两副牌不能带单牌，所以不能选 kickers: distinct"},
		{"/hands/solve", `{"hands": ["3", "W"]}`, "bad_cards", "not_a_card", "hands.1",
			params{"field": "hands.1", "given": "W"}, `hands.1："W" 不是一张牌；请用 3 到 10、J、Q、K、A、2、小王、大王`},
		{"/hands/solve", `{"hands": ["3", "4"], "landlord": 2}`, "bad_request", "puzzle_landlord", "landlord", params{"most": 1.0, "given": 2.0}, "地主须是其中一家（0 到 1），不能是 2"},
		{"/hands/advise", `{"rules": "one-deck", "hand": "3344567TJQKA2222B", "landlord": 7}`, "bad_request", "deal_landlord", "landlord",
			params{"most": 2.0, "given": 7.0}, "地主的座位须在 0 到 2 之间，不能是 7"},
		{"/replays", "\n3344567TJQKA2222B;3344555666777888R;8999TTTJJJQQQKKKA;9AA;0,B;1,3", "bad_record", "rank_too_low", "moves",
			params{"line": 2.0, "seq": 1.0, "written": "1,3", "cards": "3", "against": "B"}, `第 2 行：第 1 步："1,3"：3 压不过 小王`},
	} {
		request := apitest.Request{Method: http.MethodPost, Path: test.path, Token: game.Tokens[0], Body: test.body}
		answer := server.Do(request)
		english := apitest.Read[wire.Problem](answer, answer.Status)
		assert.Equal(t, []any{test.code, test.reason, test.field, test.params}, []any{string(english.Code), string(english.Reason), english.Field, english.Params})

		request.Header = inChinese
		english.Detail = test.chinese
		assert.Equal(t, english, apitest.Read[wire.Problem](server.Do(request), answer.Status))
	}
}

func TestTheLanguageIsTheCallersFavouriteOfOurs(t *testing.T) {
	server := apitest.Start(t)
	for language, headers := range map[string][]string{
		"zh": {"zh", "ZH", "zh-CN,zh;q=0.9,en;q=0.8", "zh-TW", "zh-Hant-HK", "zh_CN", "zho", "cmn-Hans-CN", "en;q=0.5, zh-SG", "fr, zh;q=0.1"},
		"en": {"", "*", "en-GB,zh;q=0.9", "fr", "zh;q=0", "ja,en", "zhx", "!!", "und-CN", strings.Repeat("a-", 4000)},
	} {
		for _, header := range headers {
			answer := server.Do(apitest.Request{Method: http.MethodGet, Path: "/games/none", Header: map[string]string{"Accept-Language": header}})
			want := map[string]string{"en": "there is no game with this id", "zh": "找不到这个牌局"}[language]
			assert.Equal(t, want, apitest.Read[wire.Problem](answer, http.StatusNotFound).Detail, header)
			assert.Equal(t, language, answer.Header.Get("Content-Language"), header)
			assert.Equal(t, []string{"Accept-Language"}, answer.Header.Values("Vary"), header)
		}
	}
}

func TestEverySentenceForPeopleCanBeChinese(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(dealtToSeat0)
	ask := func(method, path, body string) *apitest.Response {
		return server.Do(apitest.Request{Method: method, Path: path, Token: game.Tokens[0], Body: body, Header: inChinese})
	}
	const chinese = `^[^a-z]*\p{Han}[^a-z]*$`

	assert.Regexp(t, chinese, apitest.Read[wire.RulesList](ask("GET", "/rules", ""), http.StatusOK).Data[0].Options[0].Description)
	validation := apitest.Read[wire.Validation](ask("POST", "/hands/validate", `{"cards": "99", "against": "TT"}`), http.StatusOK)
	assert.Equal(t, "9 9 压不过 10 10", *validation.Reason)
	assert.EqualValues(t, "rank_too_low", *validation.ReasonCode)
	hint := apitest.Read[wire.HintList](ask("GET", "/games/"+game.ID+"/hint", ""), http.StatusOK).Data[0]
	assert.Regexp(t, chinese, hint.Reason.Text)
	game.Move(0, hint)

	game.PlayOut()
	english := apitest.Read[wire.Review](server.Get("/replays/"+game.ID+"/review", ""), http.StatusOK)
	reasons := 0
	for seq, move := range apitest.Read[wire.Review](ask("GET", "/replays/"+game.ID+"/review", ""), http.StatusOK).Moves {
		if move.Reason != nil {
			assert.Regexp(t, chinese, move.Reason.Text)
			assert.Regexp(t, `^[A-Z][ -~]+\.$`, english.Moves[seq].Reason.Text)
			reasons++
		}
	}
	assert.Positive(t, reasons)

	_, err := testdb.Connect(t, server.DB).Exec("UPDATE games SET bid = 3")
	require.NoError(t, err)
	verdict := apitest.Read[wire.Verdict](ask("GET", "/replays/"+game.ID+"/verify", ""), http.StatusOK)
	assert.Equal(t, "结果：存储的地主或叫分与出牌过程不符", verdict.Detail)
	assert.EqualValues(t, "stored_landlord", verdict.Reason)
}
