package testdb

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// supervisorScript owns a cluster. It takes orders on its input, and when that ends, as it
// does however the test process dies, it stops PostgreSQL and removes the folder.
// Only a socket in that folder reaches the cluster. Nothing is flushed to disk,
// since no test takes the machine's power away.
const supervisorScript = `
trap : HUP INT TERM PIPE
folder=$PWD PATH=$1:$PATH
export PGDATA="$folder/data"
init() {
	initdb --username=doudizhu --auth=trust --encoding=UTF8 --locale=C --no-sync &&
	cat >>"$PGDATA/postgresql.conf" <<-END
		listen_addresses = ''
		port = 5432
		unix_socket_directories = '$folder'
		max_connections = 300
		shared_buffers = 32MB
		dynamic_shared_memory_type = mmap
		fsync = off
		autovacuum = off
	END
}
start() { pg_ctl start --wait; }
crash() { pg_ctl stop --wait --mode=immediate; }
while read -r order; do
	if "$order" </dev/null >>log 2>&1; then echo done; else tail -n 8 log | tr '\n' ' '; echo; fi
done
crash >/dev/null 2>&1
cd / && rm -rf "$folder"
`

// Cluster is a running PostgreSQL.
type Cluster struct {
	folder     string
	supervisor *exec.Cmd
	orders     io.WriteCloser
	answers    *bufio.Scanner
}

// StartCluster starts a PostgreSQL for one test alone, which may crash it.
func StartCluster(t testing.TB) *Cluster {
	needPostgres(t)
	cluster, err := startCluster()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.remove()) })
	return cluster
}

// Address returns the address of a database in the cluster, which starts empty.
func (c *Cluster) Address() string { return c.address("postgres") }

// Crash stops PostgreSQL without warning, so that it must recover from its log.
func (c *Cluster) Crash(t testing.TB) { require.NoError(t, c.order("crash")) }

// Resume starts a crashed PostgreSQL again.
func (c *Cluster) Resume(t testing.TB) { require.NoError(t, c.order("start")) }

func startCluster() (*Cluster, error) {
	folder, err := os.MkdirTemp("", "doudizhu-pg-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{folder: folder}
	if err := c.startSupervisor(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	for _, order := range []string{"init", "start"} {
		if err := c.order(order); err != nil {
			return nil, errors.Join(err, c.remove())
		}
	}
	return c, nil
}

func (c *Cluster) startSupervisor() (err error) {
	c.supervisor = exec.Command("sh", "-c", supervisorScript, "doudizhu-test-postgres", postgresBin)
	c.supervisor.Dir, c.supervisor.Env = c.folder, []string{"PATH=/usr/bin:/bin", "LC_ALL=C"}
	if err := detach(c.supervisor); err != nil {
		return err
	}
	if c.orders, err = c.supervisor.StdinPipe(); err != nil {
		return err
	}
	answers, err := c.supervisor.StdoutPipe()
	if err != nil {
		return err
	}
	c.answers = bufio.NewScanner(answers)
	return c.supervisor.Start()
}

func (c *Cluster) order(order string) error {
	if _, err := fmt.Fprintln(c.orders, order); err != nil {
		return err
	}
	if !c.answers.Scan() || c.answers.Text() != "done" {
		return fmt.Errorf("PostgreSQL did not %s: %s", order, c.answers.Text())
	}
	return nil
}

func (c *Cluster) remove() error { return errors.Join(c.orders.Close(), c.supervisor.Wait()) }
