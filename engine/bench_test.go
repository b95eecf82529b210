package engine_test

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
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
	if p.rules.Wild() {
		position.Rules, _ = p.rules.WithWildRank(engine.Rank(p.below(int(engine.SmallJoker))))
	}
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

var playedGames = map[string]engine.Rules{"two-deck": twoDeck, "one-deck": oneDeck, "wild": wildGame}

func TestSearchPathDoesNotAllocate(t *testing.T) {
	for name, rules := range playedGames {
		player := newRandomPlayer(rules)
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for range 1000 {
				player.playGame()
			}
		}), name)
	}
}

func BenchmarkRandomGames(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(playedGames)) {
		b.Run(name, func(b *testing.B) {
			player, moves := newRandomPlayer(playedGames[name]), 0
			b.ReportAllocs()
			for b.Loop() {
				moves += player.playGame()
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
			b.ReportMetric(float64(moves)/float64(b.N), "moves/game")
		})
	}
}

// BenchmarkWorstWildHand climbs from random hands of 20 cards, four of them wild, to the
// one with the most leads, and lists those.
func BenchmarkWorstWildHand(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var worst engine.Counts
	var worstRules engine.Rules
	var plays []engine.Play
	most := 0
	for rank := range engine.SmallJoker {
		rules, wilds := must(wildGame.WithWildRank(rank)), engine.CountsOf(rank, 4)
		pile := slices.Collect(rules.Pack().Without(rules.Take(rules.Pack(), wilds)).All())
		for range 10 {
			random.Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
			for tries, reached := 0, 0; tries < 500; tries++ {
				in, out := random.IntN(16), 16+random.IntN(len(pile)-16)
				pile[in], pile[out] = pile[out], pile[in]
				hand := wilds + rules.Count(engine.SetOf(pile[:16]...))
				if plays = rules.AppendPlays(plays[:0], hand, engine.Play{}); len(plays) < reached {
					pile[in], pile[out] = pile[out], pile[in]
				} else if reached = len(plays); reached > most {
					most, worst, worstRules = reached, hand, rules
				}
			}
		}
	}
	for b.Loop() {
		plays = worstRules.AppendPlays(plays[:0], worst, engine.Play{})
	}
	b.Log(worst)
	b.ReportMetric(float64(len(plays)), "plays")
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
