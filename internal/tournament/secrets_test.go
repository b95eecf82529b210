package tournament_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const operatorKey = "the operator's own key"

func withOperator(_ *table.Config, api *handlers.Config) { api.OperatorKey = operatorKey }

// onlooker asks every route that Swagger has about one game and its tournament, with the operator's key too.
type onlooker struct {
	cup      *apitest.Tournament
	game     string
	playerID string // of one of its seats
	token    string
}

// answers returns the raw bytes of each answer, by request. Nothing that it sends can change the game.
func (o onlooker) answers(t *testing.T) map[string]string {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	asked := []string{
		"GET /games/{id}?include=moves,legal_moves", "GET /games/{id}?wait=1&after=0", "GET /replays/{id}?format=text", "GET /replays/{id}/steps/999",
		"GET /games?all=true", "GET /replays?all=true", "GET /games?all=true&phase=playing", "GET /games?player=Ann", "GET /replays?player_id={player}",
		"GET /me/games?player_id={player}", "GET /stats?source=all", "GET /stats?source=all&player_id={player}", "GET /stats?source=all&player=Ann&format=csv",
		"GET /tournaments/{id}?format=csv", "GET /tournaments?mine=true", "GET /leaderboard?pool=one-deck",
		"GET /replays/export?tournament={tournament}", "GET /replays/export?tournament={tournament}&format=decisions",
		"GET /replays/export?player_id={player}", "GET /replays/export?player=Ann&format=decisions",
	}
	for route, item := range description.Paths.Map() {
		route, underAPI := strings.CutPrefix(route, "/api/v1")
		if underAPI && item.Get != nil && route != "/me/events" && !strings.HasSuffix(route, "/next") {
			asked = append(asked, "GET "+route)
		}
		if item.Post != nil && (strings.HasPrefix(route, "/games/{id}") || strings.HasPrefix(route, "/replays/{id}")) {
			asked = append(asked, "POST "+route)
		}
	}
	fill := strings.NewReplacer("tournaments/{id}", "tournaments/"+o.cup.ID, "players/{id}", "players/"+o.playerID, "{player}", o.playerID,
		"{tournament}", o.cup.ID, "{id}", o.game, "{n}", "0")
	bodies := map[string]any{"fork": fields{"step": 1}, "moves": fields{"action": "pass", "seq": 0}}
	answers := map[string]string{}
	for _, request := range asked {
		method, route, _ := strings.Cut(request, " ")
		answer := o.cup.Client.Do(apitest.Request{
			Method: method, Path: fill.Replace(route), Token: o.token, Header: map[string]string{"X-API-Key": operatorKey},
			Body: bodies[route[strings.LastIndex(route, "/")+1:]],
		})
		answer.Header.Del("Date")
		answer.Header.Del("X-Request-Id")
		answers[request] = fmt.Sprint(answer.Status, answer.Header, string(answer.Body))
	}
	return answers
}

// progress is all that may tell an onlooker that a game has ended.
var progress = regexp.MustCompile(`"(version|boards_done)":\d+|Content-Length:\[\d+\]`)

// If any byte came from a game, the answers after it would differ from those before its first move.
func TestABoardInPlayLeaksThroughNoRoute(t *testing.T) {
	for _, format := range []string{"duel", "duplicate", "solo"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			server := apitest.Start(t, withOperator)
			ann, stranger := server.Account("Ann"), server.Account("Zed")
			cup := organise(server, format, 1, named(5), fields{"public": true})
			everybody := append([]string{join(cup, ann.Token, nil).Token}, cup.Tokens...)
			tables := cup.Start().Tables(everybody...)
			game, rival := tables[0], ""
			for _, token := range cup.Tokens {
				if cup.Next(token).ID != game.ID {
					rival = token
				}
			}
			rivalsSeat := strings.Join(cup.Next(rival).Tokens, "")[:26]
			callers := map[string]string{
				"nobody": "", "a stranger": stranger.Token, "the organiser": cup.Organiser, "an entrant who has yet to play": rival, "their seat": rivalsSeat,
			}
			look := func(token string) map[string]string { return onlooker{cup, game.ID, ann.Player.ID, token}.answers(t) }

			before := map[string]map[string]string{}
			for who, token := range callers {
				before[who] = look(token)
			}
			last := game.PlayAsSeats()
			for who, token := range callers {
				for request, answer := range look(token) {
					assert.Equal(t, progress.ReplaceAllString(before[who][request], ""), progress.ReplaceAllString(answer, ""), "%s asks %s", who, request)
					assert.NotContains(t, answer, game.ID, "%s asks %s", who, request)
					if regexp.MustCompile(`^GET /games/\{id}|/replays/\{id}|/boards/`).MatchString(request) {
						assert.Regexp(t, `^403 .*"code":"board_in_play"`, answer, "%s asks %s", who, request)
					}
				}
			}

			assert.Equal(t, last.Seed, apitest.Read[replay.Record](server.Get("/replays/"+game.ID, ann.Token), http.StatusOK).Seed, "its own seats may")
			server.Post("/replays/"+game.ID+"/fork", ann.Token, fields{"step": 1, "public": true}).Refused(problem.BoardInPlay)

			finish(cup)
			after := look("")
			for _, request := range []string{"GET /games/{id}", "GET /games/{id}/events", "GET /replays/{id}"} {
				assert.Contains(t, after[request], *last.Seed, request)
			}
			for _, request := range []string{"GET /replays", "GET /games?player=Ann", "GET /games?all=true", "GET /tournaments/{id}/boards/{n}",
				"GET /replays/export?tournament={tournament}&format=decisions", "GET /replays/export?player_id={player}"} {
				assert.Contains(t, after[request], game.ID, request)
			}
			assert.Contains(t, after["GET /stats?source=all&player_id={player}"], "Ann")
			assert.Regexp(t, "^201", after["POST /replays/{id}/fork"])
		})
	}
}

