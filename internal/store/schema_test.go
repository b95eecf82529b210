package store_test

import (
	"database/sql"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm/schema"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/migrations"
	"github.com/doudizhu/doudizhu/models"
)

var everyModel = []any{
	models.Game{}, models.Seat{}, models.Move{}, models.SeatTotal{}, models.SealedAnswer{}, models.Review{}, models.Tally{},
	models.Pulse{}, models.Presence{}, models.Player{}, models.Session{}, models.Rating{}, models.RatingChange{}, models.Seek{},
	models.Tournament{}, models.Entrant{}, models.Puzzle{}, models.PuzzleRating{}, models.PuzzleAttempt{},
}

// filledByTrigger are for indexes alone, so no model has them.
var filledByTrigger = []string{"seats.game_rules", "seats.game_public", "seats.game_collection_hash"}

type columnShape struct {
	Table, Name, Type string
	Nullable, Key     bool
}

const (
	sqliteColumns = `SELECT t.name, c.name, lower(c.type), NOT c."notnull", c.pk > 0
		FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT IN ('goose_db_version', 'sqlite_sequence')`
	postgresColumns = `SELECT t.relname, c.attname, format_type(c.atttypid, NULL), NOT c.attnotnull,
			EXISTS (SELECT FROM pg_index WHERE indrelid = t.oid AND indisprimary AND c.attnum = ANY (indkey))
		FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid AND c.attnum > 0 AND NOT c.attisdropped
		WHERE t.relkind = 'r' AND t.relnamespace = 'public'::regnamespace AND t.relname <> 'goose_db_version'`
)

func migratedColumns(t *testing.T, db, query string) (columns []columnShape) {
	open(t, db)
	rows, err := testdb.Connect(t, db).Query(query)
	require.NoError(t, err)
	defer rows.Close()
	for rows.Next() {
		var c columnShape
		require.NoError(t, rows.Scan(&c.Table, &c.Name, &c.Type, &c.Nullable, &c.Key))
		columns = append(columns, c)
	}
	require.NoError(t, rows.Err())
	return columns
}

// modelColumns gives Go's kinds for types.
func modelColumns(t *testing.T) map[string]columnShape {
	columns := map[string]columnShape{}
	for _, model := range everyModel {
		parsed, err := schema.Parse(model, &sync.Map{}, schema.NamingStrategy{})
		require.NoError(t, err)
		for _, field := range parsed.Fields {
			goType := field.FieldType
			nullable := reflect.PointerTo(goType).Implements(reflect.TypeFor[sql.Scanner]())
			if nullable {
				goType = goType.Field(0).Type
			}
			columns[parsed.Table+"."+field.DBName] = columnShape{parsed.Table, field.DBName, goType.Kind().String(), nullable, field.PrimaryKey}
		}
	}
	return columns
}

func holdModelsAgainst(t *testing.T, columns []columnShape, kindsOf map[string][]string) {
	unmatched := modelColumns(t)
	for _, got := range columns {
		name := got.Table + "." + got.Name
		if slices.Contains(filledByTrigger, name) {
			continue
		}
		want, ok := unmatched[name]
		if assert.True(t, ok, "%s has no field in everyModel", name) {
			assert.Contains(t, kindsOf[got.Type], want.Type, "%s is %s", name, got.Type)
			want.Type = got.Type
			assert.Equal(t, want, got)
		}
		delete(unmatched, name)
	}
	assert.Empty(t, slices.Sorted(maps.Keys(unmatched)), "fields with no column")
}

func TestTheModelsMatchSQLite(t *testing.T) {
	holdModelsAgainst(t, migratedColumns(t, testdb.SQLite(t), sqliteColumns), map[string][]string{
		"text": {"string"}, "blob": {"slice"}, "integer": {"int", "int64", "bool"}, "real": {"float64"},
	})
}

func TestTheModelsMatchPostgres(t *testing.T) {
	db := testdb.Postgres(t)
	columns := migratedColumns(t, db, postgresColumns)
	holdModelsAgainst(t, columns, map[string][]string{
		"text": {"string"}, "bytea": {"slice"}, "integer": {"int", "int64"}, "bigint": {"int", "int64"}, "boolean": {"bool"},
		"double precision": {"float64"},
	})
	for _, c := range columns {
		if strings.HasSuffix(c.Name, "_at") || c.Name == "score" {
			assert.Equal(t, "bigint", c.Type, "%s.%s needs 64 bits", c.Table, c.Name)
		}
	}
	bytewise := testdb.Column[string](t, testdb.Connect(t, db),
		"SELECT table_name || '.' || column_name FROM information_schema.columns WHERE collation_name = 'C'")
	assert.Subset(t, bytewise, []string{"games.id", "seats.game_id", "moves.game_id", "seat_totals.game_id"})
}

func TestBothDialectsHaveTheSameMigrations(t *testing.T) {
	names := func(folder string) []string {
		files, err := fs.Sub(migrations.Files, folder)
		require.NoError(t, err)
		found, err := fs.Glob(files, "*.sql")
		require.NoError(t, err)
		return found
	}
	assert.Contains(t, names("sqlite"), "00001_games.sql")
	assert.Equal(t, names("sqlite"), names("postgres"))
}

func TestTheManualNamesEveryColumn(t *testing.T) {
	page, err := os.ReadFile(storagePage)
	require.NoError(t, err)
	for _, c := range modelColumns(t) {
		_, section, _ := strings.Cut(string(page), "### `"+c.Table+"`")
		section, _, _ = strings.Cut(section, "\n#")
		assert.True(t, strings.Contains(section, "`"+c.Name+"`"), "%s.%s is missing", c.Table, c.Name)
	}
}

func TestNoEditByHandLeavesARowThatCannotBeRead(t *testing.T) {
	db := testdb.New(t)
	require.NoError(t, open(t, db).Commit(t.Context(), playedOut(t, 1).AsNew()))
	behind := testdb.Connect(t, db)
	for _, edit := range []string{"games SET seq = 'many'", "games SET public = 2", "seats SET ready = 'perhaps'", "moves SET rank = 'K'"} {
		_, err := behind.Exec("UPDATE " + edit)
		assert.Error(t, err, edit)
	}
}
