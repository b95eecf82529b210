//go:build !linux

package database

import "syscall"

// tcpUserTimeout does nothing, since only Linux has the option.
func tcpUserTimeout(int) func(network, address string, socket syscall.RawConn) error { return nil }
