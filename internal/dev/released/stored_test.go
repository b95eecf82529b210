package released_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/replay"
)

// expected is what a release answered from its database.
type expected struct {
	Answers []answer
	// Live is the tokens of each game that can be played on.
	Live map[string][]string
}

type answer struct {
	Request apitest.Request
	Body    any
}

func releases(t *testing.T) []string {
	folders, err := filepath.Glob("../../../testdata/release-*")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	return folders
}

// assertHolds allows now to have more fields than old, and no other difference.
func assertHolds(t *testing.T, path string, old, now any) {
	switch old := old.(type) {
	case map[string]any:
		require.IsType(t, old, now, path)
		for key, value := range old {
			require.Contains(t, now, key, path)
			assertHolds(t, path+"."+key, value, now.(map[string]any)[key])
		}
	case []any:
		require.Len(t, now, len(old), path)
		for i, item := range old {
			assertHolds(t, fmt.Sprint(path, ".", i), item, now.([]any)[i])
		}
	default:
		assert.Equal(t, old, now, path)
	}
}

func TestEachReleasesDatabaseOpensWhole(t *testing.T) {
	for _, release := range releases(t) {
		db := filepath.Join(t.TempDir(), "games.db")
		require.NoError(t, os.WriteFile(db, []byte(readFile(t, release, "games.sqlite")), 0o600))
		server := apitest.StartOn(t, db)
		for id, err := range server.Store.IDs(t.Context(), "") {
			require.NoError(t, err)
			rows, err := server.Store.Load(t.Context(), id)
			require.NoError(t, err)
			assert.NoError(t, rows.Verify(), id)
			assert.NoError(t, server.Store.VerifyTally(t.Context(), rows), id)
		}

		var want expected
		require.NoError(t, json.Unmarshal([]byte(readFile(t, release, "expected.json")), &want))
		require.NotEmpty(t, want.Answers)
		for _, old := range want.Answers {
			var now any
			require.NoError(t, json.Unmarshal(server.Do(old.Request).Body, &now))
			assertHolds(t, old.Request.Path, old.Body, now)
		}
		require.NotEmpty(t, want.Live)
		for id, tokens := range want.Live {
			record := (&apitest.Game{Client: server.Client, ID: id, Tokens: tokens}).PlayOut()
			assert.NoError(t, record.Verify())
			if record.Deal.WildRank == nil { // no network reviews a wild game
				server.Get("/replays/"+id+"/review", "").Expect(http.StatusOK)
			}
		}
	}
}

func TestEachReleasesRecordsOpenWhole(t *testing.T) {
	for _, release := range releases(t) {
		lines := strings.Split(strings.TrimSpace(readFile(t, release, "records.jsonl")), "\n")
		for _, file := range []string{"records.jsonl", "records.txt"} {
			read := 0
			for chunk, err := range replay.Split(strings.NewReader(readFile(t, release, file))) {
				require.NoError(t, err)
				record, err := chunk.Parse()
				require.NoError(t, err, file)
				written, err := json.Marshal(record)
				require.NoError(t, err)
				var old, now any
				require.NoError(t, json.Unmarshal([]byte(lines[read]), &old))
				require.NoError(t, json.Unmarshal(written, &now))
				assertHolds(t, fmt.Sprint(file, ":", chunk.Line), old, now)
				read++
			}
			assert.Len(t, lines, read)
		}
	}
}
