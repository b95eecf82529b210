package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// copyTable takes its columns from PostgreSQL, so that a new table needs no code here.
func copyTable(ctx context.Context, from *sql.Tx, to pgx.Tx, table string, step func()) error {
	names, types, err := columnsOf(ctx, to, table)
	if err != nil {
		return err
	}
	columns := make([]string, len(names))
	for i, name := range names {
		columns[i] = quoted(table) + "." + quoted(name) // alone, SQLite would take an unknown name for a string
	}
	query := "SELECT " + strings.Join(columns, ", ") + " FROM " + quoted(table)

	originals, err := from.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer originals.Close()
	sent := &rowReader{rows: originals, types: types, step: step}
	if _, err := to.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(sent.next)); err != nil {
		return err
	}

	copies, err := to.Query(ctx, query)
	if err != nil {
		return err
	}
	defer copies.Close()
	stored := &rowReader{rows: copies, types: types, step: step}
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

func columnsOf(ctx context.Context, to pgx.Tx, table string) (names []string, types []uint32, err error) {
	described, err := to.Prepare(ctx, "", "SELECT * FROM "+quoted(table))
	if err != nil {
		return nil, nil, err
	}
	for _, field := range described.Fields {
		names, types = append(names, field.Name), append(types, field.DataTypeOID)
	}
	return names, types, nil
}

// rowReader reads either database's rows as the same Go values.
type rowReader struct {
	rows interface {
		Next() bool
		Scan(...any) error
		Err() error
	}
	types []uint32
	step  func()
	// digest is the sum of the rows' hashes, so their order does not count.
	digest [2]uint64
}

// next returns nil after the last row.
func (r *rowReader) next() ([]any, error) {
	if !r.rows.Next() {
		return nil, r.rows.Err()
	}
	cells, row := make([]any, len(r.types)), make([]any, len(r.types))
	for i, oid := range r.types {
		cells[i] = cellFor(oid)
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
	case pgtype.ByteaOID:
		return new(sql.Null[[]byte])
	}
	return new(sql.Null[string])
}
