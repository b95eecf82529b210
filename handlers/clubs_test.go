package handlers_test

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const clubLabel = "thursday-night-club"

// playInClub plays a one-deck game in which each player joins in turn. extra has more fields for its body.
func playInClub(server *apitest.Server, extra string, players ...wire.SignedIn) replay.Record {
	game := server.Create(`{"rules": "one-deck", "collection": "` + clubLabel + `", "seats": [{"open": true}, {"open": true}, {"open": true}]` + extra + `}`)
	for seat, player := range players {
		joined := apitest.Read[wire.Joined](server.Post("/games/"+game.ID+"/join", player.Token, map[string]any{"name": player.Player.Name}), http.StatusOK)
		game.Tokens[seat] = joined.Token
	}
	return game.PlayOut()
}

func labelled(name string) wire.SignedIn {
	return wire.SignedIn{Player: wire.Account{Identity: wire.Identity{Name: &name}}}
}

func TestAClubsLeaderboardSumsItsGamesBetweenTwoDays(t *testing.T) {
	server := apitest.Start(t)
	players := append(accountsNamed(server, "Ann", "Bo"), server.Guest("Cy"), server.Guest("Di"))
	type sums struct{ games, wins, score int }
	want, firstDay := map[string]sums{}, []wire.Leader(nil)
	for day, seated := range [][]wire.SignedIn{players[:3], players[1:], players[:3]} {
		for seat, score := range playInClub(server, "", seated...).Result.Scores {
			was := want[seated[seat].Player.ID]
			want[seated[seat].Player.ID] = sums{was.games + 1, was.wins + min(max(score, 0), 1), was.score + score}
		}
		if day == 0 {
			firstDay = leadersOf(server, "collection="+clubLabel)
		}
		server.Clock.Advance(24 * time.Hour)
	}
	for sort, figure := range map[string]func(wire.Leader) int{
		"": func(l wire.Leader) int { return l.Rating.Rating }, "score": func(l wire.Leader) int { return int(l.Score) },
		"wins": func(l wire.Leader) int { return l.Wins }, "games": func(l wire.Leader) int { return l.Games },
	} {
		leaders, got := leadersOf(server, "collection="+clubLabel+"&sort="+sort), map[string]sums{}
		for _, leader := range leaders {
			got[leader.Player.ID] = sums{leader.Games, leader.Wins, int(leader.Score)}
		}
		assert.Equal(t, want, got)
		assert.True(t, slices.IsSortedFunc(leaders, func(a, b wire.Leader) int { return cmp.Compare(figure(b), figure(a)) }), sort)
	}
	assert.Equal(t, firstDay, leadersOf(server, "collection="+clubLabel+"&to=2026-01-02"))
	secondDay := leadersOf(server, "collection="+clubLabel+"&from=2026-01-03&to=2026-01-03")
	require.Len(t, secondDay, 3)
	for _, leader := range secondDay {
		assert.Positive(t, int64(leader.Rating.Rating-1500)*leader.Score, "everybody starts afresh")
	}
	assert.Empty(t, leadersOf(server, "collection="+clubLabel+"&rules=two-deck"))
	assert.Empty(t, leadersOf(server, "collection=another-club-entirely"))
	assert.Equal(t, unplayed, ratingOf(server, players[0], "one-deck"))
}

func TestAClubCountsOnlyGamesThatWereDealtHereToPlayers(t *testing.T) {
	server := apitest.Start(t)
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	record := playInClub(server, "", players...)
	before := leadersOf(server, "collection="+clubLabel)
	require.Len(t, before, 3)

	playInClub(server, `, "seed": "known"`, players...)
	playInClub(server, "", players[0], players[1], labelled("Cy"))
	server.Post("/replays?collection="+clubLabel, players[0].Token, string(server.Get("/replays/"+record.ID, "").Body)).Expect(http.StatusCreated)
	server.Created(server.Post("/games", players[0].Token,
		`{"rules": "one-deck", "collection": "`+clubLabel+`", "seats": [{"me": true}, {"bot": "random"}, {"bot": "random"}]}`)).PlayOut()
	alone := server.Create(`{"rules": "one-deck", "collection": "` + clubLabel + `"}`)
	alone.PlayOut()
	for seat, player := range players {
		claims := wire.Claims{Seats: []wire.Claim{{GameID: alone.ID, Token: alone.Tokens[seat]}}}
		require.Len(t, apitest.Read[wire.Claimed](server.Post("/me/claims", player.Token, claims), http.StatusOK).GameIDs, 1)
	}
	assert.Equal(t, before, leadersOf(server, "collection="+clubLabel))

	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/me", Token: players[2].Token}).Expect(http.StatusNoContent)
	others := slices.DeleteFunc(before, func(leader wire.Leader) bool { return leader.Player.ID == players[2].Player.ID })
	assert.Equal(t, others, leadersOf(server, "collection="+clubLabel), "leaving takes no game from the others")
	requireRatingsVerify(t, server)
}

