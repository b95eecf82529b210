package testdb

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// bouncerSettings are PgBouncer's defaults, but for listening only on a socket in its folder.
const bouncerSettings = `
[databases]
* = host=%s port=5432 user=doudizhu
[pgbouncer]
pool_mode = session
auth_type = any
listen_port = 5432
unix_socket_dir = %s
`

// bouncerKeeper stops PgBouncer when its input ends, as it does however the test process dies.
const bouncerKeeper = `"$0" --quiet pgbouncer.ini & read -r _; kill $!; wait; rm -rf "$PWD"`

// PgBouncer returns the address of a database from [Postgres] through that pooler, in
// session mode. Without the program the test is skipped, or fails if CI is set.
func PgBouncer(t testing.TB, address string) string {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("pgbouncer is not installed")
	}
	require.NoError(t, err)
	target, err := url.Parse(address)
	require.NoError(t, err)
	folder, err := os.MkdirTemp("", "doudizhu-bouncer-")
	require.NoError(t, err)
	query := target.Query()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "pgbouncer.ini"), fmt.Appendf(nil, bouncerSettings, query.Get("host"), folder), 0o644))

	keeper := exec.Command("sh", "-c", bouncerKeeper, program)
	keeper.Dir = folder
	require.NoError(t, detach(keeper))
	input, err := keeper.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, keeper.Start())
	t.Cleanup(func() {
		require.NoError(t, input.Close())
		require.NoError(t, keeper.Wait())
	})
	query.Set("host", folder)
	target.RawQuery = query.Encode()
	pooled := Connect(t, target.String())
	require.Eventually(t, func() bool { return pooled.Ping() == nil }, time.Minute, 10*time.Millisecond, "PgBouncer did not start")
	return target.String()
}
