package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	startWithin = time.Minute
	stopWithin  = 20 * time.Second
)

func buildServer(ctx context.Context, folder string) (string, error) {
	const source = "github.com/doudizhu/doudizhu/cmd/api"
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", folder, source).CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build the server here; give its binary with --server: %w\n%s", err, output)
	}
	return filepath.Join(folder, "api"), nil
}

// process is a server on loopback, whose log goes to a file.
type process struct {
	addr    string
	command *exec.Cmd
	log     string
	exited  chan struct{}
}

// startServer starts the product on its defaults, but for flags.
func (r *run) startServer(ctx context.Context, db string, flags ...string) (*process, error) {
	// A URL's password would show in the list of processes if it were a flag.
	return r.start(ctx, append([]string{r.Server, "--addr", "127.0.0.1:0"}, flags...), "DOUDIZHU_DB="+db)
}

func (r *run) start(ctx context.Context, words []string, variables ...string) (*process, error) {
	log, err := os.CreateTemp(r.folder, "*.log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{command: exec.Command(words[0], words[1:]...), log: log.Name(), exited: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "DOUDIZHU_") })
	p.command.Stderr, p.command.Env = log, append(inherited, variables...)
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.command.Wait() // a server that fails shows in its answers
		close(p.exited)
	}()
	if err := p.awaitAddress(ctx); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

var servingAt = regexp.MustCompile(`serving url=http://(127\.0\.0\.1:\d+)\s`)

func (p *process) awaitAddress(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startWithin)
	defer cancel()
	for exited := false; ; {
		text, err := os.ReadFile(p.log)
		if found := servingAt.FindSubmatch(text); found != nil {
			p.addr = string(found[1])
			return nil
		}
		if exited || err != nil || ctx.Err() != nil {
			return errors.Join(fmt.Errorf("%s did not start: %.500s", p.command.Path, text), err)
		}
		select {
		case <-p.exited:
			exited = true
		case <-time.After(time.Millisecond):
		}
	}
}

// stop ends the process, gently if it can, and returns all the CPU time that it used.
func (p *process) stop() time.Duration {
	grace := stopWithin
	if runtime.GOOS == "windows" || p.command.Process.Signal(os.Interrupt) != nil {
		grace = 0
	}
	select {
	case <-p.exited:
	case <-time.After(grace):
		_ = p.command.Process.Kill() // it may have ended just now
		<-p.exited
	}
	return p.command.ProcessState.UserTime() + p.command.ProcessState.SystemTime()
}
