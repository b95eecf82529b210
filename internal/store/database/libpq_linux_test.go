package database

import (
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestTCPOptionsReachTheSocket(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	optionsOf := func(query string) (values []int) {
		address, err := Parse("postgres://db.invalid/games?" + query)
		require.NoError(t, err)
		conn, err := address.postgres.DialFunc(t.Context(), "tcp", listener.Addr().String())
		require.NoError(t, err)
		defer conn.Close()
		socket, err := conn.(*net.TCPConn).File()
		require.NoError(t, err)
		defer socket.Close()
		for _, option := range [][2]int{
			{unix.SOL_SOCKET, unix.SO_KEEPALIVE}, {unix.IPPROTO_TCP, unix.TCP_KEEPIDLE}, {unix.IPPROTO_TCP, unix.TCP_KEEPINTVL},
			{unix.IPPROTO_TCP, unix.TCP_KEEPCNT}, {unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT},
		} {
			value, err := unix.GetsockoptInt(int(socket.Fd()), option[0], option[1])
			require.NoError(t, err)
			values = append(values, value)
		}
		return values
	}
	assert.Equal(t, []int{1, 15, 15, 9, 0}, optionsOf(""))
	assert.Equal(t, []int{1, 30, 10, 3, 9000}, optionsOf("keepalives_idle=30&keepalives_interval=10&keepalives_count=3&tcp_user_timeout=9000"))
	assert.Zero(t, optionsOf("keepalives=0")[0])
}
