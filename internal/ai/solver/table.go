package solver

import "math/bits"

// The table's sizes, in buckets of 64 bytes. It starts small and doubles as it
// fills, so that a short search pays for a short table.
const (
	firstBuckets = 1 << 7
	maxBuckets   = 1 << 19
)

// An entry is a key whose lowest byte is replaced by the result, in bit 0, and
// by the logarithm of the work that it took. An empty entry has no work.
type bucket [4]key

const (
	resultBit = 1
	noteBits  = 0xff
)

// table remembers who wins from the positions that have been searched.
type table struct {
	buckets []bucket
	stored  int
}

func (t *table) reset() {
	if t.buckets == nil {
		t.buckets = make([]bucket, firstBuckets)
	}
	t.buckets, t.stored = t.buckets[:firstBuckets], 0
	clear(t.buckets)
}

func (t *table) bucketOf(k key) *bucket { return &t.buckets[k.a&uint64(len(t.buckets)-1)] }

func (t *table) find(k key) (wins, found bool) {
	entries := t.bucketOf(k)
	for i := range entries {
		if entry := &entries[i]; entry.a == k.a && entry.b^k.b <= noteBits {
			return entry.b&resultBit != 0, true
		}
	}
	return false, false
}

// store replaces the entry of its bucket that took the least work.
func (t *table) store(k key, wins bool, work int) {
	if t.stored++; t.stored > 2*len(t.buckets) && len(t.buckets) < maxBuckets {
		t.grow()
	}
	k.b = k.b&^noteBits | uint64(1+bits.Len(uint(work)))<<1
	if wins {
		k.b |= resultBit
	}
	entries := t.bucketOf(k)
	cheapest := &entries[0]
	for i := 1; i < len(entries); i++ {
		if entries[i].b&noteBits < cheapest.b&noteBits {
			cheapest = &entries[i]
		}
	}
	*cheapest = k
}

// grow splits each bucket in two, by the next bit of its keys.
func (t *table) grow() {
	half := len(t.buckets)
	if cap(t.buckets) == half {
		t.buckets = append(make([]bucket, 0, min(8*half, maxBuckets)), t.buckets...)
	}
	t.buckets = t.buckets[:2*half]
	for i := range half {
		low, high := &t.buckets[i], &t.buckets[half+i]
		*high = bucket{}
		for slot, entry := range low {
			if entry.a&uint64(half) != 0 {
				low[slot], high[slot] = key{}, entry
			}
		}
	}
}