func TestNobodyChangesBobsFiguresBySittingAsBob(t *testing.T) {
	server := apitest.Start(t)
	namesake := server.Guest("Bob")
	bob, ann, cy := server.Account("Bob"), server.Guest("Ann"), server.Guest("Cy")
	stats := func(query string) wire.Stats {
		return apitest.Read[wire.Stats](server.Get("/stats?collection="+clubLabel+"&"+query, ""), http.StatusOK)
	}
	playInClub(server, "", bob, ann, cy)
	own := stats("player_id=" + bob.Player.ID)
	assert.Equal(t, []any{bob.Player.ID, "Bob", "person"}, []any{*own.Players[0].PlayerID, *own.Players[0].Name, *own.Players[0].Account})

	playInClub(server, "", labelled("bob"), namesake, cy)
	assert.Equal(t, own, stats("player_id="+bob.Player.ID))
	named := stats("player=BOB")
	assert.Equal(t, []int64{2, 5}, []int64{named.Games, named.PlayerCount})
	assert.Contains(t, named.Players[:3], own.Players[0])
	assert.EqualValues(t, 1, stats("player=Ann&player_id="+cy.Player.ID).Games)
	assert.Zero(t, apitest.Read[wire.Stats](server.Get("/stats?player_id="+bob.Player.ID, ""), http.StatusOK).Games, "a club's games are not public")
	assert.Contains(t, string(server.Get("/stats?format=csv&collection="+clubLabel, "").Body), "player,Bob ("+bob.Player.ID+"),total,1,")

	server.Do(apitest.Request{Method: http.MethodPatch, Path: "/me", Token: bob.Token, Body: `{"name": "Robert"}`}).Expect(http.StatusOK)
	assert.Equal(t, "Robert", *stats("player_id=" + bob.Player.ID).Players[0].Name)
}

func TestListsFilterByPlayerAndByDaysAsPeopleTypeThem(t *testing.T) {
	server := apitest.Start(t)
	ann, bo, cy, di := server.Guest("Ann"), server.Guest("Bo"), server.Guest("Cy"), server.Guest("Di")
	first := playInClub(server, "", ann, bo, cy).ID
	server.Clock.Advance(24 * time.Hour)
	second := playInClub(server, `, "public": true`, ann, bo, di).ID
	list := func(path string) (ids []string) {
		for cursor := new(""); cursor != nil; {
			page := apitest.Read[wire.GameList](server.Get(path+"&limit=1&cursor="+*cursor, ann.Token), http.StatusOK)
			for _, game := range page.Data {
				ids = append(ids, game.ID)
			}
			cursor = page.NextCursor
		}
		return ids
	}
	inClub := "/replays?collection=" + clubLabel
	assert.Equal(t, []string{second}, list("/games?player_id="+bo.Player.ID), "an id opens no unlisted game")
	assert.Equal(t, []string{second, first}, list(inClub+"&to=2026-01-03&player_id="+bo.Player.ID))
	assert.Equal(t, []string{first}, list("/me/games?player_id="+cy.Player.ID))
	assert.Equal(t, []string{first}, list(inClub+"&player=ann&to=2026-01-03T03:04:05Z"))
	assert.Equal(t, []string{second}, list("/me/games?from="+url.QueryEscape("2026-01-03 11:04:05+08:00")))
	for _, day := range []string{"2026-01-02", "2026/1/2", "2026.1.2", "20260102", "2026年1月2日", "２０２６－０１－０２", "2 Jan 2026", "january 2, 2026", "2 January 2026"} {
		assert.Equal(t, []string{first}, list(inClub+"&from="+url.QueryEscape(day)+"&to="+url.QueryEscape(day)), day)
	}
	for _, text := range []string{"01/02/2026", "2026", "2026-01", "2026-13-01", "1767225600", "2 Foo 2026", "99999999", "2026-01-02 10:00:00", "today"} {
		assert.Contains(t, server.Get("/games?from="+url.QueryEscape(text), "").Refused(problem.BadRequest), "must be a day", text)
	}
	assert.Contains(t, server.Get("/games?player_id=Ann", "").Refused(problem.BadRequest), "use player")
}

func TestAPlayersOwnStatisticsCountTheirUnlistedGames(t *testing.T) {
	server := apitest.Start(t)
	ann, bo := server.Guest("Ann"), server.Guest("Bo")
	server.Created(server.Post("/games", ann.Token, `{"rules": "one-deck", "seats": [{"me": true}, {}, {}]}`)).PlayOut()
	claimed := server.Create(`{"rules": "one-deck"}`)
	claimed.PlayOut()
	server.Post("/me/claims", ann.Token, wire.Claims{Seats: []wire.Claim{{GameID: claimed.ID, Token: claimed.Tokens[1]}}}).Expect(http.StatusOK)
	playInClub(server, `, "public": true`, ann, bo, labelled("Cy"))
	games := func(query, token string) int64 {
		return apitest.Read[wire.Stats](server.Get("/stats?"+query, token), http.StatusOK).Games
	}
	annsGames := "player_id=" + ann.Player.ID
	assert.EqualValues(t, 3, games(annsGames, ann.Token))
	assert.Equal(t, []int64{1, 1, 1, 1, 1}, []int64{
		games(annsGames, ""), games(annsGames, bo.Token), games("", ann.Token), games("player=Ann", ann.Token), games(annsGames+"&collection="+clubLabel, ann.Token),
	})
	assert.Equal(t, &bo.Player.ID, apitest.Read[wire.GameList](server.Get("/replays", ""), http.StatusOK).Data[0].Seats[1].PlayerID)
	requireRatingsVerify(t, server)
	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/me", Token: ann.Token}).Expect(http.StatusNoContent)
	requireRatingsVerify(t, server)
	server.Get("/stats?"+annsGames, ann.Token).Refused(problem.Unauthorized)
}
