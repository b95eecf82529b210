package admin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/store/database"
)

// Copy copies every table of a SQLite database into an empty PostgreSQL one.
// It commits only if every row reads back as it was, and otherwise leaves the
// tables there empty. begin is told how many rows there are, and returns what to
// call as each is written, and again as it is read back.
func Copy(ctx context.Context, from, to string, begin func(rows int64) (step func())) error {
	source, sourceErr := database.Parse(from)
	target, targetErr := database.Parse(to)
	switch err := cmp.Or(sourceErr, targetErr); {
	case err != nil:
		return err
	case source.IsPostgres():
		return errors.New("copy reads a SQLite file; give it with --db")
	case !target.IsPostgres():
		return errors.New("copy writes to PostgreSQL; give a postgres:// URL")
	}
	originals, err := source.Open(ctx, database.Existing)
	if err != nil {
		return err
	}
	defer originals.Close()
	return originals.Read(ctx, func(db *gorm.DB) error {
		return db.Transaction(func(snapshot *gorm.DB) error {
			tables, rows, err := survey(snapshot)
			if err != nil {
				return source.Failed(err)
			}
			copies, err := target.Open(ctx, database.Creating)
			if err != nil {
				return err
			}
			defer copies.Close()
			if err := fill(ctx, copies, snapshot, tables, func() func() { return begin(rows) }); err != nil {
				return target.Failed(err)
			}
			return nil
		})
	})
}

// survey lists games, players, puzzles and tournaments first, since the other tables refer to them.
func survey(db *gorm.DB) (tables []string, total int64, err error) {
	err = db.Table("sqlite_master").Where("type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> ?", goose.DefaultTablename).
		Order("name NOT IN ('games', 'players', 'puzzles'), name <> 'tournaments'").Pluck("name", &tables).Error
	for _, table := range tables {
		var rows int64
		err = cmp.Or(err, db.Raw("SELECT count(*) FROM "+quoted(table)).Scan(&rows).Error)
		total += rows
	}
	return tables, total, err
}

func fill(ctx context.Context, target *database.DB, from *gorm.DB, tables []string, begin func() (step func())) error {
	conn, err := target.Connect(ctx, "doudizhu copy")
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return pgx.BeginFunc(ctx, conn, func(to pgx.Tx) error {
		for _, table := range tables {
			if err := claimEmpty(ctx, to, table); err != nil {
				return err
			}
		}
		step := begin()
		for _, table := range tables {
			if err := copyTable(ctx, from, to, table, step); err != nil {
				return fmt.Errorf("nothing was copied, because of the table %s: %w", table, err)
			}
		}
		return nil
	})
}

// claimEmpty keeps any server from writing to a table until the copy is done.
func claimEmpty(ctx context.Context, to pgx.Tx, table string) error {
	if _, err := to.Exec(ctx, "LOCK TABLE "+quoted(table)+" IN EXCLUSIVE MODE"); err != nil {
		return err
	}
	var used bool
	err := to.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+quoted(table)+")").Scan(&used)
	if used {
		return fmt.Errorf("it is not empty (%s has rows), and copy never merges or overwrites", table)
	}
	return err
}

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }

// copyTable takes its columns from PostgreSQL, so that a new table needs no code here.
func copyTable(ctx context.Context, from *gorm.DB, to pgx.Tx, table string, step func()) error {
	described, err := to.Prepare(ctx, "", "SELECT * FROM "+quoted(table))
	if err != nil {
		return err
	}
	var names, columns []string
	for _, field := range described.Fields {
		names = append(names, field.Name)
		columns = append(columns, quoted(table)+"."+quoted(field.Name)) // alone, SQLite would take an unknown name for a string
	}
	query := "SELECT " + strings.Join(columns, ", ") + " FROM " + quoted(table)

	originals, err := from.Raw(query).Rows()
	if err != nil {
		return err
	}
	defer originals.Close()
	sent := &rowReader{rows: originals, fields: described.Fields, step: step}
	if _, err := to.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(sent.next)); err != nil {
		return err
	}

	copies, err := to.Query(ctx, query)
	if err != nil {
		return err
	}
	defer copies.Close()
	stored := &rowReader{rows: copies, fields: described.Fields, step: step}
	for row, err := stored.next(); row != nil || err != nil; row, err = stored.next() {
		if err != nil {
			return err
		}
	}
	if stored.digest != sent.digest {
		return errors.New("its rows do not read back as they were written")
	}
	_, err = to.Exec(ctx, "ANALYZE "+quoted(table))
	return err
}

// rowReader reads either database's rows as the same Go values.
type rowReader struct {
	rows interface {
		Next() bool
		Scan(...any) error
		Err() error
	}
	fields []pgconn.FieldDescription
	step   func()
	// digest is the sum of the rows' hashes, so their order does not count.
	digest [2]uint64
}

// next returns nil after the last row.
func (r *rowReader) next() ([]any, error) {
	if !r.rows.Next() {
		return nil, r.rows.Err()
	}
	cells, row := make([]any, len(r.fields)), make([]any, len(r.fields))
	for i, field := range r.fields {
		cells[i] = cellFor(field.DataTypeOID)
	}
	if err := r.rows.Scan(cells...); err != nil {
		return nil, err
	}
	var text []byte
	for i, cell := range cells {
		var err error
		if row[i], err = cell.(driver.Valuer).Value(); err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "%#v,", row[i])
	}
	hash := sha256.Sum256(text)
	r.digest[0] += binary.BigEndian.Uint64(hash[:])
	r.digest[1] += binary.BigEndian.Uint64(hash[8:])
	r.step()
	return row, nil
}

func cellFor(oid uint32) any {
	switch oid {
	case pgtype.BoolOID:
		return new(sql.Null[bool])
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID:
		return new(sql.Null[int64])
	case pgtype.Float8OID:
		return new(sql.Null[float64])
	case pgtype.ByteaOID:
		return new(sql.Null[[]byte])
	}
	return new(sql.Null[string])
}
