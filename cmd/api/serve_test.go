package main_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// startRequest sends the start of a request by hand.
func startRequest(t *testing.T, server *apitest.Process, text string) (net.Conn, *bufio.Reader) {
	connection, err := net.Dial("tcp", server.Addr())
	require.NoError(t, err)
	t.Cleanup(func() { connection.Close() })
	_, err = io.WriteString(connection, text)
	require.NoError(t, err)
	return connection, bufio.NewReader(connection)
}

func TestSIGTERMDrainsAndExitsZero(t *testing.T) {
	server := apitest.Launch(t, testdb.New(t))
	stream, err := server.Open(apitest.Request{Method: http.MethodGet, Path: "/games/" + server.Create(nil).ID + "/events"})
	require.NoError(t, err)
	defer stream.Body.Close()
	connection, answer := startRequest(t, server, "POST /api/v1/games HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n")
	_, err = answer.Peek(1) // the handler is now waiting for the body
	require.NoError(t, err)

	exit := make(chan error)
	go func() { exit <- server.Signal(syscall.SIGTERM) }()
	_, err = io.ReadAll(stream.Body)
	require.NoError(t, err, "a stream ends cleanly")
	_, err = io.WriteString(connection, "{}")
	require.NoError(t, err)
	rest, err := io.ReadAll(answer)
	require.NoError(t, err)
	assert.Contains(t, string(rest), "201 Created", "a request under way is finished")
	assert.NoError(t, <-exit)
}

func TestSlowRequestsAreCutOffButLongPollsAreNot(t *testing.T) {
	server := apitest.Launch(t, testdb.New(t), "--header-timeout", "1s", "--body-timeout", "1s")
	_, noHeaders := startRequest(t, server, "GET /healthz HTTP/1.1\r\n")
	_, noBody := startRequest(t, server, "POST /api/v1/games HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n")
	server.Create(nil).View(0, "wait=1.5&after=0")
	for reader, want := range map[io.Reader]string{noHeaders: "", noBody: "did not arrive whole"} {
		answer, err := io.ReadAll(reader) // it ends only when the server hangs up
		require.NoError(t, err)
		assert.Contains(t, string(answer), want)
	}
}

func TestEveryFlagCanComeFromTheEnvironment(t *testing.T) {
	db := filepath.Join(t.TempDir(), "odd #name?.db")
	command := exec.Command(apitest.Binary(t), "--addr", "127.0.0.1:0")
	command.Env = append(os.Environ(), "DOUDIZHU_DB="+db, "DOUDIZHU_ADDR=the flag wins", "DOUDIZHU_LOG_FORMAT=JSON",
		"DOUDIZHU_LIMIT_LOOPBACK=true", "DOUDIZHU_LIMIT_GAMES= 1 ")
	server := apitest.LaunchCommand(t, command)
	id := server.Post("/games", "", nil).Expect(http.StatusCreated).Header.Get("X-Request-Id")
	server.Post("/games", "", nil).Refused(problem.RateLimited)
	require.NoError(t, server.Signal(os.Interrupt))

	assert.FileExists(t, db)
	assert.Contains(t, server.Log.String(), `"request_id":"`+id+`","route":"POST /api/v1/games","status":201`)
	for line := range strings.Lines(server.Log.String()) {
		assert.True(t, json.Valid([]byte(line)), line)
	}
}

func TestABadStartIsExplainedAndMakesNoDatabase(t *testing.T) {
	taken := apitest.Launch(t, testdb.New(t)).Addr()
	for arguments, want := range map[string]string{
		"--addr " + taken:            "choose another --addr",
		"--workers 0":                "--workers",
		"--abandon-after 30":         "--abandon-after",
		"--require-key":              "needs an --api-key",
		"--api-key short":            "at least 16",
		"--cors-origins example.org": "--cors-origins",
		"--trusted-proxies all":      "--trusted-proxies",
		"--db missing/games.db":      "missing cannot be written",
		"verify":                     "no such file",
		"serve":                      "unknown command",
	} {
		command := exec.CommandContext(t.Context(), apitest.Binary(t), strings.Fields(arguments)...)
		command.Dir, command.Env = t.TempDir(), append(os.Environ(), "DOUDIZHU_ADDR=127.0.0.1:0")
		output, err := command.CombinedOutput()
		assert.Error(t, err, arguments)
		assert.Contains(t, string(output), want)
		assert.NoFileExists(t, filepath.Join(command.Dir, "doudizhu.db"))
	}
}

func TestEachWorkerHasAThreadBesideThoseForRequests(t *testing.T) {
	threads := func(variable string, flags ...string) (count int) {
		command := exec.Command(apitest.Binary(t), append(flags, "--addr", "127.0.0.1:0", "--db", testdb.New(t))...)
		command.Env = append(os.Environ(), "GOMAXPROCS="+variable)
		_, gauge, _ := strings.Cut(string(apitest.LaunchCommand(t, command).Get("metrics", "").Body), "\ngo_sched_gomaxprocs_threads ")
		_, err := fmt.Sscan(gauge, &count)
		require.NoError(t, err)
		return count
	}
	cores := threads("", "--workers", "1") - 3
	require.Positive(t, cores)
	assert.Equal(t, 4*cores, threads("", "--workers", "100000"), "more workers than cores get no more")
	assert.Equal(t, 2, threads("2"), "the operator's choice stands")
}
