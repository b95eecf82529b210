package bot

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// rivals is the most that the other seats could play, for all the viewer knows.
// Each is credited with any unseen cards that fit in its hand, again and again.
type rivals struct {
	rules  engine.Rules
	seats  []rival
	shapes []rivalShape
	listed []engine.Play
}

type rival struct {
	seat, cards int
	isOpponent  bool
	// It holds all of surely, and nothing outside possibly. surely leaves out wild
	// cards, which could be part of any play.
	surely, possibly engine.Counts
	strongestBomb    engine.Play
	longestBomb      uint8
}

// rivalShape is each seat's highest play of one type, chain and size.
type rivalShape struct {
	lowest  engine.Play
	highest [engine.MaxSeats]engine.Play
}

// rivalAnswers is the worst that one round of the table can do to a play.
type rivalAnswers struct {
	alike, bomb engine.Play // the strongest of each; zero if there is none
	fewestCards [engine.MaxSeats]int8
	byOpponent  bool
	mayGoOut    bool // whether an opponent's answer could be its last cards
}

func newRivals(view *engine.View) rivals {
	r := rivals{rules: view.Rules, seats: make([]rival, 0, len(view.Seats)), listed: make([]engine.Play, 0, 64)}
	unseen, placed := r.rules.Count(view.Unseen()), landlordsKnownCards(view)
	// Only bombs beat the highest single.
	bigJoker := engine.Play{Type: engine.Singles, Rank: engine.BigJoker, Chain: 1, Size: 1}

	for seat, known := range view.Seats {
		if seat == view.Seat {
			continue
		}
		other := rival{seat: seat, cards: known.CardsLeft, isOpponent: view.Seat == view.Landlord, possibly: unseen - placed}
		if seat == view.Landlord {
			other.isOpponent, other.surely, other.possibly = true, naturalsIn(r.rules, placed), placed
			if !known.Shown {
				other.possibly = unseen
			}
		}
		for _, bomb := range r.answersIn(other.possibly, bigJoker) {
			if (known.BombLimit == 0 || known.BombsPlayed < known.BombLimit) && other.mayTrouble(bomb) {
				other.strongestBomb, other.longestBomb = bomb, max(other.longestBomb, bomb.Size)
			}
		}
		r.seats = append(r.seats, other)
	}
	return r
}

// answersIn lists plays until its next call. Each seat needs its own list, since a
// reading takes more wild cards from a seat that cannot hold the natural ones.
func (r *rivals) answersIn(cards engine.Counts, against engine.Play) []engine.Play {
	r.listed = r.rules.AppendPlays(r.listed[:0], cards, against)
	return r.listed
}

// mayTrouble reports whether the seat could hold a play of its possible cards, unless
// that would be a partner going out, which wins as well.
func (r *rival) mayTrouble(play engine.Play) bool {
	needed := int(play.Size) + oneIf(!r.isOpponent)
	if needed > r.cards {
		return false
	}
	for rank := engine.Three; r.surely != 0 && rank <= engine.BigJoker; rank++ {
		needed += max(0, r.surely.Of(rank)-play.Counts.Of(rank))
	}
	return needed <= r.cards
}

func (r *rivals) answersTo(play engine.Play, fewestCards [engine.MaxSeats]int8) rivalAnswers {
	answers := rivalAnswers{fewestCards: fewestCards}
	shape := r.shapeOf(play)
	for i := range r.seats {
		other := &r.seats[i]
		var longest uint8
		if alike := shape.highest[other.seat]; alike.Beats(play) {
			longest = alike.Size
			if alike.Beats(answers.alike) {
				answers.alike = alike
			}
		}
		if other.strongestBomb.Beats(play) {
			longest = max(longest, other.longestBomb)
			if other.strongestBomb.Beats(answers.bomb) {
				answers.bomb = other.strongestBomb
			}
		}
		if other.isOpponent && longest > 0 {
			answers.fewestCards[other.seat] -= int8(longest)
			answers.byOpponent = true
			answers.mayGoOut = answers.mayGoOut || answers.fewestCards[other.seat] <= 0
		}
	}
	return answers
}

// shapeOf returns the seats' highest plays like this one; none for a bomb.
func (r *rivals) shapeOf(play engine.Play) *rivalShape {
	lowest := engine.Play{Type: play.Type, Chain: play.Chain, Size: play.Size}
	for i := range r.shapes {
		if r.shapes[i].lowest == lowest {
			return &r.shapes[i]
		}
	}
	shape := rivalShape{lowest: lowest}
	for _, other := range r.seats {
		// Plays of one shape are listed from the lowest rank up.
		for _, answer := range slices.Backward(r.answersIn(other.possibly, lowest)) {
			if answer.Type != engine.Bomb && other.mayTrouble(answer) {
				shape.highest[other.seat] = answer
				break
			}
		}
	}
	r.shapes = append(r.shapes, shape)
	return &r.shapes[len(r.shapes)-1]
}
