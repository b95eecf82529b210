package engine_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
)

// randomPlayer deals from a fast generator, and plays uniformly random legal
// moves with seat 0 as the landlord.
type randomPlayer struct {
	rules  engine.Rules
	source rand.PCG
	pile   []engine.Counts
	plays  []engine.Play
}

func newRandomPlayer(rules engine.Rules) *randomPlayer {
	player := &randomPlayer{rules: rules, source: *rand.NewPCG(1, 2), plays: make([]engine.Play, 0, 4096)}
	for card := range rules.Pack().All() {
		player.pile = append(player.pile, engine.CountsOf(rules.RankOf(card), 1))
	}
	return player
}

func (p *randomPlayer) below(n int) int {
	high, _ := bits.Mul64(p.source.Uint64(), uint64(n))
	return int(high)
}

func (p *randomPlayer) playGame() (moves int) {
	position := engine.Position{Rules: p.rules}
	position.Hands[0] = p.rules.PackCounts()
	left := len(p.pile)
	for seat := 1; seat < p.rules.Seats(); seat++ {
		for range p.rules.HandSize() {
			at := p.below(left)
			left--
			p.pile[at], p.pile[left] = p.pile[left], p.pile[at]
			position.Hands[seat] += p.pile[left]
		}
		position.Hands[0] -= position.Hands[seat]
	}
	for over := false; !over; moves++ {
		plays := position.AppendPlays(p.plays)
		over = position.Do(plays[p.below(len(plays))])
	}
	return moves
}

func TestSearchPathDoesNotAllocate(t *testing.T) {
	for _, rules := range engine.Games() {
		player := newRandomPlayer(rules)
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for range 1000 {
				player.playGame()
			}
		}), rules.Name())
	}
}

func BenchmarkRandomGames(b *testing.B) {
	for _, rules := range engine.Games() {
		b.Run(rules.Name(), func(b *testing.B) {
			player, moves := newRandomPlayer(rules), 0
			b.ReportAllocs()
			for b.Loop() {
				moves += player.playGame()
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
			b.ReportMetric(float64(moves)/float64(b.N), "moves/game")
		})
	}
}

func BenchmarkShuffle(b *testing.B) {
	for _, rules := range engine.Games() {
		b.Run(rules.Name(), func(b *testing.B) {
			seed := engine.Commitment("a seed as long as the server's own")
			b.ReportAllocs()
			for b.Loop() {
				rules.Shuffle(seed, nil, 0)
			}
		})
	}
}
