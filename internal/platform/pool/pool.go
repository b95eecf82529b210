// Package pool bounds how many cores heavy work may take, so that ordinary
// requests always find one.
package pool

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// Pool runs a fixed number of jobs at once, in the order of their arrival.
type Pool struct {
	slots         chan struct{}
	jobs, offered atomic.Int64
	maxOffered    int64
}

// New returns a pool that runs size jobs at once, and lets backlog more wait in
// [Pool.Offer].
func New(size, backlog int) *Pool {
	return &Pool{slots: make(chan struct{}, size), maxOffered: int64(size + backlog)}
}

// Run waits for its turn, however long the queue, and runs job on the caller's
// goroutine. It gives up only when ctx ends.
func (p *Pool) Run(ctx context.Context, job func() error) error {
	p.jobs.Add(1)
	defer p.jobs.Add(-1)
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-p.slots }()
	return job()
}

// Offer is [Pool.Run] for work that a client can ask for again: past the
// backlog it fails at once as unavailable. Its time is charged to ctx's [Budget].
func (p *Pool) Offer(ctx context.Context, job func() error) error {
	defer p.offered.Add(-1)
	if p.offered.Add(1) > p.maxOffered {
		return problem.New(problem.Unavailable, "server_busy")
	}
	return charged(ctx, job, p.Run)
}

// Charge runs at once a job that is too short to queue, at the cost of ctx's [Budget].
func Charge(ctx context.Context, job func() error) error {
	return charged(ctx, job, func(_ context.Context, job func() error) error { return job() })
}

// charged counts the job's own time, and not its wait in run.
func charged(ctx context.Context, job func() error, run func(context.Context, func() error) error) error {
	budget, ok := ctx.Value(budgetKey{}).(Budget)
	if !ok {
		return run(ctx, job)
	}
	finish, err := budget.Admit()
	if err != nil {
		return err
	}
	var took time.Duration
	defer func() { finish(took) }()
	return run(ctx, func() error {
		defer func(started time.Time) { took = time.Since(started) }(time.Now())
		return job()
	})
}

// Jobs returns how many jobs are running or waiting.
func (p *Pool) Jobs() int { return int(p.jobs.Load()) }

// Budget is the time that one client may spend in the pools.
type Budget interface {
	// Admit refuses a job, or returns what to call with the time that it took.
	Admit() (finish func(took time.Duration), err error)
}

type budgetKey struct{}

// WithBudget returns a context whose offered jobs are charged to budget.
func WithBudget(ctx context.Context, budget Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}
