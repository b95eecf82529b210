package outside

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

const (
	// maxOutput is the most bytes that a program may write in a turn, as on Botzone.
	maxOutput = 1 << 20
	// drainFor bounds the wait for a pipe's end, which a process that left the group may hold off.
	drainFor = 2 * time.Second
	// never is a delay that does not end.
	never time.Duration = -1
)

// process is one run of a program, with whatever that starts.
type process struct {
	input, output, errors *os.File // our ends of its pipes
	kill                  func()

	chunks    chan []byte // its output; closed at the end
	lastWords tail
	heard     chan struct{} // closed at the end of its errors
	exited    chan struct{}
	exit      error // set before exited is closed
	stopped   chan struct{}
}

// reply is what came of a request.
type reply struct {
	output                    []byte
	keepsRunning, inputClosed bool
	fault                     *Fault
}

func start(command *exec.Cmd) (_ *process, err error) {
	var ours, theirs [3]*os.File
	defer func() {
		closeAll(theirs[:]...)
		if err != nil {
			closeAll(ours[:]...)
		}
	}()
	theirs[0], ours[0], err = os.Pipe()
	for i := 1; i < len(ours) && err == nil; i++ {
		ours[i], theirs[i], err = os.Pipe()
	}
	if err != nil {
		return nil, err
	}
	command.Stdin, command.Stdout, command.Stderr = theirs[0], theirs[1], theirs[2]
	killGroup, err := startGroup(command)
	if err != nil {
		return nil, err
	}
	p := &process{
		input: ours[0], output: ours[1], errors: ours[2], kill: sync.OnceFunc(killGroup),
		chunks: make(chan []byte), heard: make(chan struct{}), exited: make(chan struct{}), stopped: make(chan struct{}),
	}
	go p.readOutput()
	go func() {
		defer close(p.heard)
		_, _ = io.Copy(&p.lastWords, p.errors)
	}()
	go func() {
		defer close(p.exited)
		p.exit = command.Wait()
		p.kill()
	}()
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // it may be nil, or closed already
	}
}

func (p *process) readOutput() {
	defer close(p.chunks)
	for buffer := make([]byte, 4<<10); ; {
		n, err := p.output.Read(buffer)
		if err != nil {
			return
		}
		select {
		case p.chunks <- slices.Clone(buffer[:n]):
		case <-p.stopped:
			return
		}
	}
}

// exchange writes a line, and reads until the process asks to keep running or exits. Its
// input is closed after closeAfter, which the limit does not count.
func (p *process) exchange(ctx context.Context, line []byte, limit, closeAfter time.Duration) (got reply, _ error) {
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = p.input.Write(append(line, '\n')) // if it has gone, its exit tells more
	}()
	var closing, drained <-chan time.Time
	if closeAfter != never {
		closing = time.After(closeAfter)
	}
	deadline := time.NewTimer(limit + max(closeAfter, 0))
	defer deadline.Stop()

	for chunks, exited := p.chunks, p.exited; chunks != nil || exited != nil; {
		select {
		case chunk, open := <-chunks:
			if !open {
				chunks = nil
			} else if got.add(chunk) {
				return got, nil
			}
		case <-exited:
			exited, closing, drained = nil, nil, time.After(drainFor)
			deadline.Stop()
		case <-drained:
			chunks = nil
		case <-closing:
			got.inputClosed = true
			go func() {
				<-written
				closeAll(p.input)
			}()
		case <-deadline.C:
			got.fault = newFault(TimeOut, "no answer in %v; is the output flushed?", limit)
			if len(bytes.TrimSpace(got.output)) > 0 {
				got.fault.Detail = "it neither exited nor asked to keep running in " + limit.String()
			}
			return got, nil
		case <-ctx.Done():
			return got, context.Cause(ctx)
		}
	}
	if p.exit != nil {
		got.fault = newFault(Crash, "%v", p.exit)
	}
	return got, nil
}

// add takes more output, and reports whether that ends the turn.
func (r *reply) add(chunk []byte) bool {
	from := max(len(r.output)-len(keepRunning), 0)
	r.output = append(r.output, chunk...)
	if at := bytes.Index(r.output[from:], []byte(keepRunning)); at >= 0 {
		r.output, r.keepsRunning = r.output[:from+at], true
	}
	if len(r.output) > maxOutput {
		r.fault = newFault(TooMuchOutput, "it wrote over %d MiB in one turn", maxOutput>>20)
	}
	return r.keepsRunning || r.fault != nil
}

// stop returns once the process is gone, and its last words are in.
func (p *process) stop() {
	p.kill()
	close(p.stopped)
	<-p.exited
	select {
	case <-p.heard:
	case <-time.After(drainFor):
	}
	closeAll(p.input, p.output, p.errors)
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
	cut  bool
}

func (t *tail) Write(more []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, more...)
	if over := len(t.text) - shownBytes; over > 0 {
		t.text, t.cut = slices.Delete(t.text, 0, over), true
	}
	return len(more), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.cut {
		return "…" + printable(t.text)
	}
	return printable(t.text)
}
