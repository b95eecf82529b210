package bot

import (
	"context"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/ai/unseen"
)

const (
	// endingCards is the most cards in all hands with which hints ask the solver.
	endingCards = 24
	// endingBudget is the solver's for all the hints of a turn.
	endingBudget = 200_000
)

// solvedChances returns, for each hint, the share of some deals of the unseen cards that the
// viewer's side wins after it, if all play perfectly with open hands. It returns
// none unless the solver finishes them all.
func solvedChances(view *engine.View, hints []Hint) []float64 {
	if view.Phase != engine.PhasePlaying || view.MayShow() || view.Hand.Len()+view.Unseen().Len() > endingCards {
		return nil
	}
	chances, budget := make([]float64, len(hints)), endingBudget
	for deal, times := range sampledEndings(view) {
		for i, hint := range hints {
			position, wins := deal, true
			if over := position.Do(hint.Move.Play); !over {
				verdict, err := solver.Decide(context.Background(), solver.FromPosition(position), budget)
				if err != nil || !verdict.Solved {
					return nil
				}
				budget -= verdict.Positions
				wins = verdict.Wins == ((position.Turn == view.Landlord) == (view.Seat == view.Landlord))
			}
			chances[i] += float64(oneIf(wins)*times) / hintDeals
		}
	}
	return chances
}

// sampledEndings deals the unseen cards [hintDeals] times as the shuffle would, and counts how often each position comes.
func sampledEndings(view *engine.View) map[engine.Position]int {
	rules := view.Rules
	position := engine.Position{Rules: rules, Landlord: view.Landlord, Turn: view.Seat, ToBeat: view.ToBeat.Play, ToBeatSeat: view.ToBeat.Seat}
	var holders [engine.MaxSeats]unseen.Holder
	var placed [engine.MaxSeats]engine.Counts
	for seat, known := range view.Seats {
		position.BombLimit[seat], position.BombsPlayed[seat] = uint8(known.BombLimit), uint8(known.BombsPlayed)
		placed[seat] = rules.Count(known.Played)
		if seat != view.Seat {
			holders[seat].Size = known.CardsLeft
		}
	}
	holders[view.Landlord].Known = landlordsKnownCards(view)
	dealer, random := unseen.NewDealer(rules.Count(view.Unseen()), holders, nil), randFor(view)
	deal := dealer.Deal
	if rules.Clumped() {
		placed[view.Seat] += rules.Count(view.Hand)
		deal = dealer.ByRank(unseen.ClumpingOf(rules).OddsInPlay(placed, view.Landlord, rules.Count(view.Kitty))).Deal
	}

	positions := map[engine.Position]int{}
	for range hintDeals {
		position.Hands = deal(random)
		position.Hands[view.Seat] = rules.Count(view.Hand)
		positions[position]++
	}
	return positions
}
