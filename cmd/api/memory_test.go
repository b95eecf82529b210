package main

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGarbageIsBoundedInBytesAndThenInShare(t *testing.T) {
	assert.Equal(t, 400, gcPercent(0))
	assert.Equal(t, 200, gcPercent(16<<20))
	assert.Equal(t, 25, gcPercent(1<<30))

	held := make([]byte, 16<<20)
	runtime.GC()
	assert.Greater(t, bytesInUse(), uint64(len(held)))
	runtime.KeepAlive(held)
}

func TestMemoryIsReturnedEachTimeACrowdHalves(t *testing.T) {
	var crowd crowdWatch
	var returnedAt []int
	for _, size := range []int{300, 10, 20_000, 15_000, 10_000, 9_000, 12, 12, 5} {
		if crowd.hasLeft(size) {
			returnedAt = append(returnedAt, size)
		}
	}
	assert.Equal(t, []int{10_000, 12}, returnedAt)
}
