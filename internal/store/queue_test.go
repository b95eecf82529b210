package store

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The clock in these tests is synctest's, which moves only when everybody waits.

func arrive(t *testing.T, q *queue, writes int) {
	for range writes {
		assert.NoError(t, q.add(t.Context(), &write{}))
	}
}

func expectBatch(t *testing.T, q *queue, size int, after time.Duration) {
	t.Helper()
	began := time.Now()
	require.Len(t, q.nextBatch(), size)
	require.Equal(t, after, time.Since(began))
}

// afterCrowd returns a queue that has just handed over a batch of this many.
func afterCrowd(t *testing.T, crowd int) *queue {
	q := newQueue()
	arrive(t, q, crowd)
	expectBatch(t, q, crowd, 0)
	return q
}

func TestALoneWriterNeverWaitsForCompany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue()
		for range 100 {
			arrive(t, q, 1)
			expectBatch(t, q, 1, 0)
		}
	})
}

func TestABatchWaitsForHalfOfACrowd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := afterCrowd(t, 64)
		go func() {
			for range 64 {
				time.Sleep(time.Microsecond)
				arrive(t, q, 1)
			}
		}()
		expectBatch(t, q, 32, 32*time.Microsecond)
		time.Sleep(time.Millisecond)
		expectBatch(t, q, 32, 0)
	})
}

func TestACrowdThatHasLeftIsSoonForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := afterCrowd(t, maxBatch)
		for _, wait := range []time.Duration{gatherFor, gatherFor, gatherFor, gatherFor, gatherFor, gatherFor, 0, 0} {
			arrive(t, q, 1)
			expectBatch(t, q, 1, wait)
		}
	})
}

func TestAFullQueueHoldsBackWritesUntilTheyGiveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue()
		arrive(t, q, cap(q.waiting))
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		assert.ErrorIs(t, q.add(impatient, &write{}), context.DeadlineExceeded)
		for range cap(q.waiting) / maxBatch {
			expectBatch(t, q, maxBatch, 0)
		}
		assert.Empty(t, q.waiting)
	})
}

func TestClosingHandsOverTheWritesThatWaitForCompany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := afterCrowd(t, 64)
		arrive(t, q, 3)
		time.AfterFunc(time.Microsecond, q.close)
		expectBatch(t, q, 3, time.Microsecond)
		assert.Nil(t, q.nextBatch())
		assert.ErrorContains(t, q.add(t.Context(), &write{}), "closed")
	})
}
