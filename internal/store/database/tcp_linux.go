package database

import (
	"cmp"
	"syscall"

	"golang.org/x/sys/unix"
)

// tcpUserTimeout bounds how long sent bytes may go unacknowledged. 0 leaves it to the system.
func tcpUserTimeout(milliseconds int) func(network, address string, socket syscall.RawConn) error {
	return func(network, _ string, socket syscall.RawConn) error {
		if network == "unix" || milliseconds == 0 {
			return nil
		}
		var refused error
		err := socket.Control(func(fd uintptr) {
			refused = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, milliseconds)
		})
		return cmp.Or(err, refused)
	}
}
