package main_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

// A limit on the size of files makes the kernel refuse writes as a full disk does,
// and needs no privilege. It falls within a page, so the last write is torn.
func TestAFullDiskGives503AndThenAllGoesOn(t *testing.T) {
	t.Parallel()
	db := testdb.SQLite(t)
	command := exec.Command(apitest.Binary(t), "--addr", "127.0.0.1:0", "--db", db)
	sufferWriteFault(t, apitest.LaunchCommand(t, command), db, func() func() {
		log, err := os.Stat(db + "-wal")
		require.NoError(t, err)
		var roomy unix.Rlimit
		require.NoError(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &roomy))
		full := unix.Rlimit{Cur: uint64(log.Size()) + 5000, Max: roomy.Max}
		require.NoError(t, unix.Prlimit(command.Process.Pid, unix.RLIMIT_FSIZE, &full, nil))
		return func() { require.NoError(t, unix.Prlimit(command.Process.Pid, unix.RLIMIT_FSIZE, &roomy, nil)) }
	})
}

func TestABackupThatRunsOutOfRoomLeavesNoFile(t *testing.T) {
	t.Parallel()
	db, folder := testdb.SQLite(t), t.TempDir()
	apitest.Launch(t, db).Create(`{}`)
	printed, err := exec.Command("sh", "-c", `ulimit -f 40 && exec "$@"`, "sh", apitest.Binary(t), "backup", "--db", db, folder+"/b.db").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(printed), "writing its backup")
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, left)
}
