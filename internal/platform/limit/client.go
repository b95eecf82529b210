package limit

import (
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

const (
	// burstSeconds of requests may come at once, as when a page loads.
	burstSeconds = 4
	// maxJobs keeps one client from filling a pool's backlog.
	maxJobs = 8
)

// Client is one client's allowance. Its refusals are rate_limited.
type Client struct {
	config Config
	clock  clockwork.Clock

	requests       *rate.Limiter
	games, players quota
	tournaments    quota
	cpu            *rate.Limiter // in microseconds
	streams, jobs  atomic.Int64
	uploading      gauge     // in bytes
	seen           time.Time // guarded by Limiter.mu
}

func newClient(config Config, clock clockwork.Clock) *Client {
	bucket := func(size int, refill time.Duration) *rate.Limiter {
		if size == 0 {
			return rate.NewLimiter(rate.Inf, 0)
		}
		return rate.NewLimiter(rate.Limit(float64(size)/refill.Seconds()), size)
	}
	return &Client{
		config: config, clock: clock,
		requests:    bucket(config.RequestsPerSecond*burstSeconds, burstSeconds*time.Second),
		games:       quota{bucket: bucket(config.GamesPerMinute, time.Minute), clock: clock},
		tournaments: quota{bucket: bucket(config.GamesPerMinute, time.Hour), clock: clock},
		players:     quota{bucket: bucket(config.PlayersPerHour, time.Hour), clock: clock},
		cpu:         bucket(int(config.CPUPerMinute.Microseconds()), time.Minute),
	}
}

// Request counts a request.
func (c *Client) Request() error {
	if c.requests.AllowN(c.clock.Now(), 1) {
		return nil
	}
	return tooMany(timeUntil(c.requests, 1, c.clock.Now()), "too_many_requests", "most", c.config.RequestsPerSecond)
}

// MakeGame calls create unless the client has made, or is making, too many games.
// Only its success is counted.
func (c *Client) MakeGame(create func() (any, error)) (any, error) {
	return c.games.make(create, func(wait time.Duration) error {
		return tooMany(wait, "too_many_games", "most", c.config.GamesPerMinute)
	})
}

// OweGames counts games that were made without asking, which may leave a debt.
func (c *Client) OweGames(games int) {
	for range games {
		c.games.bucket.ReserveN(c.clock.Now(), 1)
	}
}

// MakePlayer is [Client.MakeGame] for guests and accounts.
func (c *Client) MakePlayer(create func() (any, error)) (any, error) {
	return c.players.make(create, func(wait time.Duration) error {
		return tooMany(wait, "too_many_players", "most", c.config.PlayersPerHour)
	})
}

// MakeTournament is [Client.MakeGame] for what makes many games: a minute's quota lasts an hour.
func (c *Client) MakeTournament(create func() (any, error)) (any, error) {
	return c.tournaments.make(create, func(wait time.Duration) error {
		return tooMany(wait, "too_many_tournaments", "most", c.config.GamesPerMinute)
	})
}

// OpenStream counts a stream or a long poll until closeStream is called.
func (c *Client) OpenStream() (closeStream func(), err error) {
	closeStream = func() { c.streams.Add(-1) }
	if open := c.streams.Add(1); c.config.Streams > 0 && open > int64(c.config.Streams) {
		closeStream()
		return nil, tooMany(time.Second, "too_many_streams", "most", c.config.Streams)
	}
	return closeStream, nil
}

// Admit lets a job into a CPU pool, unless the client has overspent. Its cost is
// known only afterwards, so the last job admitted may leave a debt.
func (c *Client) Admit() (finish func(took time.Duration), err error) {
	if debt := timeUntil(c.cpu, 0, c.clock.Now()); debt > 0 {
		return nil, tooMany(debt, "too_much_computing", "most", c.config.CPUPerMinute)
	}
	if c.jobs.Add(1) > maxJobs && c.config.CPUPerMinute > 0 {
		c.jobs.Add(-1)
		return nil, tooMany(time.Second, "too_many_computations", "most", maxJobs)
	}
	return func(took time.Duration) {
		// A bucket gives at most its size at a time.
		for left := int(took.Microseconds()); left > 0 && c.cpu.Burst() > 0; left -= c.cpu.Burst() {
			c.cpu.ReserveN(c.clock.Now(), min(left, c.cpu.Burst()))
		}
		c.jobs.Add(-1)
	}, nil
}

// IsLow reports whether the client has used over half of its computing time.
func (c *Client) IsLow() bool { return timeUntil(c.cpu, float64(c.cpu.Burst())/2, c.clock.Now()) > 0 }

// isIdle reports whether forgetting the client would forgive it nothing.
func (c *Client) isIdle() bool {
	return c.streams.Load() == 0 && c.jobs.Load() == 0 && c.uploading.Load() == 0 && timeUntil(c.cpu, 0, c.clock.Now()) == 0 &&
		c.games.isUnspent() && c.players.isUnspent() && c.tournaments.isUnspent()
}

func tooMany(wait time.Duration, reason phrase.Reason, params ...any) error {
	return &problem.Error{Code: problem.RateLimited, Why: problem.New(problem.RateLimited, reason, params...), RetryAfter: wait}
}