func TestABoardOpensToEachWhoHasFinishedWithItAndThenToAll(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duplicate", 2, named(6)).Start()
	tables := cup.Tables(cup.Tokens...)
	tables[0].PlayAsSeats()
	early := cup.Tokens[0]
	assert.Len(t, cup.Playings(early, 0), 1)
	assert.Nil(t, apitest.Read[wire.View](server.Get("/games/"+tables[1].ID, early), http.StatusOK).You, "they may watch the other table")
	cup.Get(early, "/boards/1").Refused(problem.BoardInPlay)
	assert.Equal(t, 1, cup.View(early).You.Standing.Games)
	assert.Zero(t, standingsByEntrant(cup.View(""))[0].Games)

	cup.Tables(cup.Tokens...)[0].PlayAsSeats() // the same table's second board
	tables[1].PlayAsSeats()
	assert.Len(t, cup.Playings("", 0), 2)
	cup.Get("", "/boards/1").Refused(problem.BoardInPlay)
	assert.Equal(t, []int{1, 2}, []int{standingsByEntrant(cup.View(""))[0].Games, cup.View(early).You.Standing.Games})
	assert.Nil(t, cup.View(early).Seed)
	for token, games := range map[string]int{"": 2, early: 3} {
		assert.Equal(t, games, strings.Count(string(server.Get("/replays/export?tournament="+cup.ID, token).Body), "\n"))
	}
}

func TestADuelsEntrantHasNotFinishedWithABoardAfterOneSide(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duel", 1, named(4)).Start()
	tables := cup.Tables(cup.Tokens...)
	tables[0].PlayAsSeats()
	tables[1].PlayAsSeats()
	server.Get("/replays/"+tables[0].ID, cup.Tokens[0]).Expect(http.StatusOK)
	server.Get("/replays/"+tables[1].ID, cup.Tokens[0]).Refused(problem.BoardInPlay)
}

// The steps are those of docs/tournaments.md, with nothing from the package.
func TestAnybodyCanCheckTheDealsByThePublishedRule(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	hash := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	for _, format := range []string{"duel", "duplicate"} {
		cup := organise(server, format, 6, []fields{{"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}}[:map[string]int{"duel": 2, "duplicate": 3}[format]], fields{"rounds": 2})
		promised := cup.View("")
		assert.Nil(t, promised.Seed)
		end := cup.Start().AwaitEnd()
		require.Equal(t, promised.Commitment, hash(*end.Seed))
		for board := range 12 {
			seed := hash(fmt.Sprintf("%s:%d", *end.Seed, board))
			assert.Equal(t, seed, *end.BoardList[board].Seed)
			playings := cup.Playings("", board)
			require.NotEmpty(t, playings)
			for _, playing := range playings {
				dealt := recordOf(server.Client, playing.GameID).Deal
				shuffled := engine.OneDeck().Shuffle(seed, nil, dealt.Number)
				for seat, hand := range shuffled.Hands {
					assert.Equal(t, hand.Indices(), dealt.Hands[seat])
				}
			}
		}
		assert.NotContains(t, server.Log.String(), *end.Seed)
	}
}

func TestATokenOpensOnlyItsOwnTournament(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	own, other := organise(server, "solo", 1, named(1)).Start(), organise(server, "solo", 1, named(1), fields{"ends_at": server.Clock.Now().Add(time.Hour)}).Start()
	own.PlayOut(own.Tokens[0])
	game := other.Next(other.Tokens[0])
	server.Get("/games/"+game.ID, own.Tokens[0]).Refused(problem.BoardInPlay)
	other.Get(own.Tokens[0], "/next").Refused(problem.Forbidden)
	other.Post(own.Organiser, "/finish", nil).Refused(problem.Forbidden)
	other.Get("", "/next").Refused(problem.Unauthorized)
	for _, wrong := range []string{own.Tokens[0] + "A", own.Organiser + "A"} {
		assert.Equal(t, "wrong_tournament_token", reasonOf(own.Get(wrong, ""), http.StatusUnauthorized))
	}
}
