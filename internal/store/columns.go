package store

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	gormschema "gorm.io/gorm/schema"

	"github.com/doudizhu/doudizhu/internal/jsonio"
)

const idLength = 20

// NewID returns an id for a game or any other row, with 100 random bits.
func NewID() string { return strings.ToLower(rand.Text()[:idLength]) }

// IsID reports whether text has the form that [NewID] gives.
func IsID(text string) bool {
	isForeign := func(char rune) bool { return (char < 'a' || char > 'z') && (char < '2' || char > '7') }
	return len(text) == idLength && !strings.ContainsFunc(text, isForeign)
}

// Hash is how a secret is stored: as its hex SHA-256.
func Hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// NameKey is a name as filters compare it: whatever its case, width or outer spaces.
func NameKey(name string) string {
	return cases.Fold().String(norm.NFKC.String(strings.TrimSpace(name)))
}

// Some returns a column that is not NULL.
func Some[T any](value T) sql.Null[T] { return sql.Null[T]{V: value, Valid: true} }

// OrNull returns a column that is NULL for the zero value.
func OrNull[T comparable](value T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: value, Valid: value != zero}
}

// Pointer returns nil for NULL.
func Pointer[T any](column sql.Null[T]) *T {
	if !column.Valid {
		return nil
	}
	return new(column.V)
}

func fromPointer[T ~string](value *T) sql.Null[string] {
	if value == nil {
		return sql.Null[string]{}
	}
	return Some(string(*value))
}

// Time reads a column of microseconds. A damaged one is kept within the years that
// JSON can hold, so that it cannot fail a whole list.
func Time(micros int64) time.Time {
	const year0, year10000 = -62167219200e6, 253402300800e6
	return time.UnixMicro(min(max(micros, year0), year10000-1)).UTC()
}

// JSON writes a column of JSON.
func JSON(value any) string { return string(jsonio.Bytes(value)) }

var parsedModels sync.Map

func schemaOf[Row any]() *gormschema.Schema {
	schema, err := gormschema.Parse(new(Row), &parsedModels, gormschema.NamingStrategy{})
	if err != nil {
		panic(err) // a test holds the models against the schema
	}
	return schema
}
