package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestBringYourBotDoesWhatItSays(t *testing.T) {
	for _, program := range []string{"sh", "curl", "jq", "python3"} {
		needProgram(t, program)
	}
	page, err := os.ReadFile("../../docs/bring-your-bot.md")
	require.NoError(t, err)
	blocks := map[string][]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		blocks[block[1]] = append(blocks[block[1]], block[2])
	}
	folder, server := t.TempDir(), apitest.Launch(t, testdb.New(t))
	assert.LessOrEqual(t, strings.Count(blocks["python"][0], "\n"), 20)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "mybot.py"), []byte(blocks["python"][0]), 0o600))
	t.Setenv("PATH", filepath.Dir(apitest.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	run := func(script string) string {
		command := exec.CommandContext(t.Context(), "sh", "-ec", strings.ReplaceAll(script, "http://127.0.0.1:8080", server.URL))
		command.Dir = folder
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}

	assert.Equal(t, blocks["text"][0], run(blocks["sh"][0]))
	assert.Regexp(t, `^took seat 0; .*\n(game \w+: seat \d scores -?\d+\n){2}$`, run(blocks["sh"][1]))
	cup := run(blocks["sh"][2])
	assert.Regexp(t, `^(game \w+: seat \d scores -?\d+\n){24}.*\bname\b.*\n(\d,.*\n){3}$`, cup)
	assert.Regexp(t, `(?m)^\d,.*\bMine,`, cup)
}
