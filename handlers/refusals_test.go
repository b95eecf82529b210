package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

func TestBadInputIsRefusedByNameAndChangesNothing(t *testing.T) {
	server := apitest.Start(t)
	game, bidding := server.Create(inPlay), server.Create(inBidding)
	following := server.Create(inPlay)
	following.Move(0, playing("TT"))
	unknown := "/games/" + strings.Repeat("a", 20)

	post := func(path string, body any) apitest.Request {
		return apitest.Request{Method: "POST", Path: path, Body: body}
	}
	get := func(path string) apitest.Request { return apitest.Request{Method: "GET", Path: path} }
	as := func(g *apitest.Game, seat int, path string, body any) apitest.Request {
		return apitest.Request{Method: "POST", Path: "/games/" + g.ID + path, Token: g.Token(seat), Body: body}
	}
	move := func(body any) apitest.Request { return as(game, 0, "/moves", body) }
	deal := func(more fields) apitest.Request {
		return post("/games", fields{"rules": "one-deck", "deal": plus(plainDeal, more)})
	}
	headed := func(request apitest.Request, name, value string) apitest.Request {
		request.Header = map[string]string{name: value}
		return request
	}
	own := "/games/" + game.ID

	for _, scenario := range []struct {
		request apitest.Request
		code    problem.Code
		detail  string
	}{
		{post("/games", `{"rules": `), problem.BadRequest, "not one JSON object"},
		{post("/games", `{} {}`), problem.BadRequest, "after top-level value"},
		{post("/games", `null`), problem.BadRequest, "one JSON object"},
		{post("/games", `[]`), problem.BadRequest, "one JSON object"},
		{post("/games", "\xff\xfe{\x00}\x00"), problem.BadRequest, "UTF-16"},
		{post("/games", "{\"seed\": \"\xff\"}"), problem.BadRequest, "UTF-8"},
		{post("/games", `{"rule": "one-deck"}`), problem.BadRequest, `unknown field "rule"`},
		{post("/games", `{"options": {"trumps": true}}`), problem.BadRequest, `"options.trumps"`},
		{post("/games", `{"public": true, "public": false}`), problem.BadRequest, `"public" is given twice`},
		{post("/games", `{"public": "yes"}`), problem.BadRequest, "public must be true or false"},
		{post("/games", `{"seats": `+strings.Repeat("[", 30_000)), problem.BadRequest, ""},
		{post("/games", strings.Repeat(`{"deal":`, 8000)), problem.BadRequest, ""},
		{post("/games", `{"seed": "`+strings.Repeat("x", 70_000)+`"}`), problem.TooLarge, "65536 bytes"},
		{post("/games", fields{"rules": "three-deck"}), problem.BadRequest, "two-deck or one-deck"},
		{post("/games", fields{"options": fields{"kickers": "distinct"}}), problem.BadRequest, "kickers"},
		{post("/games", fields{"rules": "one-deck", "options": fields{"bomb_limit": true}}), problem.BadRequest, "bomb_limit"},
		{post("/games", fields{"seed": ""}), problem.BadRequest, "1 to 128 bytes"},
		{post("/games", fields{"seed": strings.Repeat("x", 129)}), problem.BadRequest, "1 to 128 bytes"},
		{post("/games", fields{"seed": "a\nb"}), problem.BadRequest, "control characters"},
		{post("/games", `{"seed": 1.5}`), problem.BadRequest, "text or an integer"},
		{post("/games", `{"seed": [1]}`), problem.BadRequest, "text or an integer"},
		{post("/games", plus(inPlay, fields{"seed": "1"})), problem.BadRequest, "not both"},
		{post("/games", fields{"seats": []fields{{}}}), problem.BadRequest, "needs 4 entries"},
		{post("/games", fields{"seats": []fields{{"bot": "genius"}, {}, {}, {}}}), problem.BadRequest, "random, easy, strong"},
		{post("/games", fields{"seats": []fields{{}, {"open": true, "bot": "easy"}, {}, {}}}), problem.BadRequest, "seats[1] is open"},
		{post("/games", fields{"seats": []fields{{"name": strings.Repeat("名", 65)}, {}, {}, {}}}), problem.BadRequest, "at most 64"},
		{post("/games", fields{"seats": []fields{{"name": "a\x00b"}, {}, {}, {}}}), problem.BadRequest, "control characters"},
		{post("/games", fields{"turn_seconds": 0}), problem.BadRequest, "turn_seconds"},
		{post("/games", `{"turn_seconds": 1e99}`), problem.BadRequest, "turn_seconds"},
		{post("/games", fields{"bot_pause_ms": -1}), problem.BadRequest, "bot_pause_ms"},
		{post("/games", fields{"collection": "short"}), problem.BadRequest, "16 to 255"},
		{headed(post("/games", nil), "Idempotency-Key", "short"), problem.BadRequest, "16 to 255"},
		{deal(fields{"hands": []string{"3"}}), problem.BadRequest, "3 hands"},
		{deal(fields{"kitty": "BR"}), problem.BadRequest, "kitty needs 3"},
		{deal(fields{"kitty": "3BR"}), problem.BadCards, "four 3s, not five"},
		{deal(fields{"landlord": 1}), problem.BadRequest, "both a landlord and a bid"},
		{deal(fields{"landlord": 3, "bid": 1}), problem.BadRequest, "landlord"},
		{deal(fields{"landlord": 0, "bid": 4}), problem.BadRequest, "bid"},
		{deal(fields{"first_bidder": -1}), problem.BadRequest, "first_bidder"},

		{move(`{}`), problem.BadRequest, "action"},
		{move(fields{"action": "play"}), problem.BadRequest, "cards is missing"},
		{move(fields{"action": "pass", "cards": "3"}), problem.BadRequest, "no cards"},
		{move(plus(playing("3"), fields{"seq": -1})), problem.BadRequest, "seq"},
		{move(`{"action": "play", "cards": [null]}`), problem.BadCards, "null is not a card"},
		{move(`{"action": "play", "cards": [0.5]}`), problem.BadCards, "0.5 is not a card"},
		{move(`{"action": "play", "cards": [99999999999999999999]}`), problem.BadCards, "not a card"},
		{move(`{"action": "play", "cards": [0, "3"]}`), problem.BadCards, "not both"},
		{move(`{"action": "play", "cards": 3}`), problem.BadRequest, "list of indices"},
		{move(`{"action": "play", "cards": ` + strings.Repeat("[", 20_000)), problem.BadRequest, "list of indices"},
		{move(playing(make([]int, 109))), problem.BadCards, "at most 108"},
		{move(playing([]int{0, 0})), problem.BadCards, "named twice"},
		{move(playing([]int{54})), problem.BadCards, "no card 54"},
		{move(playing([]int{-1})), problem.BadCards, "no card -1"},
		{move(playing("王")), problem.BadCards, `lone "王"`},
		{move(playing([]int{3})), problem.NotInHand, "card 3"},
		{move(playing("777")), problem.NotInHand, "you hold two 7s, not three"},
		{move(playing("3456")), problem.NotAPlay, "a straight needs 5 cards, this has 4"},
		{move(playing("")), problem.NotAPlay, "at least one card"},
		{move(passMove), problem.MustLead, "you lead"},
		{move(fields{"action": "bid", "bid": 3}), problem.WrongPhase, "playing phase"},
		{move(fields{"action": "double"}), problem.WrongPhase, "playing phase"},
		{move(plus(playing("3"), fields{"seat": 1})), problem.Forbidden, "seat 0's"},
		{as(game, 0, "/moves?wait=61&until=my_turn", playing("3")), problem.BadRequest, "0 to 60"},
		{as(game, 1, "/moves", playing("3")), problem.NotYourTurn, "seat 0's turn"},
		{as(game, 1, "/moves", playing("zz")), problem.NotYourTurn, "seat 0's turn"},
		{move(`{"action": "play", "cards": [null, [1]], "seq": 9}`), problem.StaleMove, "seq 0, not 9"},
		{headed(move(playing("zz")), "Authorization", "Bearer wrong"), problem.Unauthorized, "not that of a seat"},
		{as(game, nobody, "/moves", playing("3")), problem.Unauthorized, "Bearer"},
		{headed(move(playing("3")), "Authorization", "Bearer "+bidding.Tokens[0]), problem.Unauthorized, "not that of a seat"},
		{as(following, 1, "/moves", playing("99")), problem.DoesNotBeat, "99 does not beat TT"},
		{as(bidding, 0, "/moves", fields{"action": "bid", "bid": 4}), problem.BadBid, "1, 2 or 3"},
		{as(bidding, 0, "/moves", fields{"action": "bid", "bid": 0}), problem.BadBid, "1, 2 or 3"},
		{as(bidding, 0, "/moves", playing("3")), problem.WrongPhase, "bidding phase"},

		{as(game, nobody, "/join", nil), problem.TableFull, "no open seat"},
		{as(game, nobody, "/join", fields{"entropy": "a|b"}), problem.BadRequest, "cannot contain |"},
		{as(game, 0, "/bots", nil), problem.TableFull, "no open seat"},
		{as(game, 0, "/leave", nil), problem.WrongPhase, "auto-play"},
		{as(game, 0, "/auto-play", nil), problem.BadRequest, "on is missing"},
		{as(game, 0, "/rematch", nil), problem.GameNotFinished, "not over"},
		{get("/replays/" + game.ID), problem.GameNotFinished, "not over"},
		{get("/replays/" + game.ID + "/verify"), problem.GameNotFinished, "not over"},
		{get("/replays/" + game.ID + "/steps/0"), problem.GameNotFinished, "not over"},
		{get("/replays/" + game.ID + "/steps/x"), problem.BadRequest, "number of moves"},
		{get("/replays/" + game.ID + "?format=xml"), problem.BadRequest, "json or text"},

		{headed(get(own), "Authorization", "Basic abc"), problem.Unauthorized, "Bearer"},
		{headed(get(own+"/events"), "Authorization", "Bearer wrong"), problem.Unauthorized, "not that of a seat"},
		{headed(get(own+"/events"), "Last-Event-ID", "x"), problem.BadRequest, "Last-Event-ID"},
		{headed(get(own+"/events"), "Last-Event-ID", "1"), problem.BadRequest, "only at seq 0"},
		{get(own + "?wait=1&until=my_turn"), problem.Unauthorized, "only a seat"},
		{get(own + "?wait=1"), problem.BadRequest, "something to wait for"},
		{get(own + "?wait=NaN&after=0"), problem.BadRequest, "0 to 60"},
		{get(own + "?include=hands"), problem.BadRequest, "legal_moves and moves"},
		{get(own + "?afer=1"), problem.BadRequest, `"afer"`},
		{get(own + "/moves?cursor=abc"), problem.BadRequest, "cursor"},
		{get("/games?cursor=%00"), problem.BadRequest, "cursor"},
		{get("/games?limit=0"), problem.BadRequest, "1 to 1000"},
		{get("/games?limit=1&limit=2"), problem.BadRequest, "twice"},
		{get("/games?phase=over"), problem.BadRequest, "phase"},
		{get("/games?open=maybe"), problem.BadRequest, "true or false"},
		{get("/games?collection="), problem.BadRequest, "16 to 255"},
		{get("/games?player=%ff"), problem.BadRequest, "UTF-8"},
		{get("/games?player=%zz"), problem.BadRequest, "percent-encoded"},
		{get("/games?player=" + strings.Repeat("x", 5000)), problem.BadRequest, "4096 bytes"},
		{get(unknown), problem.NotFound, "no game"},
		{post(unknown+"/join", nil), problem.NotFound, "no game"},
		{get("/games/%00'"), problem.NotFound, "no game"},
		{get("/nothing"), problem.NotFound, "no such route"},
		{apitest.Request{Method: "PUT", Path: "/games"}, problem.MethodNotAllowed, "GET, HEAD, POST"},

		{post("/hands/validate", nil), problem.BadRequest, "cards is missing"},
		{post("/hands/validate", fields{"rules": "one-deck", "cards": "33333"}), problem.BadCards, "four 3s, not five"},
		{post("/hands/plays", fields{"hand": "3", "against": "34"}), problem.NotAPlay, "against: "},
		{post("/hands/arrange", fields{"rules": "one-deck", "hand": "3333444455556666777788"}), problem.BadCards, "at most 20"},
		{post("/hands/solve", fields{"hands": []string{"3"}}), problem.BadRequest, "2 to 4"},
		{post("/hands/solve", fields{"hands": []string{"3", "4"}, "landlord": 2}), problem.BadRequest, "landlord"},
		{post("/hands/solve", fields{"rules": "one-deck", "hands": []string{"333", "33"}}), problem.BadCards, "four 3s"},
		{post("/hands/solve", fields{"hands": []string{"3", ""}}), problem.BadCards, ""},
	} {
		t.Run(string(scenario.code)+" "+scenario.detail, func(t *testing.T) {
			assert.Contains(t, server.In(t).Do(scenario.request).Refused(scenario.code), scenario.detail)
		})
	}

	for g, version := range map[*apitest.Game]int{game: 0, bidding: 0, following: 1} {
		assert.Equal(t, version, g.View(nobody, "").Version)
	}
	stored, err := server.Store.Count(t.Context(), "")
	require.NoError(t, err)
	assert.EqualValues(t, 3, stored)
	assert.NotContains(t, server.Log.String(), "ERROR")
}

