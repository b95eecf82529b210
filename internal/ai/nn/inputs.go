package nn

import "github.com/doudizhu/doudizhu/engine"

// inputWriter lists the inputs that are 1, in the order of docs/networks.md.
type inputWriter struct {
	vector *vector
	at     int // the next input
	copies int // of each rank in the pack
	slots  slots
}

// writePlayerInputs sets v to what the seat to move knows at a step of its play.
func (s State) writePlayerInputs(v *vector, at step) inputWriter {
	rules, mover := s.cards.Rules, s.cards.Turn
	leads := s.cards.ToBeat.IsPass() && !at.begun
	slots := slotsOf(rules)
	if at.begun {
		at.play.Counts = slots.spent(s.cards.Hands[mover], at.play.Counts)
		s.history.record(rules, mover, at.play)
		s.cards.Hands[mover] -= at.play.Counts
	}
	v.length, v.sum, v.unit = 0, 0, 1
	w := inputWriter{vector: v, copies: 4 * rules.Decks(), slots: slots}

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

	var grade engine.BombGrade
	if leads {
		w.at += playInputs + rules.Seats()
	} else {
		grade = s.history.top.Grade()
		w.play(s.history.top)
		w.oneHot(rules.Seats(), s.placeOf(s.history.topSeat, mover))
	}
	w.filled(6, s.history.bombs)
	w.filled(6, at.kickersOwed())
	if s.cards.BombLimit != [engine.MaxSeats]uint8{} && modelFor(rules).player().readsBombLimits {
		w.bombLimits(&s)
	}
	if slots.wild {
		w.oneHot(int(engine.Two)+1, int(slots.wildRank))
		w.bit(grade == engine.GradeHard || grade == engine.GradePure)
		w.bit(grade == engine.GradePure)
	}
	return w
}

// bombLimits writes how near each seat is to its last bomb. These inputs lie in
// what is otherwise padding, so leaving them out moves no others.
func (w *inputWriter) bombLimits(s *State) {
	for place := range s.cards.Rules.Seats() {
		seat, left := s.seatAt(place), 3
		if limit := s.cards.BombLimit[seat]; limit > 0 {
			left = int(limit - s.cards.BombsPlayed[seat])
		}
		w.filled(3, 3-left)
	}
}

// writeJudgeInputs sets v to the player's inputs and the other seats' hands.
func (s *State) writeJudgeInputs(v *vector, at step) {
	w := s.writePlayerInputs(v, at)
	w.pad()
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
	cards = w.slots.sorted(cards)
	w.chains(cards, 0)
	if w.slots.wild {
		w.chains(cards, cards.Of(wildSlot))
	}
}

// chains writes where 5 singles, 3 pairs and 2 triples begin that lack no more than wilds cards.
func (w *inputWriter) chains(cards engine.Counts, wilds int) {
	for i, length := range [...]engine.Rank{5, 3, 2} {
		lacking := 0
		for rank := range engine.Two {
			if lacking += max(0, i+1-cards.Of(rank)); rank+1 >= length {
				w.bit(lacking <= wilds)
				lacking -= max(0, i+1-cards.Of(rank+1-length))
			}
		}
	}
}

func (w *inputWriter) counts(cards engine.Counts, levels int) {
	end := w.at + w.slots.count()*levels
	for cards = w.slots.sorted(cards); cards != 0; cards >>= 4 {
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

func (w *inputWriter) pad() { w.at = (w.at + 31) / 32 * 32 }
