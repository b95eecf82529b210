package wire

import (
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// ViewOf writes a stored game for a seat. Its cards come from what the seat knows
// alone. move returns the move at a seq, with who made it and when.
func ViewOf(row *models.Game, seats []models.Seat, known *engine.View, move func(seq int) replay.Move, now time.Time) *View {
	view := &View{
		ID: row.ID, Rules: known.Rules.Name(), Options: known.Rules.Options(), Source: replay.Source(row.Source),
		Phase: known.Phase, Seq: len(known.Moves), Version: row.Version, ServerTime: now,
		Turn: nullUnless(known.Turn != engine.NoSeat, known.Turn), Landlord: nullUnless(known.Landlord != engine.NoSeat, known.Landlord),
		DealNumber: known.DealNumber, Bid: nullUnless(known.Bid > 0, known.Bid), Doublings: known.Doublings,
		Seats: make([]SeatView, len(seats)), You: youIn(known), Result: replay.ResultOf(known.Result), Series: SeriesOf(row, len(seats), known.Result),
		PreviousGameID: store.Pointer(row.PreviousGameID), NextGameID: store.Pointer(row.NextGameID), ForkedFrom: ForkedFrom(row, known.Seat),
		Pool: store.Pointer(row.Pool), Tournament: boardOf(row), Rated: row.Rated, Public: row.Public, TurnSeconds: store.Pointer(store.OrNull(row.TurnSeconds)),
		AwaySeconds: store.Pointer(store.OrNull(row.AwaySeconds)), BotPauseMS: row.BotPauseMS, Hints: row.Hints, CreatedAt: store.Time(row.CreatedAt),
	}
	for i, seat := range known.Seats {
		view.Seats[i] = SeatView{
			Player: playerAt(row, &seats[i]), Ready: seats[i].Ready, AutoPlay: seats[i].AutoPlay,
			Doubled: seat.Doubled, CardsLeft: seat.CardsLeft, Played: seat.Played.Indices(),
			Bid: nullUnless(seat.Spoke, seat.Bid), BombsLeft: nullUnless(seat.BombLimit > 0, seat.BombLimit-seat.BombsPlayed),
		}
		if seat.Shown {
			view.Seats[i].Shown = seat.Hand.Indices()
		}
		if stored := &seats[i]; row.Rated && stored.PlayerID.Valid {
			view.Seats[i].Rating = new(rating.Points(stored.Rating.V))
			view.Seats[i].RatingChange = nullUnless(stored.RatingChange.Valid && known.Result != nil, int(stored.RatingChange.V))
		}
		view.Seats[i].StoodIn = seats[i].StoodIn && !row.FinishedAt.Valid
		if seats[i].AwayAt.Valid && !row.FinishedAt.Valid {
			view.Seats[i].AwaySince = new(store.Time(seats[i].AwayAt.V))
		}
		if seats[i].Phrase.Valid {
			view.Seats[i].Said = &Said{Phrase: seats[i].Phrase.V, At: store.Time(seats[i].PhraseAt.V)}
		}
	}
	for seq, made := range slices.Backward(known.Moves) {
		if seat := &view.Seats[made.Seat]; seat.LastMove == nil {
			seat.LastMove = new(move(seq))
		}
	}
	finished := row.Phase == string(engine.PhaseFinished)
	if finished {
		view.Seed = store.Pointer(row.Seed)
	}
	// A chosen seed could be guessed from its hash.
	if finished || view.Source == replay.SourceServer {
		view.Commitment = store.Pointer(row.Commitment)
	}
	if rank, turnedUp := known.Rules.WildRank(); turnedUp {
		view.WildRank = new(int(rank))
	}
	if !known.Kitty.Empty() {
		view.Kitty = known.Kitty.Indices()
	}
	if known.ToBeat.Action != "" {
		view.ToBeat = view.Seats[known.ToBeat.Seat].LastMove // its turn comes again only as a lead
	}
	return view
}

func boardOf(game *models.Game) *TournamentBoard {
	if !game.TournamentID.Valid {
		return nil
	}
	return &TournamentBoard{ID: game.TournamentID.V, Board: game.Board}
}

func playerAt(game *models.Game, seat *models.Seat) Player {
	return Player{
		Seat: seat.Seat, Name: store.Pointer(seat.Name), Open: store.IsOpen(game, seat), Bot: store.Pointer(seat.Bot),
		PlayerID: store.Pointer(seat.PlayerID), Account: store.Pointer(seat.Account),
	}
}

// SeriesOf adds a game's result, if it has one, to those of the games before it.
func SeriesOf(row *models.Game, seats int, result *engine.Result) Series {
	series := Series{Games: row.SeriesGames}
	if store.ReadJSON("series", row.SeriesScores, &series.Scores) != nil || len(series.Scores) != seats {
		series = Series{Scores: make([]int, seats)}
	}
	if result != nil {
		series.Games++
		for seat, score := range result.Scores {
			series.Scores[seat] += score
		}
	}
	return series
}

// ForkedFrom guards the parent, whose replay shows every hand of the fork and
// whose id may be a secret.
func ForkedFrom(game *models.Game, seat int) *replay.Fork {
	if !game.ParentID.Valid || game.Phase != string(engine.PhaseFinished) || !game.ParentPublic && seat == engine.NoSeat {
		return nil
	}
	return &replay.Fork{GameID: game.ParentID.V, Step: game.ParentStep}
}

func youIn(known *engine.View) *You {
	if known.Seat == engine.NoSeat {
		return nil
	}
	you := &You{
		Seat: known.Seat, Hand: known.Hand.Indices(), Text: known.Rules.Count(known.Hand).String(),
		Unseen: make([]int, engine.NumRanks),
	}
	unseen := known.Rules.Count(known.Unseen())
	for rank := range you.Unseen {
		you.Unseen[rank] = unseen.Of(engine.Rank(rank))
	}
	return you
}

func nullUnless(isSet bool, number int) *int {
	if !isSet {
		return nil
	}
	return &number
}
