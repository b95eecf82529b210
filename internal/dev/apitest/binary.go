package apitest

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// binaryFolder holds the built server while a package's tests run.
var binaryFolder string

// RunWithBinary runs a package's tests from TestMain, for those that need [Binary].
func RunWithBinary(m *testing.M) {
	var err error
	if binaryFolder, err = os.MkdirTemp("", "doudizhu-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaryFolder)
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", binaryFolder, "github.com/doudizhu/doudizhu/cmd/api").CombinedOutput()
})

// Binary returns the path of cmd/api, which it builds once.
func Binary(t testing.TB) string {
	require.NotEmpty(t, binaryFolder, "TestMain must call RunWithBinary")
	output, err := build()
	require.NoError(t, err, "%s", output)
	return filepath.Join(binaryFolder, "api")
}

// Process is the real server, running.
type Process struct {
	*Client
	Log *Log

	command *exec.Cmd
	wait    func() error
}

var servingAt = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// Launch starts the binary on a free port of loopback, unless flags give an
// --addr, and returns once it serves. It is killed when the test ends.
func Launch(t testing.TB, db string, flags ...string) *Process {
	return LaunchCommand(t, exec.Command(Binary(t), append([]string{"--addr", "127.0.0.1:0", "--db", db}, flags...)...))
}

// LaunchCommand is [Launch] for a command that the test has put together.
func LaunchCommand(t testing.TB, command *exec.Cmd) *Process {
	stderr, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	p := &Process{Log: &Log{}, command: command}
	lines, url := bufio.NewScanner(io.TeeReader(stderr, p.Log)), ""
	for url == "" && lines.Scan() {
		if strings.Contains(lines.Text(), "serving") {
			url = servingAt.FindString(lines.Text())
		}
	}
	var logging sync.WaitGroup
	logging.Go(func() { _, _ = io.Copy(p.Log, stderr) })
	p.wait = sync.OnceValue(func() error {
		logging.Wait()
		return command.Wait()
	})
	t.Cleanup(p.Kill)
	require.NotEmpty(t, url, "the server did not start: %s", p.Log)
	p.Client = NewClient(t, url)
	return p
}

// Addr returns the --addr that starts another server where this one was.
func (p *Process) Addr() string { return strings.TrimPrefix(p.URL, "http://") }

// Kill sends SIGKILL, and returns once the process is gone.
func (p *Process) Kill() { _ = p.Signal(os.Kill) }

// Signal sends a signal, and returns how the process ended.
func (p *Process) Signal(signal os.Signal) error {
	_ = p.command.Process.Signal(signal) // it may have ended already
	return p.wait()
}
