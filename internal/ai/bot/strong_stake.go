package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// StakeOption is a legal move of the bidding or the doubling, and its worth.
type StakeOption struct {
	Move engine.Move
	// Score is the viewer's expected score, a deal without a landlord counting 0.
	// It counts bombs by the default rules, up to the ceiling, and leaves out a doubling phase that
	// is still to come.
	Score float64
	// WinChance is that of the viewer's side if the deal is played. It is nil if
	// the move leaves the deal without a landlord.
	WinChance *float64
	// Margin is the sampling error, at 95%, of the first option's Score less this one's.
	Margin float64

	preference float64
	byDeal     [stakeDeals]float64
}

// StakeOptions returns the viewer's legal bids or doubles and the pass, with the
// strong bot's choice first. That is the one with the highest Score, except that
// it gives up a little to keep a deal from being passed by all. There are none
// out of turn, or in the card play.
func StakeOptions(view *engine.View) []StakeOption {
	if !view.MyTurn() || view.Phase == engine.PhasePlaying {
		return nil
	}
	game, heard := rehearse(view)
	stakes := stakes{seat: view.Seat, phase: view.Phase, deals: likelyDeals(view, heard)}
	weights := slices.Repeat([]float64{1.0 / stakeDeals}, stakeDeals)
	reluctance := tuning.For(view.Rules).Habits.RedealCost[view.DealNumber]

	var options []StakeOption
	for _, move := range view.LegalMoves() {
		outcome := stakes.outcome(after(game, move), weights)
		option := StakeOption{Move: move, Score: outcome.score, byDeal: outcome.byDeal, preference: outcome.score - reluctance*(1-outcome.played)}
		if move.Action == engine.ActionDouble && doublesInVain(game) {
			option.preference = math.Inf(-1)
		}
		if outcome.played > 0 {
			option.WinChance = new(min(outcome.won/outcome.played, 1))
		}
		options = append(options, option)
	}
	slices.SortStableFunc(options, func(a, b StakeOption) int { return cmp.Compare(b.preference, a.preference) })
	for i := range options {
		options[i].Margin = stakes.deals.margin(&options[0].byDeal, &options[i].byDeal)
	}
	return options
}

// stakeMove is a bid, a double or a pass, with the table as it was before.
type stakeMove struct {
	table engine.View
	move  engine.Move
}

// rehearse repeats this deal's bidding and doubling in a game with other cards,
// in which the engine can then try every way that they might go on.
func rehearse(view *engine.View) (*engine.Game, []stakeMove) {
	moves := view.Moves[view.DealNumber*view.Rules.Seats():]
	deal := view.Rules.Shuffle("rehearsal", nil, 0)
	switch {
	case view.Landlord != engine.NoSeat && !view.Seats[view.Landlord].Spoke:
		deal.Landlord, deal.Bid = view.Landlord, view.Bid
	case len(moves) > 0:
		deal.FirstBidder = moves[0].Seat
	default:
		deal.FirstBidder = view.Seat
	}
	game, err := engine.NewGame(engine.Setup{Rules: view.Rules, Deal: &deal})
	if err != nil {
		panic(err) // the deal is the engine's own
	}
	var heard []stakeMove
	for _, move := range moves {
		if move.Seat != view.Seat && !doublesInVain(game) {
			heard = append(heard, stakeMove{game.View(move.Seat), move})
		}
		game = after(game, move)
	}
	return game, heard
}

func after(game *engine.Game, legal engine.Move) *engine.Game {
	game = game.Clone()
	if _, err := game.Apply(legal); err != nil {
		panic(err) // bids and doubles are legal whatever the cards
	}
	return game
}

// stakes weighs the rest of one phase for one seat.
type stakes struct {
	seat  int
	phase engine.Phase
	deals *dealSample
}

// outcome holds sums over deals and over the ways that a phase can end, each
// weighted by its probability.
type outcome struct {
	score, played, won float64
	byDeal             [stakeDeals]float64 // adds up to score
}

// outcome follows the game to the end of the phase. weights has the probability
// of each deal together with the moves that led here.
func (s *stakes) outcome(game *engine.Game, weights []float64) outcome {
	table := game.View(game.Turn())
	if table.Phase != s.phase {
		return s.settle(&table, weights)
	}
	var total outcome
	for i, move := range table.LegalMoves() {
		if move.Seat == s.seat {
			// It cannot see which deal it is in, so it makes one choice for all.
			if next := s.outcome(after(game, move), weights); i == 0 || next.score > total.score {
				total = next
			}
			continue
		}
		habit, reached := habitFor(&table, move), slices.Clone(weights)
		for deal := range reached {
			reached[deal] *= habit.chance(s.deals.deals[deal].strengths[move.Seat])
		}
		next := s.outcome(after(game, move), reached)
		total.score, total.played, total.won = total.score+next.score, total.played+next.played, total.won+next.won
		for deal, score := range next.byDeal {
			total.byDeal[deal] += score
		}
	}
	return total
}

func (s *stakes) settle(table *engine.View, weights []float64) outcome {
	var total outcome
	if table.Landlord == engine.NoSeat {
		return total
	}
	stake := search.StakeOf(table, s.seat)
	for deal, value := range s.deals.valuesFor(table.Landlord) {
		expected := stake.Outcome(value, 1, 0)
		total.byDeal[deal] = weights[deal] * stake.Points(0) * expected.Score
		total.score += total.byDeal[deal]
		total.won += weights[deal] * expected.Win
		total.played += weights[deal]
	}
	return total
}

// doublesInVain reports whether the ceiling leaves no room for a double by the seat to move.
func doublesInVain(game *engine.Game) bool {
	if game.Phase() != engine.PhaseDoubling {
		return false
	}
	seat := game.Turn()
	before, doubled := game.View(seat), after(game, engine.Move{Seat: seat, Action: engine.ActionDouble}).View(seat)
	return search.StakeOf(&before, seat).Points(0) == search.StakeOf(&doubled, seat).Points(0)
}
