package handlers_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

var showMove = fields{"action": "show"}

func TestAShownHandIsEverybodysToSee(t *testing.T) {
	server := apitest.Start(t)
	assert.Equal(t, "this game is played without showing", server.Create(inPlay).Post(0, "/moves", showMove).Refused(problem.WrongPhase))

	game := server.Create(plus(inPlay, fields{"options": fields{"showing": true}}))
	legal := game.View(0, "include=legal_moves").LegalMoves
	assert.Nil(t, game.View(1, "").Seats[0].Shown)
	view := game.Move(0, legal[len(legal)-1])
	assert.Equal(t, []any{engine.ActionShow, 0, 1}, []any{view.Seats[0].LastMove.Action, *view.Turn, view.Doublings})
	hand := game.Move(0, playing("3")).You.Hand
	for _, viewer := range []int{1, nobody} {
		seats := game.Via(server.Another().Client).View(viewer, "").Seats
		assert.Equal(t, [][]int{hand, nil, nil}, [][]int{seats[0].Shown, seats[1].Shown, seats[2].Shown})
	}
	game.PlayOut()
	requireStoredSoundly(t, server, game.ID)
}

func TestAdviceNeedsTheShownHand(t *testing.T) {
	server := apitest.Start(t)
	told := fields{"preset": "happy", "options": fields{"doubling": false}, "seat": 1, "landlord": 0, "hand": "3 44 55 66 77 888 99 TT J", "kitty": "2BR"}
	for _, position := range []fields{{"moves": []fields{showMove, playing("333")}}, {"cards_left": []int{17, 17, 17}, "against": "333"}} {
		ask := func(shown string) *apitest.Response {
			return server.Post("/hands/advise", "", plus(plus(told, position), fields{"shown": shown}))
		}
		assert.NotEmpty(t, apitest.Read[wire.HintList](ask("44 55 66 77 8 99 TT J 2BR"), http.StatusOK).Data)
		assert.Contains(t, ask("333 44 55 66 77 8 99 TT J 2BR").Refused(problem.BadRequest), "the 17 cards that the landlord still holds")
		assert.Contains(t, ask("44 55 66 77 88 9 TT J 2BR").Refused(problem.BadCards), "cannot hold")
		assert.Contains(t, ask("44 55 66 77 8 99 TT J Q2B").Refused(problem.BadCards), "cannot hold")
	}
	assert.Contains(t, server.Post("/hands/advise", "", plus(told, fields{"moves": []fields{showMove, playing("333")}})).Refused(problem.BadRequest), "shown needs")
}

func TestAnEndgameWithABan(t *testing.T) {
	server := apitest.Start(t)
	wins := func(banned ...string) bool {
		body := fields{"rules": "one-deck", "options": fields{"banned": banned}, "hands": []string{"33344", "55566"}}
		return *apitest.Read[wire.Solution](server.Post("/hands/solve", "", body), http.StatusOK).Wins
	}
	assert.True(t, wins())
	assert.False(t, wins("triple_pair"))
}

func TestThePresetsHaveWordsAndBots(t *testing.T) {
	server := apitest.Start(t)
	chinese := server.Do(apitest.Request{Method: http.MethodGet, Path: "/rules", Header: map[string]string{"Accept-Language": "zh"}})
	list, summary := apitest.Read[wire.RulesList](chinese, http.StatusOK), []string{}
	for _, preset := range list.Presets {
		assert.Regexp(t, `\p{Han}`, preset.Description, preset.Name)
		summary = append(summary, fmt.Sprint(preset.Name, " ", preset.Title, " ", len(preset.Bots), preset.HasPool))
		assert.Equal(t, preset.Options, server.Create(fields{"preset": preset.Name}).View(0, "").Options)
	}
	assert.Equal(t, []string{"happy 欢乐 4 false", "wild 癞子 2 true", "no-shuffle 不洗牌 4 true", "shanghai 上海 4 false"}, summary[2:])
	banned := list.Data[0].Options[len(list.Data[0].Options)-1]
	assert.Equal(t, []any{"banned", "[[] [triple_pair] [airplane_pairs]]"}, []any{banned.Name, fmt.Sprint(banned.Values)})
}

