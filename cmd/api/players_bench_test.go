package main_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// crowd is the real server, with accounts that were written straight into its database.
type crowd struct {
	*apitest.Process
	db  string
	ids []string
}

func tokenOf(playerID string) string { return "ddz_" + playerID }

// launchCrowd gives each account a session and, if they are rated, settled ratings of 1500 with a standard deviation of 200.
func launchCrowd(b *testing.B, players int, rated bool) *crowd {
	const atOnce = 1000
	c, random, now := &crowd{db: testdb.New(b)}, rand.New(rand.NewPCG(1, 2)), time.Now().UnixMicro()
	apitest.Launch(b, c.db).Kill() // to make the tables
	behind := testdb.Connect(b, c.db)
	for range players / atOnce {
		var accounts, sessions, ratings []string
		for range atOnce {
			id := store.NewID()
			c.ids = append(c.ids, id)
			accounts = append(accounts, fmt.Sprintf("('%s', '%[1]s', '%[1]s', '%s', false, %d)", id, strings.Repeat("h", 97), now))
			sessions = append(sessions, fmt.Sprintf("('%s', '%s', '%[2]s', %d, %[3]d)", store.Hash(tokenOf(id)), id, now))
			for _, pool := range rating.Pools {
				ratings = append(ratings, fmt.Sprintf("('%s', '%s', false, %f, 80, 0.06, 100, 50, 0, %d)", id, pool.Name, 1500+200*random.NormFloat64(), now))
			}
		}
		testdb.Exec(b, behind, "INSERT INTO players (id, name, name_key, password_hash, bot, created_at) VALUES "+strings.Join(accounts, ","))
		testdb.Exec(b, behind, "INSERT INTO sessions (token_hash, id, player_id, created_at, used_at) VALUES "+strings.Join(sessions, ","))
		if rated {
			testdb.Exec(b, behind, "INSERT INTO ratings VALUES "+strings.Join(ratings, ","))
		}
	}
	if testdb.IsPostgres(c.db) {
		testdb.Exec(b, behind, "ANALYZE")
	}
	c.Process = apitest.Launch(b, c.db)
	return c
}

// ask returns a successful answer's body, without the time that a check against Swagger would take.
func (c *crowd) ask(method, path, token string) ([]byte, error) {
	response, err := c.Open(apitest.Request{Method: method, Path: path, Token: token})
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode > http.StatusCreated {
		err = fmt.Errorf("%s: %s", path, body)
	}
	return body, err
}

// leaderboardPages returns the paths of pages from all over the leaderboard.
func (c *crowd) leaderboardPages(b *testing.B) (paths []string) {
	for cursor := new(""); cursor != nil; {
		paths = append(paths, "/leaderboard?cursor="+*cursor)
		body, err := c.ask(http.MethodGet, "/leaderboard?limit=500&cursor="+*cursor, "")
		require.NoError(b, err)
		var page wire.Leaderboard
		require.NoError(b, json.Unmarshal(body, &page))
		cursor = page.NextCursor
	}
	require.Len(b, paths, len(c.ids)/500)
	return paths
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func pick(texts []string) string { return texts[rand.IntN(len(texts))] }

// BenchmarkManyPlayers asks two servers in turn, so that a change in the machine's speed falls on both.
func BenchmarkManyPlayers(b *testing.B) {
	crowds := []*crowd{launchCrowd(b, 10_000, true), launchCrowd(b, 100_000, true)}
	pages := [][]string{crowds[0].leaderboardPages(b), crowds[1].leaderboardPages(b)}
	for _, c := range []struct {
		name    string
		request func(server int) (path, token string)
	}{
		{"token", func(server int) (string, string) { return "/me", tokenOf(pick(crowds[server].ids)) }},
		{"profile", func(server int) (string, string) { return "/players/" + pick(crowds[server].ids), "" }},
		{"leaderboard", func(server int) (string, string) { return pick(pages[server]), "" }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var took [2][]time.Duration
			for b.Loop() {
				for _, server := range rand.Perm(len(crowds)) {
					path, token := c.request(server)
					began := time.Now()
					_, err := crowds[server].ask(http.MethodGet, path, token)
					took[server] = append(took[server], time.Since(began))
					require.NoError(b, err)
				}
			}
			few, many := median(took[0]).Seconds(), median(took[1]).Seconds()
			b.ReportMetric(1000*few, "ms@10,000")
			b.ReportMetric(1000*many, "ms@100,000")
			b.ReportMetric(many/few, "ratio")
		})
	}
}

// seekAtOnce has every player seek on a connection of their own, and returns how soon each knew their game.
func (c *crowd) seekAtOnce(b *testing.B) []time.Duration {
	c.HTTP.Transport = &http.Transport{MaxIdleConnsPerHost: len(c.ids)}
	began, took := time.Now(), make([]time.Duration, len(c.ids))
	var seeking errgroup.Group
	for i, id := range c.ids {
		seeking.Go(func() error {
			var seek wire.Seek
			for method, path := http.MethodPost, "/seeks"; seek.GameID == nil; method, path = http.MethodGet, "/seeks/"+seek.ID+"?wait=60" {
				body, err := c.ask(method, path, tokenOf(id))
				if err == nil {
					err = json.Unmarshal(body, &seek)
				}
				if err != nil {
					return err
				}
			}
			took[i] = time.Since(began)
			return nil
		})
	}
	require.NoError(b, seeking.Wait())
	return slices.Sorted(slices.Values(took))
}

func BenchmarkSeeks(b *testing.B) {
	for _, c := range []struct {
		name  string
		rated bool
	}{{"new", false}, {"rated", true}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				seekers := launchCrowd(b, 1000, c.rated)
				took := seekers.seekAtOnce(b)
				seekers.Kill()
				require.Equal(b, []string{"1000 1000 250"}, testdb.Column[string](b, testdb.Connect(b, seekers.db),
					"SELECT count(*) || ' ' || count(DISTINCT player_id) || ' ' || count(DISTINCT game_id) FROM seats"))
				b.ReportMetric(median(took).Seconds(), "s-for-half")
				b.ReportMetric(took[989].Seconds(), "s-for-990")
				b.ReportMetric(took[999].Seconds(), "s-for-all")
			}
		})
	}
}
