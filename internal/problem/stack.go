package problem

import (
	"fmt"
	"runtime"
	"strings"
)

// Stack lists the calling functions, for the log of a panic. Unlike
// debug.Stack it prints no arguments, since a hand of cards fits in one.
func Stack() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	var text strings.Builder
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintf(&text, "%s:%d\n", frame.Function, frame.Line)
	}
	return text.String()
}
