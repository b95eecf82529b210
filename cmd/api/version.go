package main

import "runtime/debug"

// release is set by the release script, with -ldflags "-X main.release=v1.2.3".
var release string

// version is the release, or else what the Go tool knew of the source.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}
