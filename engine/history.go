package engine

import "sync/atomic"

// history is a game's moves. Copies share one array, and the first to go on from a
// given move writes in place, so a clone costs the same however long the game is.
type history struct {
	moves []Move
	// taken holds how much of the array any copy has written. It keeps that beyond
	// its length of 0, where reflect.DeepEqual does not look, so equal games are equal.
	taken []atomic.Int64
}

func (h *history) add(move Move) {
	length := int64(len(h.moves))
	if len(h.moves) == cap(h.moves) || !h.taken[:1][0].CompareAndSwap(length, length+1) {
		h.moves, h.taken = append(make([]Move, 0, max(32, 2*length)), h.moves...), make([]atomic.Int64, 0, 1)
		h.taken[:1][0].Store(length + 1)
	}
	h.moves = append(h.moves, move)
}
