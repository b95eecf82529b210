package admin_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store/admin"
)

func quietly(int64) func() { return func() {} }

// fillNewerTables gives rows to the tables and columns that the sample's release did not have.
func fillNewerTables(t *testing.T, path string) {
	server := apitest.StartOn(t, path)
	defer server.Stop()
	ann := server.Account("Ann")
	server.Match("one-deck", ann, server.Account("Bo"), server.Account("Cy")).PlayOut()
	server.Seek(ann, `{"pool": "one-deck"}`)
	server.Attempt(ann.Token, server.Puzzle("daily", "").ID, `{"show_solution": true}`)
	server.Create(`{"away_seconds": 60}`)
	server.Create(`{"preset": "wild", "options": {"shuffle": "clumped"}, "public": true, "seed": "1", "landlord": 0, "bid": 1}`).PlayOut()
	server.Organise(ann.Token, `{"format": "duel", "entrants": [{"me": true}, {"name": "Bo"}]}`).Start()
}

func TestCopyBringsEveryTable(t *testing.T) {
	t.Parallel()
	target := testdb.Postgres(t)
	path := sample(t)
	fillNewerTables(t, path)
	var stepsLeft int64
	require.NoError(t, admin.Copy(t.Context(), path, target, func(rows int64) func() {
		stepsLeft = 2 * rows
		return func() { stepsLeft-- }
	}))
	assert.Zero(t, stepsLeft)
	want := rowCounts(t, path)
	for table, rows := range want {
		require.NotZero(t, rows, "the sample must fill %s", table)
	}
	assert.Equal(t, want, rowCounts(t, target))
	assert.Equal(t, gamesIn(t, path), gamesIn(t, target))

	assert.ErrorContains(t, admin.Copy(t.Context(), path, target, quietly), "it is not empty")
	assert.Equal(t, want, rowCounts(t, target))
	assert.ErrorContains(t, admin.Copy(t.Context(), path, path, quietly), "give a postgres:// URL")
	assert.ErrorContains(t, admin.Copy(t.Context(), target, target, quietly), "copy reads a SQLite file")
}

func TestACopyThatFailsLeavesNoRowAndCanBeRunAgain(t *testing.T) {
	t.Parallel()
	target := testdb.Postgres(t)
	path := sample(t)
	from, to := testdb.Connect(t, path), testdb.Connect(t, target)
	requireNothingCopied := func(err error, reason string) {
		t.Helper()
		require.ErrorContains(t, err, reason)
		for table, rows := range rowCounts(t, target) {
			require.Zero(t, rows, table)
		}
	}

	interrupted, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	requireNothingCopied(admin.Copy(interrupted, path, target, func(left int64) func() {
		return func() {
			if left--; left == 0 {
				interrupt()
			}
		}
	}), "nothing was copied")

	testdb.Exec(t, from, "CREATE TABLE notes (text TEXT)")
	requireNothingCopied(admin.Copy(t.Context(), path, target, quietly), `"notes" does not exist`)
	testdb.Exec(t, from, "DROP TABLE notes")

	testdb.Exec(t, to, `CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.version := -1; RETURN NEW; END';
		CREATE TRIGGER spoil BEFORE INSERT ON reviews FOR EACH ROW EXECUTE FUNCTION spoil()`)
	requireNothingCopied(admin.Copy(t.Context(), path, target, quietly), "reviews: its rows do not read back as they were written")
	testdb.Exec(t, to, "DROP TRIGGER spoil ON reviews")

	require.NoError(t, admin.Copy(t.Context(), path, target, quietly))
	assert.Equal(t, rowCounts(t, path), rowCounts(t, target))
}
