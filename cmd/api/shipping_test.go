package main_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func runIn(t *testing.T, folder string, words ...string) string {
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return strings.TrimSpace(string(output))
}

func checkItRunsFromAnEmptyFolder(t *testing.T, binary string) {
	command := exec.Command(binary, "--addr", "127.0.0.1:0")
	command.Dir = t.TempDir()
	server := apitest.LaunchCommand(t, command)
	record := server.Create(`{"seats": [{}, {"bot": "strong"}, {"bot": "strong"}, {"bot": "strong"}]}`).PlayOut()
	assert.NoError(t, record.Verify())
	assert.Contains(t, server.Get("", "").Expect(http.StatusOK).Header.Get("Content-Type"), "text/html")
	server.Get("swagger/index.html", "").Expect(http.StatusOK)
	assert.FileExists(t, filepath.Join(command.Dir, "doudizhu.db"))
	assert.NotContains(t, server.Log.String(), "ERROR")
}

func TestItRunsAfterGoInstallFromAClone(t *testing.T) {
	needProgram(t, "git")
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs a git checkout")
	}
	clone, bin := t.TempDir(), t.TempDir()
	runIn(t, clone, "git", "clone", "--quiet", "--depth", "1", "file://"+filepath.ToSlash(root), ".")
	t.Setenv("GOBIN", bin)
	runIn(t, clone, "go", "install", "./cmd/api")
	require.NoError(t, os.RemoveAll(clone))
	checkItRunsFromAnEmptyFolder(t, filepath.Join(bin, "api"))
}

func TestItRunsFromAReleaseArchive(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("this builds everything again without cgo; set CI=true to run it")
	}
	dist, name := t.TempDir(), "doudizhu-v0.0.1-"+runtime.GOOS+"-"+runtime.GOARCH
	runIn(t, ".", "../../scripts/release", "v0.0.1", dist, runtime.GOOS+"/"+runtime.GOARCH)
	runIn(t, dist, "shasum", "-c", "SHA256SUMS")
	runIn(t, dist, "tar", "-xzf", name+".tar.gz")
	binary := filepath.Join(dist, name, "doudizhu")
	assert.Contains(t, runIn(t, dist, binary, "--version"), "v0.0.1")
	checkItRunsFromAnEmptyFolder(t, binary)
}
