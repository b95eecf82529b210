package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/doudizhu/doudizhu/migrations"
)

func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder string) error {
	files, err := fs.Sub(migrations.Files, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("bringing its schema up to date: %w", err)
	}
	return nil
}

func checkNotNewer(ctx context.Context, db *sql.DB, folder string) error {
	files, err := migrations.Files.ReadDir(folder)
	if err != nil {
		return err
	}
	known, err := goose.NumericComponent(files[len(files)-1].Name())
	if err != nil {
		return err
	}
	var stored sql.Null[int64]
	if err := db.QueryRowContext(ctx, "SELECT max(version_id) FROM "+goose.DefaultTablename).Scan(&stored); err != nil {
		return fmt.Errorf("reading its schema version: %w", err)
	}
	if stored.V > known {
		return fmt.Errorf("a newer doudizhu wrote it (schema %d; this one knows up to %d), so upgrade doudizhu", stored.V, known)
	}
	return nil
}
