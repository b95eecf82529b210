package problem

import (
	"fmt"
	"runtime"
	"strings"
)

// Recovered turns a panic in work into an [Internal] error, so that one game cannot
// end the server.
func Recovered(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = From(panicked(cause))
		}
	}()
	return work()
}

// panicked returns the error for what recover gave, with the calling functions.
// Unlike debug.Stack it prints no arguments, since a hand of cards fits in one.
func panicked(cause any) error {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	var text strings.Builder
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintf(&text, "%s:%d\n", frame.Function, frame.Line)
	}
	return fmt.Errorf("panic: %v\n%s", cause, text.String())
}
