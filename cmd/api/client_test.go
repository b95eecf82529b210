package main_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

// needProgram skips a test on a machine without a program, but never in CI.
func needProgram(t *testing.T, name string) {
	if _, err := exec.LookPath(name); err != nil {
		require.Empty(t, os.Getenv("CI"), "CI must have %s", name)
		t.Skipf("this test needs %s", name)
	}
}

func TestThePythonClientPlaysThroughARestart(t *testing.T) {
	const script = "../../docs/client.py"
	needProgram(t, "python3")
	source, err := os.ReadFile(script)
	require.NoError(t, err)
	assert.Less(t, bytes.Count(source, []byte("\n")), 60)

	db := testdb.New(t)
	server := apitest.Launch(t, db)
	game := server.Create(`{"rules": "one-deck", "seats": [{}, {"open": true}, {"bot": "easy"}]}`)
	var output bytes.Buffer
	client := exec.CommandContext(t.Context(), "python3", script, server.URL, game.ID)
	client.Stdout, client.Stderr = &output, &output
	require.NoError(t, client.Start())

	for view := game.Await(0); view.Seq < 5 && view.Result == nil; {
		view = game.Step()
	}
	server.Kill()
	record := game.Via(apitest.Launch(t, db, "--addr", server.Addr()).Client).PlayOut()
	require.NoError(t, client.Wait(), "%s", &output)
	assert.Equal(t, fmt.Sprintf("seat 1 scores %d\n", record.Result.Scores[1]), output.String())
}
