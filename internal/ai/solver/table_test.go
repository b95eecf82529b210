package solver

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
)

func TestTableIsBoundedAndKeepsCostlyResults(t *testing.T) {
	numbered := func(n int) (k key) {
		k.add(uint64(n))
		return k
	}
	const stores, costlyEvery = 5 * maxBuckets, 1000
	var known table
	known.reset()
	for n := range stores {
		work := 1
		if n%costlyEvery == 0 {
			work = 1_000_000
		}
		known.store(numbered(n), n%3 == 0, work)
	}
	assert.Equal(t, maxBuckets, cap(known.buckets))
	for n := 0; n < stores; n += costlyEvery {
		wins, found := known.find(numbered(n))
		assert.True(t, found && wins == (n%3 == 0), n)
	}
	known.reset()
	_, found := known.find(numbered(0))
	assert.False(t, found)
}

func TestKeyMergesOnlyWhatPlaysAlike(t *testing.T) {
	consecutive, err := engine.TwoDeck().With(engine.Options{Kickers: engine.KickersConsecutive})
	assert.NoError(t, err)
	keyOf := func(rules engine.Rules, hands [2]string) key {
		puzzle := puzzleOf(rules, hands[:]...)
		s, start := newSearch(t.Context(), &puzzle, 0), puzzle.start()
		defer s.release()
		return s.keyOf(&start)
	}
	for _, test := range []struct {
		name  string
		rules engine.Rules
		a, b  [2]string
		alike bool
	}{
		{"gaps between ranks", engine.OneDeck(), [2]string{"355", "4"}, [2]string{"722", "J"}, true},
		{"order among one seat's neighbours", engine.OneDeck(), [2]string{"355", "9"}, [2]string{"335", "9"}, true},
		{"order across an opponent's rank", engine.OneDeck(), [2]string{"355", "4"}, [2]string{"335", "4"}, false},
		{"a straight", engine.OneDeck(), [2]string{"34567", "9"}, [2]string{"34568", "9"}, false},
		{"a pair chain", engine.OneDeck(), [2]string{"QQKKAA", "9"}, [2]string{"KKAA22", "9"}, false},
		{"a triple chain", engine.OneDeck(), [2]string{"333444", "9"}, [2]string{"333555", "9"}, false},
		{"the rocket", engine.OneDeck(), [2]string{"BR", "9"}, [2]string{"2R", "9"}, false},
		{"an airplane's pairs", engine.TwoDeck(), [2]string{"3334447788", "A"}, [2]string{"3334447799", "A"}, true},
		{"pairs that must be in a row", consecutive, [2]string{"3334447788", "A"}, [2]string{"3334447799", "A"}, false},
	} {
		assert.Equal(t, test.alike, keyOf(test.rules, test.a) == keyOf(test.rules, test.b), test.name)
	}
}
