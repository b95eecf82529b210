package pool

import (
	"context"
	"time"
)

// Budget is the computing time that one client may use.
type Budget interface {
	// Admit refuses a job, or returns what to call with the time that it took.
	Admit() (finish func(took time.Duration), err error)
	// IsLow reports whether work that can be done more cheaply should be.
	IsLow() bool
}

type budgetKey struct{}

// WithBudget returns a context whose jobs are charged to budget.
func WithBudget(ctx context.Context, budget Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}

// BudgetOf returns nil for a client that has no limits.
func BudgetOf(ctx context.Context) Budget {
	budget, _ := ctx.Value(budgetKey{}).(Budget)
	return budget
}

// Admit is [Budget.Admit] for ctx's client.
func Admit(ctx context.Context) (finish func(took time.Duration), err error) {
	if budget := BudgetOf(ctx); budget != nil {
		return budget.Admit()
	}
	return func(time.Duration) {}, nil
}

// Charged runs at once a job that is too short to queue, at the cost of ctx's
// [Budget], whether or not the job succeeds.
func Charged[T any](ctx context.Context, job func() (T, error)) (result T, err error) {
	finish, err := Admit(ctx)
	if err != nil {
		return result, err
	}
	defer func(started time.Time) { finish(time.Since(started)) }(time.Now())
	return job()
}

// Timed returns job with a stopwatch, which stops on a panic too.
func Timed(took *time.Duration, job func() error) func() error {
	return func() error {
		defer func(started time.Time) { *took = time.Since(started) }(time.Now())
		return job()
	}
}