func TestTheVariantsHavePoolsWithRatings(t *testing.T) {
	server := apitest.Start(t)
	players := []wire.SignedIn{server.Account("Ann"), server.Account("Bob"), server.Account("Cat")}
	for _, pool := range []string{"wild", "no-shuffle"} {
		game := server.Match(pool, players...)
		end := game.PlayAsSeats()
		assert.Equal(t, []any{true, pool == "wild", pool == "no-shuffle"}, []any{end.Rated, end.WildRank != nil, end.Options.Shuffle == "clumped"})
		requireStoredSoundly(t, server, game.ID)
		me := apitest.Read[struct{ Ratings map[string]wire.Rating }](server.Get("/me", players[0].Token), http.StatusOK)
		assert.Equal(t, []int{1, 0}, []int{me.Ratings[pool].Games, me.Ratings["one-deck"].Games})
	}
}

func TestAWildTournamentGivesEverybodyTheSameWildRank(t *testing.T) {
	server := apitest.Start(t)
	tournament := server.Organise("", fields{"preset": "wild", "format": "solo", "boards": 1, "entrants": []fields{{"name": "Ann"}, {"name": "Bob"}}}).Start()
	var ranks []int
	for _, token := range tournament.Tokens {
		end := tournament.Next(token).PlayAsSeats()
		ranks = append(ranks, *end.WildRank)
		for _, seat := range end.Seats {
			assert.True(t, seat.Bot == nil || *seat.Bot == "easy")
		}
	}
	assert.Equal(t, ranks[0], ranks[1])
}

func TestAClubsLeaderboardTellsTheVariantsApart(t *testing.T) {
	server := apitest.Start(t)
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	for _, extra := range []string{"", `, "preset": "wild"`, `, "preset": "wild"`} {
		playInClub(server, extra, players...)
	}
	for filter, games := range map[string]int{"": 3, "&wild=true": 2, "&wild=false&shuffle=full": 1} {
		assert.Equal(t, games, leadersOf(server, "collection="+clubLabel+filter)[0].Games, filter)
	}
	server.Get("/leaderboard?pool=one-deck&wild=true", "").Refused(problem.BadRequest)
}

// mixes is a few seconds' worth, most of it the reviews.
const mixes = 16

func TestRandomMixesOfOptionsArePlayedStoredExportedImportedVerifiedAndReviewed(t *testing.T) {
	server, elsewhere := apitest.Start(t), apitest.Start(t)
	met := map[string]bool{}
	for number := range mixes {
		rules, random := rapid.Custom(enginetest.Rules).Example(number), rapid.Custom(enginetest.Rand).Example(number)
		seed, options := fmt.Sprint("mix ", number), rules.Options()
		twin, err := engine.NewGame(engine.Setup{Rules: rules, Seed: seed})
		require.NoError(t, err)
		game := server.Create(fields{"rules": rules.Name(), "options": options, "seed": seed})
		for twin.Result() == nil {
			if view := twin.View(twin.Turn()); view.MayShow() && random.IntN(2) == 0 {
				_, err = twin.Apply(engine.Move{Seat: view.Seat, Action: engine.ActionShow})
				require.NoError(t, err)
			} else {
				enginetest.Step(t, twin, random)
			}
			seq := len(twin.Moves()) - 1
			move := twin.Moves()[seq]
			game.Move(move.Seat, replay.MoveOf(seq, move))
			met["show"] = met["show"] || move.Action == engine.ActionShow
			met["stand-in"] = met["stand-in"] || move.Play.StandIns() != 0
		}
		_, capped := options.MaxDoublings.Doublings()
		met["ceiling"], met["ban"], met["clumped"] = met["ceiling"] || capped, met["ban"] || len(*options.Banned) > 0, met["clumped"] || rules.Clumped()

		path := "/replays/" + game.ID
		record := apitest.Read[replay.Record](server.Get(path, ""), http.StatusOK)
		require.Equal(t, twin.Result().Scores, record.Result.Scores, seed)
		requireStoredSoundly(t, server, game.ID)

		exported := server.Get(path+"?format="+[]string{"json", "text"}[number%2], "").Body
		imported := apitest.Read[replay.Record](elsewhere.Post("/replays", "", string(exported)), http.StatusCreated)
		require.Equal(t, []any{record.Options, record.Deal, record.Moves}, []any{imported.Options, imported.Deal, imported.Moves}, seed)
		path = "/replays/" + imported.ID
		assert.True(t, apitest.Read[struct{ OK bool }](elsewhere.Get(path+"/verify", ""), http.StatusOK).OK, seed)
		if review := elsewhere.Get(path+"/review", ""); rules.Wild() {
			review.Refused(problem.NoNetwork)
		} else {
			assert.Len(t, apitest.Read[wire.Review](review, http.StatusOK).Moves, len(record.Moves), seed)
		}
	}
	assert.Equal(t, map[string]bool{"show": true, "stand-in": true, "ceiling": true, "ban": true, "clumped": true}, met)
}
