package testdb

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Password is in every PostgreSQL address, so that tests can look for it where it must not be.
const Password = "never-show-this"

var (
	postgresBin   string
	sharedCluster = sync.OnceValues(startCluster)
	databases     atomic.Int64
)

var findPostgres = sync.OnceValue(func() error {
	if runtime.GOOS == "windows" {
		return errors.New("the tests cannot start PostgreSQL on Windows")
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		return errors.New("PostgreSQL is not installed: no initdb on PATH or in /usr/lib/postgresql/*/bin")
	}
	initdb, err := filepath.EvalSymlinks(found[len(found)-1])
	postgresBin = filepath.Dir(initdb)
	return err
})

func needPostgres(t testing.TB) {
	if err := findPostgres(); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	require.NoError(t, findPostgres())
}

// Postgres is [New] for a test that needs PostgreSQL. Without it the test is
// skipped, or fails if CI is set. options are those of CREATE DATABASE.
func Postgres(t testing.TB, options ...string) string {
	needPostgres(t)
	cluster, err := sharedCluster()
	require.NoError(t, err)
	name := fmt.Sprint("test_", databases.Add(1))
	require.NoError(t, cluster.exec("CREATE DATABASE "+name+" "+strings.Join(options, " ")))
	t.Cleanup(func() { require.NoError(t, cluster.exec("DROP DATABASE "+name+" WITH (FORCE)")) })
	return cluster.address(name)
}

func (c *Cluster) address(database string) string {
	return fmt.Sprintf("postgres://doudizhu:%s@/%s?host=%s&port=5432&sslmode=disable", Password, database, url.QueryEscape(c.folder))
}

func (c *Cluster) exec(statement string) error {
	db, err := connect(c.Address())
	if err != nil {
		return err
	}
	_, err = db.Exec(statement)
	return errors.Join(err, db.Close())
}
