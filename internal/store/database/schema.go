package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/doudizhu/doudizhu/migrations"
)

// schema is how one dialect's tables are found and built.
type schema struct {
	product    string
	folder     string
	dialect    goose.Dialect
	listTables string // their names, with a slash between
}

var (
	sqliteSchema = schema{"SQLite", "sqlite", goose.DialectSQLite3,
		"SELECT group_concat(name, '/') FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"}
	postgresSchema = schema{"PostgreSQL", "postgres", goose.DialectPostgres,
		"SELECT string_agg(tablename, '/') FROM pg_tables WHERE schemaname = current_schema()"}

	errForeign = errors.New("it belongs to another program; give an empty database, or one that doudizhu made")
	errEmpty   = errors.New("it is empty: no server has used it yet")
)

// version returns the number of a database's last migration, or 0 if it is empty.
// It fails if the database is not ours.
func (s schema) version(ctx context.Context, db *sql.DB) (int64, error) {
	var list sql.Null[string]
	if err := db.QueryRowContext(ctx, s.listTables).Scan(&list); err != nil {
		return 0, fmt.Errorf("it cannot be read as a %s database: %w", s.product, err)
	}
	if !list.Valid {
		return 0, nil
	}
	tables := strings.Split(list.V, "/")
	if !slices.Contains(tables, goose.DefaultTablename) {
		return 0, errForeign
	}
	var version sql.Null[int64]
	if err := db.QueryRowContext(ctx, "SELECT max(version_id) FROM "+goose.DefaultTablename).Scan(&version); err != nil {
		return 0, fmt.Errorf("reading its schema version: %w", err)
	}
	// Other programs use goose too. Its table alone is a first start that was cut short.
	if begun := version.V > 0 || len(tables) > 1; begun && !slices.Contains(tables, "seat_totals") {
		return 0, errForeign
	}
	return version.V, nil
}

func (s schema) checkUsable(ctx context.Context, db *sql.DB, mayBeEmpty bool) error {
	stored, err := s.version(ctx, db)
	if err != nil {
		return err
	}
	if stored == 0 && !mayBeEmpty {
		return errEmpty
	}
	files, err := migrations.Files.ReadDir(s.folder)
	if err != nil {
		return err
	}
	known, err := goose.NumericComponent(files[len(files)-1].Name())
	if err == nil && stored > known {
		return fmt.Errorf("a newer doudizhu wrote it (schema %d; this one knows up to %d), so upgrade doudizhu", stored, known)
	}
	return err
}

func (s schema) migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations.Files, s.folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(s.dialect, db, files)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("bringing its schema up to date: %w", err)
	}
	return nil
}
