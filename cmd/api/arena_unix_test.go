//go:build unix

package main_test

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func TestAProgramPlaysUnderItsOwnGamesRules(t *testing.T) {
	for _, test := range []struct {
		kind, flag, rules, shuttles, request string
	}{
		{"botzone", "--bidding=false", "one-deck", "one_wing", `"publiccard":\[[\d,]+\]\}$`},
		{"botzone", "--bidding", "one-deck", "two_wings", `"bid":`},
		{"botzone", "--preset=botzone", "one-deck", "two_wings", `"finalbid":1`},
		{"botzone-1", "--bidding", "one-deck", "one_wing", `"publiccard":\[[\d,]+\]\}$`},
		{"botzone-2", "--bidding=false", "one-deck", "two_wings", `"finalbid":1`},
		{"botzone", "--rules=one-deck", "one-deck", "none", `"publiccard":\[[\d,]+\]\}$`},
		{"botzone", "--rules=two-deck", "two-deck", "none", `"publiccard":\[(\d+,){7}\d+\]\}$`},
	} {
		db := filepath.Join(t.TempDir(), "server.db")
		command := exec.CommandContext(t.Context(), apitest.Binary(t), "arena", test.kind+":false", "easy", "--deals=2", "--json", test.flag)
		command.Env = append(os.Environ(), "DOUDIZHU_DB="+db)
		output, err := command.Output()
		require.NoError(t, err, test)
		var report arena.Report
		require.NoError(t, json.Unmarshal(output, &report))
		assert.Equal(t, []string{test.rules, test.shuttles}, []string{report.Rules, report.Options.Shuttles}, test)
		assert.Regexp(t, test.request, report.Players[0].Faults.First[0].Request, test)
		assert.NoFileExists(t, db, "the arena keeps games only when told to")
	}
}

func TestAProgramsKeptGamesVerify(t *testing.T) {
	folder := t.TempDir()
	runIn(t, folder, apitest.Binary(t), "arena", "botzone:false", "easy", "random", "--deals=2", "--db=kept.db")
	assert.Contains(t, runIn(t, folder, apitest.Binary(t), "verify", "--db=kept.db"), "12 games verified")
}

func TestASignalLeavesNoProgramBehind(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		// The programs and their children hold this pipe open for as long as they live.
		alive := filepath.Join(t.TempDir(), "alive")
		require.NoError(t, syscall.Mkfifo(alive, 0o600))
		program := `botzone:sh -c 'exec 9> "$0"; sleep 600 & echo >&9; wait' "` + alive + `"`
		command := exec.CommandContext(t.Context(), apitest.Binary(t), "arena", program, "easy", "--time-limit=1h")
		require.NoError(t, command.Start())
		pipe, err := os.Open(alive)
		require.NoError(t, err)
		_, err = pipe.Read(make([]byte, 1))
		require.NoError(t, err)

		require.NoError(t, command.Process.Signal(signal))
		assert.EqualError(t, command.Wait(), "exit status 1")
		_, err = io.Copy(io.Discard, pipe)
		assert.NoError(t, err)
		assert.NoError(t, pipe.Close())
	}
}
