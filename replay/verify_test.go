package replay_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/replay"
)

func requireFault(t *testing.T, err error, field, cause string) {
	t.Helper()
	require.ErrorIs(t, err, replay.ErrBadRecord)
	found, _ := errors.AsType[*replay.Fault](err)
	assert.Equal(t, field, found.Field, "%v", err)
	assert.ErrorContains(t, err, cause)
}

func TestTamperingIsFoundAndNamed(t *testing.T) {
	type R = replay.Record
	honest := served(t, engine.OneDeck())
	lead := slices.IndexFunc(honest.Moves, func(move replay.Move) bool { return move.Play != nil })
	bid := slices.IndexFunc(honest.Moves, func(move replay.Move) bool { return move.Bid > 0 })
	farmer := (honest.Moves[lead].Seat + 1) % 3
	atLead := "move " + strconv.Itoa(lead) + ": "

	for _, test := range []struct {
		about, field, cause string
		tamper              func(*R)
	}{
		{"format", "format", "reads format 1, not 2", func(r *R) { r.Format = 2 }},
		{"rules", "rules", `not "poker"`, func(r *R) { r.Rules = "poker" }},
		{"option", "options", "bomb_limit needs two decks", func(r *R) { r.Options.BombLimit = new(true) }},
		{"seed", "commitment", "not the SHA-256 of the seed", func(r *R) { r.Seed = new("43") }},
		{"commitment", "commitment", "not the SHA-256 of the seed", func(r *R) { r.Commitment = new("00") }},
		{"seed removed", "commitment", "there is no seed", func(r *R) { r.Seed = nil }},
		{"seed and commitment", "deal", "not the hand given", func(r *R) { r.Seed, r.Commitment = new("43"), new(engine.Commitment("43")) }},
		{"entropy", "deal", "not the hand given", func(r *R) { r.Seats[1].Entropy = new("blue") }},
		{"seats", "seats", "one-deck has", func(r *R) { r.Seats = append(r.Seats, replay.Seat{Seat: 3}) }},
		{"deal number", "deal", "deal 2", func(r *R) { r.Deal.Number = 2 }},
		{"hands swapped", "deal", "seat 0", func(r *R) { slices.Reverse(r.Deal.Hands) }},
		{"hand removed", "deal", "needs 3 hands", func(r *R) { r.Deal.Hands = r.Deal.Hands[:2] }},
		{"kitty", "deal", "not the kitty given", func(r *R) { r.Deal.Kitty = r.Deal.Hands[0][:3] }},
		{"first bidder", "deal", "the first bidder is seat", func(r *R) { r.Deal.FirstBidder = (r.Deal.FirstBidder + 1) % 3 }},
		{"landlord", "deal", "give a landlord or the bidding, not both", func(r *R) { r.Deal.Landlord, r.Deal.Bid = new(0), new(3) }},
		{"seq", "moves", atLead + "its seq is 99", func(r *R) { r.Moves[lead].Seq = 99 }},
		{"seat", "moves", atLead + "it is seat", func(r *R) { r.Moves[lead].Seat = 7 }},
		{"bid", "moves", "a bid is 1, 2 or 3, not 4", func(r *R) { r.Moves[bid].Bid = 4 }},
		{"action", "moves", "you lead, so you must play", func(r *R) { r.Moves[lead].Action, r.Moves[lead].Cards = engine.ActionPass, nil }},
		{"cards", "moves", "you do not hold card", func(r *R) { r.Moves[lead].Cards = r.Deal.Hands[farmer][:1] }},
		{"no such card", "moves", "there is no card 54", func(r *R) { r.Moves[lead].Cards = []int{54} }},
		{"reading", "moves", atLead + "its cards are", func(r *R) { r.Moves[lead].Play.Rank++ }},
		{"move added", "moves", "the game is over", func(r *R) { r.Moves = append(r.Moves, replay.Move{Seq: len(r.Moves), Action: engine.ActionPass}) }},
		{"move removed", "result", "do not finish the game", func(r *R) { r.Moves = r.Moves[:len(r.Moves)-1] }},
		{"reason", "result", "not abandoned", func(r *R) { r.Result.Reason, r.Result.Winner = engine.Abandoned, nil }},
		{"winner", "result", "the moves give", func(r *R) {
			r.Result.Winner = new(map[engine.Side]engine.Side{engine.Landlord: engine.Farmers, engine.Farmers: engine.Landlord}[*r.Result.Winner])
		}},
		{"scores", "result", "scores [9 9 9]", func(r *R) { r.Result.Scores = []int{9, 9, 9} }},
		{"spring", "result", "spring true", func(r *R) { r.Result.Spring = true }},
	} {
		t.Run(test.about, func(t *testing.T) {
			record := served(t, engine.OneDeck())
			test.tamper(record)
			requireFault(t, record.Verify(), test.field, test.cause)
			_, err := replay.Parse([]byte(asJSON(record)))
			requireFault(t, err, test.field, test.cause)
		})
	}
}

func TestAnUnfinishedGameHasNoRecord(t *testing.T) {
	setup := engine.Setup{Rules: engine.OneDeck(), Seed: "42"}
	_, err := replay.New(setup, must(engine.NewGame(setup)))
	requireFault(t, err, "result", "not finished")
}

func TestRebuildRefusesAStepOutOfRange(t *testing.T) {
	record := served(t, engine.OneDeck())
	for _, step := range []int{-1, len(record.Moves) + 1} {
		_, err := record.Rebuild(step)
		requireFault(t, err, "moves", "there is no step")
	}
}

// benchmarkRecords runs work on random games that were played out.
func benchmarkRecords(b *testing.B, prepare func(*replay.Record) (work func() error)) {
	for _, rules := range engine.Games() {
		b.Run(rules.Name(), func(b *testing.B) {
			var works []func() error
			for random := rand.New(rand.NewPCG(1, 2)); len(works) < 200; {
				setup := engine.Setup{Rules: rules, Seed: engine.Commitment(strconv.Itoa(len(works)))}
				if record := playOut(b, setup, random); record.Result.Reason == engine.PlayedOut {
					works = append(works, prepare(record))
				}
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if err := works[i%len(works)](); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
		})
	}
}

func BenchmarkVerify(b *testing.B) {
	benchmarkRecords(b, func(record *replay.Record) func() error { return record.Verify })
}

func BenchmarkParseJSON(b *testing.B) {
	benchmarkRecords(b, func(record *replay.Record) func() error {
		data := []byte(asJSON(record))
		return func() error {
			_, err := replay.Parse(data)
			return err
		}
	})
}

func BenchmarkWriteJSON(b *testing.B) {
	benchmarkRecords(b, func(record *replay.Record) func() error {
		return func() error {
			jsonio.Line(record)
			return nil
		}
	})
}
