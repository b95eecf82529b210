package database

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Address is where a database is.
type Address struct {
	// name is a SQLite file's path, or a PostgreSQL URL without its secrets.
	name     string
	postgres *pgx.ConnConfig // nil for SQLite
}

var (
	urlScheme = regexp.MustCompile(`^\s*([A-Za-z][A-Za-z0-9+.:-]*)://`)
	// notAPath is a mistyped URL or a libpq string, which an error must not repeat.
	notAPath = regexp.MustCompile(`(?i)://|^\s*postgres(ql)?:|(^|\s)(host|user|dbname|password)\s*=`)
	// strayAt is a password whose @ / ? or # is not escaped. Its rest would be
	// taken for a host or a database, and shown.
	strayAt = regexp.MustCompile(`[@/?#].*@`)

	errBadURL = errors.New("the database's URL cannot be read: write postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
		"with any @ / ? # % or space in the password escaped, as %40 for @")
)

// Parse reads the path of a SQLite file, or a postgres:// URL. No error holds a password.
func Parse(text string) (Address, error) {
	scheme := urlScheme.FindStringSubmatch(text)
	switch {
	case scheme != nil && (strings.EqualFold(scheme[1], "postgres") || strings.EqualFold(scheme[1], "postgresql")):
		return parsePostgres(strings.TrimSpace(text[len(scheme[0]):]))
	case text == "" || text == ":memory:" || notAPath.MatchString(text):
		return Address{}, errors.New("the database must be the path of a SQLite file, or a postgres:// URL")
	}
	return Address{name: text}, nil
}

func parsePostgres(afterScheme string) (Address, error) {
	if strayAt.MatchString(afterScheme) {
		return Address{}, errBadURL
	}
	text := "postgres://" + afterScheme
	config, err := pgx.ParseConfig(text)
	// With hostaddr no host is needed, and the default one is a socket's folder.
	if err == nil && config.RuntimeParams["hostaddr"] != "" && filepath.IsAbs(config.Host) {
		config, err = pgx.ParseConfig(text + "&host=" + url.QueryEscape(config.RuntimeParams["hostaddr"]))
	}
	if err != nil {
		refusal, ok := errors.AsType[*pgconn.ParseConfigError](err)
		if _, malformed := url.Parse(text); malformed != nil || !ok {
			return Address{}, errBadURL
		}
		refusal.ConnString = "postgres://..."
		return Address{}, fmt.Errorf("the database's URL: %w", refusal)
	}
	if err := (libpqOptions{&config.Config}).apply(); err != nil {
		return Address{}, fmt.Errorf("the database's URL: %w", err)
	}
	name := fmt.Sprintf("postgres://%s@%s:%d/%s", config.User, config.Host, config.Port, config.Database)
	return Address{name: name, postgres: config}, nil
}

// IsPostgres tells the two kinds of database apart.
func (a Address) IsPostgres() bool { return a.postgres != nil }

// Failed names the database in an error.
func (a Address) Failed(err error) error { return fmt.Errorf("database %s: %w", a.name, err) }
