package table

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// view takes its cards from the seat's sight alone.
func (s *Service) view(game *state, seat int, include Include) *View {
	row, sight := &game.row, game.sight(seat)
	view := &View{
		ID: row.ID, Rules: sight.Rules.Name(), Options: sight.Rules.Options(), Source: replay.Source(row.Source),
		Phase: sight.Phase, Seq: len(sight.Moves), Version: row.Version, Turn: knownIf(sight.Turn != engine.NoSeat, sight.Turn), ServerTime: s.now(),
		DealNumber: sight.DealNumber, Landlord: knownIf(sight.Landlord != engine.NoSeat, sight.Landlord), Bid: knownIf(sight.Bid > 0, sight.Bid), Doublings: sight.Doublings,
		Seats: game.seatViews(&sight), You: youIn(&sight), Result: replay.ResultOf(sight.Result),
		Series: game.series(), PreviousGameID: store.Pointer(row.PreviousGameID), NextGameID: store.Pointer(row.NextGameID),
		ForkedFrom: forkedFrom(row, seat), Public: row.Public, TurnSeconds: store.Pointer(store.OrNull(row.TurnSeconds)),
		BotPauseMS: row.BotPauseMS, Hints: row.Hints, CreatedAt: store.Time(row.CreatedAt),
	}
	finished := game.phase() == engine.PhaseFinished
	if finished {
		view.Seed = store.Pointer(row.Seed)
	} else if deadline, ok := game.deadline(); ok {
		view.Deadline = &deadline
	}
	// A chosen seed could be guessed from its hash.
	if finished || view.Source == replay.SourceServer {
		view.Commitment = store.Pointer(row.Commitment)
	}
	if !sight.Kitty.Empty() {
		view.Kitty = sight.Kitty.Indices()
	}
	if sight.ToBeat.Action != "" {
		view.ToBeat = view.Seats[sight.ToBeat.Seat].LastMove // its turn comes again only as a lead
	}
	if include.LegalMoves {
		view.LegalMoves = legalMoves(&sight)
	}
	if include.Moves {
		view.Moves = game.moves(0, len(sight.Moves))
	}
	return view
}

func (s *state) seatViews(sight *engine.View) []SeatView {
	views := make([]SeatView, len(s.seats))
	for i, known := range sight.Seats {
		seat := &s.seats[i]
		views[i] = SeatView{
			Player: playerAt(&s.row, seat), Ready: seat.Ready, AutoPlay: seat.AutoPlay,
			Doubled: known.Doubled, CardsLeft: known.CardsLeft, Played: known.Played.Indices(),
			Bid: knownIf(known.Spoke, known.Bid), BombsLeft: knownIf(known.BombLimit > 0, known.BombLimit-known.BombsPlayed),
		}
		for seq := len(sight.Moves) - 1; seq >= 0 && views[i].LastMove == nil; seq-- {
			if sight.Moves[seq].Seat == i {
				views[i].LastMove = new(s.move(seq))
			}
		}
	}
	return views
}

func playerAt(game *models.Game, seat *models.Seat) Player {
	return Player{Seat: seat.Seat, Name: store.Pointer(seat.Name), Open: isOpen(game, seat), Bot: store.Pointer(seat.Bot)}
}

func youIn(sight *engine.View) *You {
	if sight.Seat == engine.NoSeat {
		return nil
	}
	you := &You{
		Seat: sight.Seat, Hand: sight.Hand.Indices(), Text: sight.Rules.Count(sight.Hand).String(),
		Unseen: make([]int, engine.NumRanks),
	}
	unseen := sight.Rules.Count(sight.Unseen())
	for rank := range you.Unseen {
		you.Unseen[rank] = unseen.Of(engine.Rank(rank))
	}
	return you
}

// forkedFrom guards the parent, whose replay shows every hand of the fork and
// whose id may be a secret.
func forkedFrom(game *models.Game, seat int) *replay.Fork {
	if !game.ParentID.Valid || game.Phase != string(engine.PhaseFinished) || !game.ParentPublic && seat == engine.NoSeat {
		return nil
	}
	return &replay.Fork{GameID: game.ParentID.V, Step: game.ParentStep}
}

func knownIf(known bool, number int) *int {
	if !known {
		return nil
	}
	return &number
}
