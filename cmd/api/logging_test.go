package main

import (
	"fmt"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
)

type writes chan string

func (w writes) Write(text []byte) (int, error) {
	w <- string(text)
	return len(text), nil
}

func TestLogLinesInQuickSuccessionShareAWrite(t *testing.T) {
	out, clock := make(writes, 8), clockwork.NewFakeClock()
	log := &batchedWriter{out: out, clock: clock}
	for _, line := range []string{"one", "two", "three"} {
		fmt.Fprintln(log, line)
	}
	assert.Equal(t, "one\n", <-out)
	assert.Empty(t, out)
	clock.Advance(logBatchFor)
	assert.Equal(t, "two\nthree\n", <-out)

	fmt.Fprintln(log, "after a pause")
	fmt.Fprintln(log, "last words")
	log.flush()
	assert.Equal(t, "after a pause\n", <-out)
	assert.Equal(t, "last words\n", <-out)
}
