package testdb

import (
	"net"
	"net/url"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Relay is a network between a server and PostgreSQL, which a test can break.
type Relay struct {
	// Address reaches the database through the relay.
	Address string
	Port    string
	// severed counts the calls of Sever and Mend, so it is odd while the network is down.
	severed atomic.Int64
}

// NewRelay relays to a database from [Postgres] until the test ends.
func NewRelay(t testing.TB, address string) *Relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	target, err := url.Parse(address)
	require.NoError(t, err)
	query := target.Query()
	socket := filepath.Join(query.Get("host"), ".s.PGSQL."+query.Get("port"))
	query.Set("host", "127.0.0.1")
	query.Set("port", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	target.RawQuery = query.Encode()

	r := &Relay{Address: target.String(), Port: query.Get("port")}
	var conns []net.Conn
	var accepting sync.WaitGroup
	accepting.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := net.Dial("unix", socket)
			if err != nil {
				near.Close()
				continue
			}
			conns = append(conns, near, far)
			born := r.severed.Load()
			go r.carry(near, far, born)
			go r.carry(far, near, born)
		}
	})
	t.Cleanup(func() {
		listener.Close()
		accepting.Wait()
		for _, conn := range conns {
			conn.Close()
		}
	})
	return r
}

// Sever loses every byte from now on, and tells neither end.
func (r *Relay) Sever() { r.severed.Add(1) }

// Mend lets new connections work. Those from before stay silent for ever.
func (r *Relay) Mend() { r.severed.Add(1) }

func (r *Relay) carry(from, to net.Conn, born int64) {
	buffer := make([]byte, 16<<10)
	for {
		n, err := from.Read(buffer)
		if born%2 == 0 && r.severed.Load() == born {
			if _, writeErr := to.Write(buffer[:n]); err != nil || writeErr != nil {
				to.Close()
			}
		}
		if err != nil {
			from.Close()
			return
		}
	}
}
