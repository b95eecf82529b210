package handlers_test

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

func importTypedWildGame(t *testing.T, server *apitest.Server) replay.Record {
	typed, err := os.ReadFile("../replay/testdata/wild.txt")
	require.NoError(t, err)
	return apitest.Read[replay.Record](server.Post("/replays?"+packClub, "", string(typed)), http.StatusCreated)
}

func TestListsExportsAndStatsChooseByVariant(t *testing.T) {
	server := apitest.Start(t)
	wild := importTypedWildGame(t, server).ID
	played := func(shuffle string) string {
		return server.Create(fields{
			"rules": "one-deck", "seed": "1", "landlord": 0, "bid": 1, "options": fields{"shuffle": shuffle},
			"collection": strings.TrimPrefix(packClub, "collection="),
		}).PlayOut().ID
	}
	plain, clumped := played("full"), played("clumped")
	for filter, want := range map[string][]string{
		"": {plain, wild, clumped}, "wild=true": {wild}, "wild=false": {plain, clumped}, "shuffle=Clumped": {clumped},
		"wild=false&shuffle=full": {plain}, "wild=true&shuffle=clumped": nil,
	} {
		query := packClub + "&" + filter
		for _, list := range []string{"/games?", "/replays?"} {
			var listed []string
			for _, game := range apitest.Read[wire.GameList](server.Get(list+query, ""), http.StatusOK).Data {
				listed = append(listed, game.ID)
				assert.Equal(t, game.ID == wild, *game.Options.Wild)
				assert.Equal(t, game.ID == clumped, game.Options.Shuffle == engine.ShuffleClumped)
			}
			assert.ElementsMatch(t, want, listed, filter)
		}
		var exported []string
		for _, record := range linesOf[replay.Record](t, server.Get("/replays/export?"+query, "")) {
			exported = append(exported, record.ID)
		}
		assert.ElementsMatch(t, want, exported, filter)
		assert.Len(t, want, int(statsOf(server.Client, "source=all&"+query).Games), filter)
	}
	mixed := statsOf(server.Client, "source=all&"+packClub)
	assert.Equal(t, []int64{1, 1}, []int64{mixed.WildGames, mixed.ClumpedGames})
	assert.EqualValues(t, 2, statsOf(server.Client, "source=all&wild=true&"+packClub).Bombs, "99TT counts as what it was read as")
	assert.Contains(t, string(server.Get("/stats?format=csv&source=all&"+packClub, "").Body), "games,wild,,1,")
	assert.Contains(t, server.Get("/games?shuffle=none", "").Refused(problem.BadRequest), "full or clumped")
}

func TestDecisionsAndStepsOfAWildGame(t *testing.T) {
	server := apitest.Start(t)
	id := importTypedWildGame(t, server).ID
	rows := linesOf[struct {
		Move       string
		LegalMoves []string `json:"legal_moves"`
		View       struct {
			WildRank *engine.Rank `json:"wild_rank"`
			Shown    *string
			ToBeat   *struct{ Move string } `json:"to_beat"`
		}
	}](t, server.Get("/replays/export?format=decisions&"+packClub, ""))
	for _, row := range rows {
		assert.Contains(t, row.LegalMoves, row.Move)
		assert.Equal(t, new(engine.Ten), row.View.WildRank)
	}
	assert.Equal(t, []string{"show", "4567T=34567", "99TT=9999"}, []string{rows[2].Move, rows[3].Move, rows[11].Move})
	assert.Subset(t, rows[3].LegalMoves, []string{"34567", "4567T=45678", "TKKK=KKKK", "TKKK"})
	assert.Nil(t, rows[2].View.Shown)
	assert.Equal(t, "38899TKKKKAA22R", *rows[4].View.Shown)
	assert.Equal(t, "4567T=34567", rows[4].View.ToBeat.Move)

	step := apitest.Read[wire.Step](server.Get("/replays/"+id+"/steps/12", ""), http.StatusOK)
	assert.Equal(t, replay.Play{Kind: engine.KindBomb, Type: 5, Rank: 6, Chain: 1, Size: 4, Text: "9999", Grade: engine.GradeSoft}, *step.ToBeat.Play)
	assert.True(t, apitest.Read[wire.Verdict](server.Get("/replays/"+id+"/verify", ""), http.StatusOK).OK)
}
