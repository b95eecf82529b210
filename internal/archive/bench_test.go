package archive_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
)

// heapWatcher discards an export, and notes the most memory that was in use after any megabyte of it.
type heapWatcher struct{ written, peak uint64 }

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func (w *heapWatcher) Write(lines []byte) (int, error) {
	if after := w.written + uint64(len(lines)); w.written == 0 || after>>20 > w.written>>20 {
		w.peak = max(w.peak, liveHeap())
	}
	runtime.KeepAlive(lines)
	w.written += uint64(len(lines))
	return len(lines), nil
}

// BenchmarkExportMemory shows that ten times the games take no more memory.
func BenchmarkExportMemory(b *testing.B) {
	server := apitest.Start(b)
	games := &archive.Archive{Store: server.Store, Clock: server.Clock}
	for _, count := range []int{200, 2000} {
		filter := store.Filter{Collection: fmt.Sprint("a collection of ", count)}
		var pack strings.Builder
		for seed := range count {
			pack.WriteString(enginetest.BotzoneLog(enginetest.BotzoneGame(b, "botzone", uint64(seed), 1000)))
		}
		failOn := func(err error) { b.Error(err) }
		require.NoError(b, (&archive.Importer{Archive: games, Collection: filter.Collection}).Read(b.Context(), strings.NewReader(pack.String()), failOn))
		pack.Reset()

		for _, format := range []archive.Format{archive.Games, archive.Decisions} {
			measure := func(way string, export func(*heapWatcher) error) {
				b.Run(fmt.Sprint(way, "/", format, "/", count), func(b *testing.B) {
					var out heapWatcher
					for b.Loop() {
						out.written = 0
						require.NoError(b, export(&out))
					}
					b.ReportMetric(float64(out.peak)/1e6, "live-MB")
					b.ReportMetric(float64(out.written)/1e6, "written-MB")
				})
			}
			measure("command", func(out *heapWatcher) error {
				_, _, err := games.Export(b.Context(), out, &filter, format, archive.Progress{Add: func(int) {}, Report: failOn})
				return err
			})
			measure("download", func(out *heapWatcher) error {
				return games.Download(b.Context(), store.Caller{}, filter, format, pool.New(1, 1), func(lines []byte) error {
					_, err := out.Write(lines)
					return err
				})
			})
		}
	}
}
