package main

import (
	"io"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// logBatchFor is the longest that a line of the log is held back.
const logBatchFor = 10 * time.Millisecond

// batchedWriter saves a busy server a system call for each request. A line that
// follows a quiet spell is written at once, and those behind it together.
type batchedWriter struct {
	out   io.Writer
	clock clockwork.Clock

	mu       sync.Mutex
	batching bool
	held     []byte
}

func (w *batchedWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.batching {
		w.held = append(w.held, line...)
		return len(line), nil
	}
	w.batching = true
	w.clock.AfterFunc(logBatchFor, w.flush)
	return w.out.Write(line)
}

func (w *batchedWriter) flush() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.held) > 0 {
		_, _ = w.out.Write(w.held) // there is nowhere to report that the log failed
	}
	w.held, w.batching = w.held[:0], false
}
