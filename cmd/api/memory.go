package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/doudizhu/doudizhu/internal/table"
)

const (
	// Garbage may grow to this many bytes, or to this percentage of what is in use if
	// that is more. Go's own 100% collects too often when empty and too late when full.
	garbageBytes   = 32 << 20
	garbagePercent = 25
	// smallCrowd is too few games and goroutines for their memory to be worth returning.
	smallCrowd = 500
)

// tendMemory paces the collector, unless GOGC does. It also returns memory to the
// system once a crowd has left, which an idle process would take many minutes to do.
func tendMemory(ctx context.Context, tables *table.Service) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var crowd crowdWatch
	for paced := os.Getenv("GOGC") != ""; ; {
		if !paced {
			debug.SetGCPercent(gcPercent(bytesInUse()))
		}
		if crowd.hasLeft(tables.Load().GamesInMemory + runtime.NumGoroutine()) {
			runtime.GC() // what a sync.Pool holds outlives one collection
			debug.FreeOSMemory()
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func bytesInUse() uint64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}

func gcPercent(inUse uint64) int {
	const leastInUse = 8 << 20 // before the first collection, nothing is known
	return max(garbagePercent, int(100*garbageBytes/max(inUse, leastInUse)))
}

type crowdWatch struct{ peak int }

// hasLeft reports each time that a crowd has shrunk to half its peak.
func (w *crowdWatch) hasLeft(size int) bool {
	w.peak = max(w.peak, size)
	if w.peak < smallCrowd || size > w.peak/2 {
		return false
	}
	w.peak = size
	return true
}
