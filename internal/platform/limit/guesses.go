package limit

import (
	"maps"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

// Guesses slows the guessing of passwords. Each key may be wrong a few times at once, and
// after that at a steady rate. It is safe for concurrent use.
type Guesses struct {
	atOnce int
	every  time.Duration
	clock  clockwork.Clock

	mu sync.Mutex
	// An entry costs a password's hash and soon goes again, which bounds their number.
	wrong  map[any]*rate.Limiter
	tidied time.Time
}

// NewGuesses returns a count in which nobody has been wrong.
func NewGuesses(atOnce int, every time.Duration, clock clockwork.Clock) *Guesses {
	return &Guesses{atOnce: atOnce, every: every, clock: clock, wrong: map[any]*rate.Limiter{}}
}

// Allow refuses a key that has been wrong too often.
func (g *Guesses) Allow(key any) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if bucket := g.wrong[key]; bucket != nil {
		if wait := timeUntil(bucket, 1, g.clock.Now()); wait > 0 {
			return tooMany(wait, "too_many_guesses")
		}
	}
	return nil
}

// Wrong counts a wrong guess. The key nil is never counted.
func (g *Guesses) Wrong(key any) {
	if key == nil {
		return
	}
	now := g.clock.Now()
	g.mu.Lock()
	defer g.mu.Unlock()
	if now.Sub(g.tidied) >= forgetAfter {
		g.tidied = now
		maps.DeleteFunc(g.wrong, func(_ any, bucket *rate.Limiter) bool { return bucket.TokensAt(now) >= float64(g.atOnce) })
	}
	if g.wrong[key] == nil {
		g.wrong[key] = rate.NewLimiter(rate.Every(g.every), g.atOnce)
	}
	g.wrong[key].ReserveN(now, 1)
}