func FuzzNoBodyGivesAnInternalError(f *testing.F) {
	paths := []string{"/games", "/hands/validate", "/hands/plays", "/hands/arrange", "/hands/advise", "/replays", "/moves"}
	for i, body := range []string{
		`{"rules": "one-deck", "deal": {"hands": ["3", [1], ["♠4"]], "kitty": null, "landlord": 0, "bid": 1}, "seed": 5}`,
		`{"cards": "♥3'", "against": [0], "hand": ["3", "10"], "options": {"smallest_doubling_bomb": 4}}`,
		`{"hand": "33344455566677", "against": "33344"}`,
		`{"hand": [0, 1, 107]}`,
		`{"rules": "one-deck", "hand": "34567899TJQKKKA22", "moves": [{"seat": 2, "action": "bid", "bid": 1}]}`,
		`{"format": 1, "rules": "one-deck", "seats": [{}, {}, {}], "seed": "1", "moves": [{"action": "pass"}]}`,
		`{"action": "play", "cards": "3", "seq": 0, "play": {"kind": "single"}}`,
	} {
		f.Add(uint8(i), body)
	}
	server := apitest.Start(f)
	game := server.Create(inPlay)
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		path := strings.Replace(paths[int(route)%len(paths)], "/moves", "/games/"+game.ID+"/moves", 1)
		response := server.In(t).Post(path, game.Tokens[0], body)
		assert.Less(t, response.Status, http.StatusInternalServerError, "%s", response.Body)
	})
}
