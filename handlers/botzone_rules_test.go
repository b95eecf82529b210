package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

var shuttleDeal = fields{"hands": []string{"3333 4444 5 6 9 T J Q K A 2", "555 7777 8888 99 TT J Q", "666 9 T JJ QQ KKK AAA 22"}, "kitty": "2BR"}

func requireStoredSoundly(t *testing.T, server *apitest.Server, id string) {
	t.Helper()
	rows, err := server.Store.Load(t.Context(), id)
	require.NoError(t, err)
	require.NoError(t, rows.Verify())
	require.NoError(t, server.Store.VerifyTally(t.Context(), rows))
	for _, format := range []string{"json", "text"} {
		record, err := replay.Parse(server.Get("/replays/"+id+"?format="+format, "").Expect(http.StatusOK).Body)
		require.NoError(t, err, format)
		assert.Equal(t, apitest.Read[replay.Record](server.Get("/replays/"+id, ""), http.StatusOK), *record, format)
	}
}

func TestAGameUnderBotzonesRules(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(fields{"preset": "botzone", "deal": shuttleDeal, "public": true})
	for seat := range 3 {
		game.Move(seat, passMove)
	}
	view := game.View(0, "")
	assert.Equal(t, []any{"one-deck", "two_wings", 0, 1}, []any{view.Rules, view.Options.Shuttles, *view.Landlord, *view.Bid})

	hints := func(seat int) []replay.Move {
		return apitest.Read[apitest.List[replay.Move]](game.Get(seat, "/hint"), http.StatusOK).Data
	}
	for _, hint := range hints(0) {
		assert.NotEqual(t, 8, hint.Play.Type, "the networks never lead a shuttle")
	}
	assert.Contains(t, game.Post(0, "/moves", playing("3333444456")).Refused(problem.NotAPlay), "a shuttle of 2 fours")
	game.Move(0, playing("3333444456BR"))
	assert.NotEmpty(t, hints(1))
	assert.Contains(t, game.Post(1, "/moves", playing("77778888")).Refused(problem.DoesNotBeat), "a higher shuttle with singles of 12 cards")
	assert.Zero(t, game.Move(1, playing("7777888859TJ")).Doublings)
	record := game.PlayOut()
	assert.Equal(t, replay.Play{Kind: "shuttle_singles", Type: 8, Chain: 2, Size: 12, Text: "3333444456BR"}, *record.Moves[3].Play)
	requireStoredSoundly(t, server, game.ID)

	review := apitest.Read[wire.Review](server.Get("/replays/"+game.ID+"/review", ""), http.StatusOK)
	assert.NotNil(t, review.Moves[3].Loss)
	assert.NotNil(t, review.Moves[4].Loss)
	kinds := apitest.Read[wire.Stats](server.Get("/stats?source=deal", ""), http.StatusOK).Kinds
	require.Len(t, kinds, 15)
	assert.Equal(t, []any{engine.KindShuttleSingles, int64(2)}, []any{kinds[14].Kind, kinds[14].Plays})
}

func TestPresetsOutsideAGame(t *testing.T) {
	server := apitest.Start(t)
	ask := func(path string, body fields) *apitest.Response { return server.Post("/hands/"+path, "", body) }
	valid := func(body fields) bool {
		return apitest.Read[wire.Validation](ask("validate", plus(body, fields{"cards": "3333444456"})), http.StatusOK).Valid
	}
	assert.True(t, valid(fields{"preset": "botzone-1"}))
	assert.False(t, valid(fields{"preset": "botzone"}))
	assert.True(t, valid(fields{"preset": "botzone", "rules": "one-deck", "options": fields{"shuttles": "one_wing"}}))
	assert.Contains(t, ask("validate", fields{"preset": "vegas", "cards": "3"}).Refused(problem.BadRequest), "botzone or botzone-1")

	arranged := apitest.Read[wire.Arrangement](ask("arrange", fields{"preset": "botzone", "hand": "3333444479BR"}), http.StatusOK)
	assert.Len(t, arranged.Plays, 1)
	solved := apitest.Read[wire.Solution](ask("solve", fields{"preset": "botzone", "hands": []string{"333344445679", "2222", "K"}}), http.StatusOK)
	require.Len(t, solved.WinningMoves, 1)
	assert.Equal(t, engine.KindShuttleSingles, solved.WinningMoves[0].Play.Kind)
	advice := apitest.Read[apitest.List[replay.Move]](ask("advise", fields{
		"preset": "botzone", "seat": 1, "hand": "555 7777 8888 99 TT J Q", "kitty": "2BR",
		"moves": []fields{passMove, passMove, passMove, playing("33334444")},
	}), http.StatusOK)
	assert.NotEmpty(t, advice.Data)

	list := apitest.Read[wire.RulesList](server.Get("/rules", ""), http.StatusOK)
	require.Len(t, list.Presets, 6)
	assert.Equal(t, []string{"botzone-1", "one-deck", "one_wing"}, []string{list.Presets[1].Name, list.Presets[1].Rules, list.Presets[1].Options.Shuttles})
	for _, rule := range list.Data[1].Options {
		assert.Contains(t, rule.Values, rule.Default, rule.Name)
	}
}

func TestASeedTakesALandlordAndABid(t *testing.T) {
	server := apitest.Start(t)
	body := fields{"rules": "one-deck", "seed": 42, "landlord": 2, "bid": 3}
	deal := engine.OneDeck().Shuffle("42", nil, 0)
	assert.Equal(t, deal.Hands[2].Union(deal.Kitty).Indices(), server.Create(body).View(2, "").You.Hand)

	game := server.Create(plus(body, fields{"seats": []fields{{}, {"open": true}, {}}}))
	assert.Nil(t, game.View(0, "").Landlord)
	game = game.Via(server.Another().Client) // which must read the landlord from the database
	game.Join(fields{"entropy": "red"})
	view := game.View(0, "")
	assert.Equal(t, []any{engine.PhasePlaying, 2, 3}, []any{view.Phase, *view.Landlord, *view.Bid})
	record := game.PlayOut()
	assert.Equal(t, []any{replay.SourceSeed, "42", 2, 3}, []any{record.Source, *record.Seed, *record.Deal.Landlord, *record.Deal.Bid})
	assert.Equal(t, engine.OneDeck().Shuffle("42", []string{"red"}, 0).Kitty.Indices(), record.Deal.Kitty)
	requireStoredSoundly(t, server, game.ID)
	fork := server.Created(server.Post("/replays/"+game.ID+"/fork", "", fields{"step": 1}))
	assert.Equal(t, record.Deal, fork.PlayOut().Deal)

	for cause, change := range map[string]fields{
		"go beside a seed": {"seed": nil}, "both a landlord and a bid": {"bid": nil}, "give both": {"landlord": nil},
		"from 0 to 2, not 3": {"landlord": 3}, "1, 2 or 3, not 4": {"bid": 4}, "not -1": {"bid": -1}, "a bid of 1, 2 or 3": {"bid": 0},
	} {
		assert.Contains(t, server.Post("/games", "", plus(body, change)).Refused(problem.BadRequest), cause)
	}
}
