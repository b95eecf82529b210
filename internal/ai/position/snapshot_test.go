package position_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/position"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/platform/estimate"
)

// snapshotOf forgets the order of a view's moves and, unless bySeat, who played what.
func snapshotOf(view *engine.View, bySeat bool) *position.Snapshot {
	say := func(cards engine.CardSet) engine.Selection { return engine.Indices(cards.Indices()...) }
	snapshot := &position.Snapshot{
		Rules: view.Rules, Seat: view.Seat, Landlord: view.Landlord, Bid: view.Bid,
		Hand: say(view.Hand), Kitty: say(view.Kitty), Against: say(view.ToBeat.Cards), AgainstSeat: view.ToBeat.Seat,
		AgainstAs: view.ToBeat.Play.Reading(),
	}
	if view.Seat != view.Landlord {
		snapshot.Shown = say(view.Seats[view.Landlord].Hand)
	}
	var all engine.CardSet
	for _, seat := range view.Seats {
		snapshot.CardsLeft, snapshot.Played = append(snapshot.CardsLeft, seat.CardsLeft), append(snapshot.Played, say(seat.Played))
		all = all.Union(seat.Played)
	}
	if !bySeat {
		snapshot.Played = []engine.Selection{say(all)}
	}
	return snapshot
}

func TestASnapshotsViewHasAllThatWasGivenAndClaimsNoKittyCardFalsely(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game, err := engine.NewGame(enginetest.Setup(t))
		require.NoError(t, err)
		rules, random, bySeat := game.Rules(), enginetest.Rand(t), rapid.Bool().Draw(t, "by seat")
		facts := func(view *engine.View) []any {
			facts := []any{view.Phase, view.Turn, view.Landlord, view.Bid, view.Hand, view.ToBeat.Seat, view.ToBeat.Play, rules.Count(view.Unseen())}
			for _, seat := range view.Seats {
				if facts = append(facts, seat.CardsLeft); bySeat {
					facts = append(facts, rules.Count(seat.Played))
				}
			}
			if view.Seat != view.Landlord {
				facts = append(facts, rules.Count(view.Seats[view.Landlord].Hand))
			}
			return facts
		}
		for ; game.Result() == nil; enginetest.Step(t, game, random) {
			if game.Phase() != engine.PhasePlaying || random.IntN(30) > 0 {
				continue
			}
			want := game.View(game.Turn())
			got, err := snapshotOf(&want, bySeat).View()
			require.NoError(t, err)
			require.Equal(t, facts(&want), facts(&got))
			unplayed := rules.Count(got.Kitty.Without(got.Seats[got.Landlord].Played))
			require.True(t, rules.Count(game.Hand(want.Landlord)).Contains(unplayed))
			if bySeat {
				require.Equal(t, rules.Count(want.Kitty), rules.Count(got.Kitty))
			}
		}
	})
}

func TestASnapshotThatOnlyABombLeadsTo(t *testing.T) {
	view, err := (&position.Snapshot{
		Rules: engine.OneDeck(), Seat: 1, Landlord: 1, Hand: named("44JQ"), CardsLeft: []int{16, 4, 3},
		Played: []engine.Selection{named("R"), named("333355556789TKK2"), named("678889TTJQKA22")},
	}).View()
	require.NoError(t, err)
	after := view.Moves[slices.IndexFunc(view.Moves, func(move engine.Move) bool { return move.Play.Rank == engine.BigJoker })+1]
	assert.Equal(t, engine.Bomb, after.Play.Type)
}

func TestASnapshotThatCannotBe(t *testing.T) {
	type S = position.Snapshot
	piles := func(texts ...string) (piles []engine.Selection) {
		for _, text := range texts {
			piles = append(piles, named(text))
		}
		return piles
	}
	for sentence, spoil := range map[string]func(*S){
		"":                               func(s *S) { s.Played = piles("33") },
		"landlord must be 0 to 2, not 3": func(s *S) { s.Landlord = 3 },
		"cards_left needs an entry for each of the 3 seats, and has 2":                   func(s *S) { s.CardsLeft = s.CardsLeft[:2] },
		"played_by needs an entry for each of the 3 seats, and has 2":                    func(s *S) { s.Played = piles("33", "55") },
		"cards_left.1 must be 1 to 17, not 18":                                           func(s *S) { s.CardsLeft[1] = 18 },
		"cards_left gives you 17 cards, and hand, the cards that you still hold, has 2":  func(s *S) { s.Hand = named("JJ") },
		"by cards_left, 4 cards were played, and this has 3":                             func(s *S) { s.Played = piles("335") },
		"played_by.0: by cards_left, 2 cards were played, and this has 1":                func(s *S) { s.Played = piles("3", "355", "") },
		"with your hand and the cards played, one-deck has four Ks, not six":             func(s *S) { s.Played = piles("KK55") },
		"seat 1 has not played 66, by cards_left and the cards played":                   func(s *S) { s.Against = named("66") },
		"you cannot answer your own play; leave against out to lead":                     func(s *S) { s.AgainstSeat = 2 },
		"the landlord cannot have had the kitty 34K, by your hand and the cards played":  func(s *S) { s.Kitty = named("34K") },
		"no order of play was found that leads here; check who played what, and against": func(s *S) { s.Played = piles("66", "55", "") },
	} {
		snapshot := &S{
			Rules: engine.OneDeck(), Seat: 2, Hand: named("JJQQQQKKKKAAAA222"), Kitty: named("3BR"),
			Played: piles("3355"), CardsLeft: []int{18, 15, 17}, Against: named("55"), AgainstSeat: 1,
		}
		spoil(snapshot)
		if view, err := snapshot.View(); sentence == "" {
			require.NoError(t, err)
			assert.Len(t, view.Moves, 2)
		} else {
			assert.EqualError(t, err, sentence)
		}
	}
}

// BenchmarkWithoutOrder plays b.N duplicate deals between strong, told only a snapshot, and strong with its whole view.
func BenchmarkWithoutOrder(b *testing.B) {
	for _, rules := range engine.Games() {
		for name, bySeat := range map[string]bool{"one pile": false, "by seat": true} {
			b.Run(rules.Name()+"/"+name, func(b *testing.B) {
				series := arena.Series{Rules: rules, Deals: b.N, Seed: "snapshot"}
				samples := make([]estimate.Sample, b.N)
				require.NoError(b, series.EachDeal(b.Context(), func(_ context.Context, deal int, setup engine.Setup) error {
					for _, side := range []engine.Side{engine.Landlord, engine.Farmers} {
						winner, err := playWithoutOrder(setup, side, bySeat)
						if err != nil {
							return err
						}
						if samples[deal].OutOf++; winner == side {
							samples[deal].Amount++
						}
					}
					return nil
				}))
				wins := estimate.Share(samples)
				b.ReportMetric(100*wins.Value, "%wins")
				b.ReportMetric(100*wins.Low, "%low")
				b.ReportMetric(100*wins.High, "%high")
			})
		}
	}
}

func playWithoutOrder(setup engine.Setup, side engine.Side, bySeat bool) (winner engine.Side, err error) {
	strong, err := bot.New("strong")
	if err != nil {
		return "", err
	}
	game, err := engine.NewGame(setup)
	for err == nil && game.Result() == nil {
		view := game.View(game.Turn())
		if (view.Seat == view.Landlord) == (side == engine.Landlord) && len(view.AppendPlays(nil)) > 1 {
			if view, err = snapshotOf(&view, bySeat).View(); err != nil {
				return "", err
			}
		}
		_, err = game.Apply(strong.Move(&view))
	}
	if err != nil {
		return "", err
	}
	return game.Result().Winner, nil
}
