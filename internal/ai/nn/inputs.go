package nn

import "github.com/doudizhu/doudizhu/engine"

// inputWriter lists the inputs that are 1, in the order of docs/networks.md.
type inputWriter struct {
	vector *vector
	at     int // the next input
	copies int // of each rank in the pack
}

// writePlayerInputs sets v to what the seat to move knows at a step of its play.
func (s State) writePlayerInputs(v *vector, at step) inputWriter {
	rules, mover := s.cards.Rules, s.cards.Turn
	leads := s.cards.ToBeat.IsPass() && !at.begun
	if at.begun {
		s.history.record(rules, mover, at.play)
		s.cards.Hands[mover] -= at.play.Counts
	}
	v.length, v.sum, v.unit = 0, 0, 1
	w := inputWriter{vector: v, copies: 4 * rules.Decks()}

	w.holding(s.cards.Hands[mover])
	w.holding(s.unseen())
	for place := range rules.Seats() {
		seat := &s.history.seats[s.seatAt(place)]
		w.counts(seat.played, 4)
		w.filled(rules.MaxHandSize(), seat.cardsLeft)
		for _, turn := range seat.last {
			w.counts(turn.cards, 3)
			w.bit(turn.passed)
		}
		if place > 0 {
			w.filled(engine.NumRanks, int(seat.declined[0]))
			w.filled(engine.NumRanks, int(seat.declined[1]))
		}
	}
	w.counts(s.history.kitty, 2)
	w.oneHot(rules.Seats(), s.placeOf(mover, s.cards.Landlord))

	if leads {
		w.at += playInputs + rules.Seats()
	} else {
		w.play(s.history.top)
		w.oneHot(rules.Seats(), s.placeOf(s.history.topSeat, mover))
	}
	w.filled(6, s.history.bombs)
	w.filled(6, at.kickersOwed())
	return w
}

// writeJudgeInputs sets v to the player's inputs and the other seats' hands.
func (s *State) writeJudgeInputs(v *vector, at step) {
	w := s.writePlayerInputs(v, at)
	w.at = (w.at + 31) / 32 * 32
	for place := 1; place < s.cards.Rules.Seats(); place++ {
		w.holding(s.cards.Hands[s.seatAt(place)])
	}
}

// playInputs is the number of inputs that play writes.
const playInputs = rocketType + engine.NumRanks + longestChain + 5

func (w *inputWriter) play(play engine.Play) {
	rank, chain, bombSize := play.Rank, int(play.Chain), 0
	if play.IsRocket() {
		rank, chain = engine.SmallJoker, 2
	} else if play.Type == engine.Bomb {
		bombSize = int(play.Size) - 3
	}
	w.oneHot(rocketType, typeOf(play)-1)
	w.filled(engine.NumRanks, int(rank)+1)
	w.oneHot(longestChain, chain-1)
	w.filled(5, bombSize)
}

// holding writes a hand's counts, and where its shortest chains begin.
func (w *inputWriter) holding(cards engine.Counts) {
	w.counts(cards, w.copies)
	for i, length := range [...]int{5, 3, 2} {
		inARow := 0
		for rank := range engine.Two {
			if inARow++; cards.Of(rank) <= i {
				inARow = 0
			}
			if int(rank)+1 >= length {
				w.bit(inARow >= length)
			}
		}
	}
}

func (w *inputWriter) counts(cards engine.Counts, levels int) {
	end := w.at + engine.NumRanks*levels
	for ; cards != 0; cards >>= 4 {
		w.filled(levels, cards.Of(engine.Three))
	}
	w.at = end
}

func (w *inputWriter) filled(inputs, ones int) {
	for i := range min(ones, inputs) {
		w.vector.addOne(w.at + i)
	}
	w.at += inputs
}

func (w *inputWriter) oneHot(inputs, which int) {
	w.vector.addOne(w.at + which)
	w.at += inputs
}

func (w *inputWriter) bit(set bool) {
	if set {
		w.vector.addOne(w.at)
	}
	w.at++
}
