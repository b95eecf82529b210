package main_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

// A walk is a page's first block that uses curl. Its "# → " comments are what it prints.
func TestTheManualsWalksPrintWhatTheySay(t *testing.T) {
	for _, page := range []string{"README.md", "docs/players.md", "docs/puzzles.md", "docs/tournaments.md"} {
		t.Run(page, func(t *testing.T) { checkWalk(t, "../../"+page) })
	}
}

func checkWalk(t *testing.T, path string) {
	for _, program := range []string{"sh", "curl", "jq"} {
		needProgram(t, program)
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	walk := regexp.MustCompile("(?s)```sh\n(API=.*?)```").FindStringSubmatch(string(page))
	require.NotNil(t, walk)
	var promised []string
	for _, comment := range regexp.MustCompile(`# → (.*)`).FindAllStringSubmatch(walk[1], -1) {
		promised = append(promised, comment[1])
	}

	server := apitest.Launch(t, testdb.New(t))
	output, err := exec.CommandContext(t.Context(), "sh", "-ec", strings.ReplaceAll(walk[1], "http://127.0.0.1:8080", server.URL)).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, promised, strings.Split(strings.TrimSpace(string(output)), "\n"))
}
