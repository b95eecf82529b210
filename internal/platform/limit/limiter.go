// Package limit keeps one client from taking the server for itself. A client is
// an IPv4 address or an IPv6 /64. Each server counts for itself.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

const (
	// maxClients bounds the memory. Past it, newcomers share one allowance.
	maxClients = 100_000
	// forgetAfter is how long a client is remembered once it owes nothing.
	forgetAfter = 2 * time.Minute
)

// Config is each client's allowance. A zero field sets no limit.
type Config struct {
	RequestsPerSecond int
	GamesPerMinute    int
	PlayersPerHour    int
	// Streams is how many event streams and long polls may be open at once.
	Streams int
	// CPUPerMinute is the time in the CPU pools.
	CPUPerMinute time.Duration
	// Loopback makes the limits apply to this machine too.
	Loopback bool
}

// Limiter is every client's allowance. It is safe for concurrent use.
type Limiter struct {
	config Config
	clock  clockwork.Clock
	// uploading is the bytes of all clients' unfinished bodies.
	uploading gauge

	mu      sync.Mutex
	clients map[netip.Prefix]*Client
	tidied  time.Time
}

// New returns a limiter that has seen nobody.
func New(config Config, clock clockwork.Clock) *Limiter {
	return &Limiter{config: config, clock: clock, clients: map[netip.Prefix]*Client{}, tidied: clock.Now()}
}

// Client returns the allowance of an address, or nil if no limit applies to it.
func (l *Limiter) Client(addr netip.Addr) *Client {
	if addr = addr.Unmap(); addr.IsLoopback() && !l.config.Loopback {
		return nil
	}
	network, now := Network(addr), l.clock.Now()

	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.tidied) >= forgetAfter {
		l.forgetIdle(now)
	}
	if l.clients[network] == nil && len(l.clients) >= maxClients {
		network = netip.Prefix{}
	}
	client := l.clients[network]
	if client == nil {
		client = newClient(l.config, l.clock)
		l.clients[network] = client
	}
	client.seen = now
	return client
}

// Network returns the addresses that count as one client with this one.
func Network(addr netip.Addr) netip.Prefix {
	network, _ := addr.Prefix(min(addr.BitLen(), 64)) // fails only for a length out of range
	return network
}

func (l *Limiter) forgetIdle(now time.Time) {
	l.tidied = now
	for network, client := range l.clients {
		if now.Sub(client.seen) >= forgetAfter && client.isIdle() {
			delete(l.clients, network)
		}
	}
}
