// Package pool bounds how many cores heavy work may take, so that ordinary
// requests always find one, and shares those cores between clients.
package pool

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// Pool runs a fixed number of jobs at once. Clients take turns: when a job ends,
// its client's other jobs go to the back of the queue.
type Pool struct {
	size, backlog int
	offered       atomic.Int64

	mu      sync.Mutex
	running int
	waiting []*waiter
}

// Ticket says whose a job is, and whether it is pressing.
type Ticket struct {
	// Client is any comparable value that is the same for all of one client's jobs.
	Client any
	// Unattended jobs, which no person waits for, run only when no other is waiting.
	Unattended bool
}

type waiter struct {
	Ticket
	turn chan struct{}
}

// New returns a pool that runs size jobs at once, and lets backlog more wait in
// [Pool.Queue].
func New(size, backlog int) *Pool { return &Pool{size: size, backlog: backlog} }

// Run waits for its turn, however long the queue, and runs job on the caller's
// goroutine. It gives up only when ctx ends.
func (p *Pool) Run(ctx context.Context, ticket Ticket, job func() error) error {
	w := &waiter{Ticket: ticket, turn: make(chan struct{})}
	p.enter(w)
	defer p.leave(w)
	select {
	case <-w.turn:
		return job()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Pool) enter(w *waiter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, w)
	p.startNext()
}

func (p *Pool) leave(w *waiter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case <-w.turn:
		p.running--
		p.sendToBack(w.Client)
		p.startNext()
	default:
		p.waiting = slices.DeleteFunc(p.waiting, func(other *waiter) bool { return other == w })
	}
}

func (p *Pool) sendToBack(client any) {
	var own []*waiter
	others := p.waiting[:0]
	for _, w := range p.waiting {
		if w.Client == client {
			own = append(own, w)
		} else {
			others = append(others, w)
		}
	}
	copy(p.waiting[len(others):], own)
}

func (p *Pool) startNext() {
	if p.running == p.size || len(p.waiting) == 0 {
		return
	}
	next := max(0, slices.IndexFunc(p.waiting, func(w *waiter) bool { return !w.Unattended }))
	close(p.waiting[next].turn)
	p.waiting = slices.Delete(p.waiting, next, next+1)
	p.running++
}

// Queue is [Pool.Run] for work that ctx's client can ask for again: past the
// backlog it fails at once as unavailable. It charges nobody.
func (p *Pool) Queue(ctx context.Context, job func() error) error {
	defer p.offered.Add(-1)
	if p.offered.Add(1) > int64(p.size+p.backlog) {
		return problem.New(problem.Unavailable, "server_busy")
	}
	return p.Run(ctx, Ticket{Client: BudgetOf(ctx)}, job)
}

// Offer is [Pool.Queue] at the cost of ctx's [Budget], which pays for the job's own
// time and not for its wait.
func (p *Pool) Offer(ctx context.Context, job func() error) error {
	finish, err := Admit(ctx)
	if err != nil {
		return err
	}
	var took time.Duration
	defer func() { finish(took) }()
	return p.Queue(ctx, Timed(&took, job))
}

// IsPressed reports whether a job of ctx's client should take a cheaper way if it has
// one: somebody is waiting for the pool, or the client's budget is low.
func (p *Pool) IsPressed(ctx context.Context) bool {
	if budget := BudgetOf(ctx); budget != nil && budget.IsLow() {
		return true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.waiting, func(w *waiter) bool { return !w.Unattended })
}

// Jobs returns how many jobs are running or waiting.
func (p *Pool) Jobs() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.running + len(p.waiting)
}
