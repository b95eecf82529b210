package engine_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func TestDealVectors(t *testing.T) {
	for _, vector := range vectors[struct {
		Rules, Seed, Commitment string
		Entropy                 []string
		Deal                    int
		FirstBidder             int `json:"first_bidder"`
		Hands                   [][]int
		Kitty                   []int
	}](t, "deals.json") {
		deal := must(engine.NewRules(vector.Rules, engine.Options{})).Shuffle(vector.Seed, vector.Entropy, vector.Deal)
		require.Len(t, deal.Hands, len(vector.Hands))
		for seat, hand := range deal.Hands {
			assert.Equal(t, vector.Hands[seat], hand.Indices(), vector.Seed)
		}
		assert.Equal(t, vector.Kitty, deal.Kitty.Indices(), vector.Seed)
		assert.Equal(t, vector.FirstBidder, deal.FirstBidder, vector.Seed)
		assert.Equal(t, vector.Commitment, engine.Commitment(vector.Seed))
	}
}

func TestPlayVectors(t *testing.T) {
	type reading struct {
		Kind        engine.Kind
		Type        engine.Type
		Rank        engine.Rank
		Chain, Size uint8
	}
	for _, vector := range vectors[struct {
		Rules, Cards string
		Play         *reading
	}](t, "plays.json") {
		got, err := must(engine.NewRules(vector.Rules, engine.Options{})).Classify(counts(vector.Cards))
		if vector.Play == nil {
			assert.ErrorIs(t, err, engine.ErrNotAPlay, "%s %s", vector.Rules, vector.Cards)
			continue
		}
		require.NoError(t, err, "%s %s", vector.Rules, vector.Cards)
		assert.Equal(t, *vector.Play, reading{got.Kind(), got.Type, got.Rank, got.Chain, got.Size}, vector.Cards)
	}
}

func TestGameVectors(t *testing.T) {
	for _, vector := range vectors[struct {
		About, Rules, Seed string
		Landlord           *int
		Bid                int
		Scores             []int
		Moves              []struct {
			Seat, Bid int
			Action    engine.Action
			Cards     []engine.Card
		}
	}](t, "games.json") {
		t.Run(vector.Rules+" "+vector.About, func(t *testing.T) {
			game := must(engine.NewGame(engine.Setup{Rules: must(engine.NewRules(vector.Rules, engine.Options{})), Seed: vector.Seed}))
			for seq, move := range vector.Moves {
				_, err := game.Apply(engine.Move{Seat: move.Seat, Action: move.Action, Bid: move.Bid, Cards: engine.SetOf(move.Cards...)})
				require.NoError(t, err, "move %d", seq)
			}
			view := game.View(engine.NoSeat)
			require.Equal(t, engine.PhaseFinished, view.Phase)
			assert.Equal(t, vector.Scores, view.Result.Scores)
			assert.Equal(t, vector.Bid, view.Bid)
			if vector.Landlord == nil {
				assert.Equal(t, engine.NoSeat, view.Landlord)
				assert.Equal(t, engine.AllPassed, view.Result.Reason)
			} else {
				assert.Equal(t, *vector.Landlord, view.Landlord)
				assert.Equal(t, engine.PlayedOut, view.Result.Reason)
			}
			if strings.HasSuffix(vector.About, "spring") {
				assert.True(t, view.Result.Spring)
			}
		})
	}
}

func allPlays(rules engine.Rules) []engine.Play {
	return rules.AppendPlays(nil, rules.PackCounts(), engine.Play{})
}

func TestDigestOfAllPlays(t *testing.T) {
	for rules, want := range map[engine.Rules]string{
		oneDeck: "27471 6e9e938d381c20d1bd9cd195ce9349906ae3d62128d80a293fecd1790bc78bc0",
		twoDeck: "9079 bf747575c6f96dfceec8559f85d4e6d26c079aa4eab47e468cecdc182d204149",
	} {
		var lines []string
		for _, generated := range allPlays(rules) {
			lines = append(lines, generated.String()+"\n")
			if read, err := rules.Classify(generated.Counts); err != nil || read != generated {
				t.Fatalf("%#v is read as %#v, %v", generated, read, err)
			}
		}
		slices.Sort(lines)
		assert.Equal(t, want, fmt.Sprintf("%d %x", len(lines), sha256.Sum256([]byte(strings.Join(lines, "")))))
	}
}
