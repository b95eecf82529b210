package limit

import (
	"sync/atomic"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

const (
	// smallBody is what any body counts as at least, for its connection's buffers.
	smallBody = 16 << 10
	// clientUploads, largeUploads and allUploads bound the bytes of bodies that are
	// on their way. Large ones stop first, so that they cannot keep moves out.
	clientUploads = 4 << 20
	largeUploads  = 64 << 20
	allUploads    = 128 << 20
)

// gauge is an amount in use.
type gauge struct{ atomic.Int64 }

func (g *gauge) take(amount, most int64) bool {
	if g.Add(amount) > most {
		g.Add(-amount)
		return false
	}
	return true
}

// Upload counts a body of size bytes until done is called. client is nil if it
// has no limits of its own.
func (l *Limiter) Upload(client *Client, size int64) (done func(), err error) {
	size, most := max(size, smallBody), int64(allUploads)
	if size > smallBody {
		most = largeUploads
	}
	own := new(gauge)
	if client != nil && l.config.RequestsPerSecond > 0 {
		own = &client.uploading
	}
	if !own.take(size, clientUploads) {
		return nil, tooMany(time.Second, "too_many_uploads", "most", clientUploads)
	}
	if !l.uploading.take(size, most) {
		own.Add(-size)
		return nil, problem.New(problem.Unavailable, "uploads_full")
	}
	return func() {
		own.Add(-size)
		l.uploading.Add(-size)
	}, nil
}
