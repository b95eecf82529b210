// Package pool bounds how many cores heavy work may take, so that ordinary
// requests always find one.
package pool

import (
	"context"
	"sync/atomic"

	"github.com/doudizhu/doudizhu/internal/problem"
)

// Pool runs a fixed number of jobs at once, in the order of their arrival.
type Pool struct {
	slots      chan struct{}
	offered    atomic.Int64
	maxOffered int64
}

// New returns a pool that runs size jobs at once, and lets backlog more wait in
// [Pool.Offer].
func New(size, backlog int) *Pool {
	return &Pool{slots: make(chan struct{}, size), maxOffered: int64(size + backlog)}
}

// Run waits for its turn, however long the queue, and runs job on the caller's
// goroutine. It gives up only when ctx ends.
func (p *Pool) Run(ctx context.Context, job func() error) error {
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-p.slots }()
	return job()
}

// Offer is [Pool.Run] for work that a client can ask for again: past the
// backlog it fails at once as unavailable.
func (p *Pool) Offer(ctx context.Context, job func() error) error {
	defer p.offered.Add(-1)
	if p.offered.Add(1) > p.maxOffered {
		return problem.New(problem.Unavailable, "the server has too much to compute; try again shortly")
	}
	return p.Run(ctx, job)
}
