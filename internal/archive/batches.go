package archive

import (
	"iter"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Progress follows a job over many games.
type Progress struct {
	// Add is told of work done, and Report of a game that the job goes on without.
	Add    func(int)
	Report func(error)
}

// batchSize games share a transaction: enough to spread its flush to disk, and
// few enough that a server on the same database is kept waiting only briefly.
const batchSize = 64

// batches cuts a sequence into slices. An error comes last, after all that went before it.
func batches[T any](items iter.Seq2[T, error], size int) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		var batch []T
		var failure error
		for item, err := range items {
			if failure = err; err != nil {
				break
			}
			if batch = append(batch, item); len(batch) == size {
				if !yield(batch, nil) {
					return
				}
				batch = nil
			}
		}
		if (len(batch) == 0 || yield(batch, nil)) && failure != nil {
			yield(nil, failure)
		}
	}
}

// onEveryCore converts each item, and keeps their order.
func onEveryCore[In, Out any](items []In, convert func(In) (Out, error)) ([]Out, []error) {
	results, errs := make([]Out, len(items)), make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() error {
			results[i], errs[i] = convert(item)
			return nil
		})
	}
	_ = group.Wait() // each error stays with its item
	return results, errs
}
