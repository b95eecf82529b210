package tournament

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// Await returns once a tournament is past a version or over, or after the wait. Without a version it waits for the next change.
func (s *Service) Await(ctx context.Context, id string, after *int, wait time.Duration) error {
	return s.await(ctx, wait, id, store.EntrantsOf+id, func() (bool, error) {
		t, err := s.current(ctx, id)
		if err != nil {
			return false, err
		}
		after = cmp.Or(after, &t.Version)
		return t.Version > *after || t.State == models.Finished, nil
	})
}

// View returns a tournament as the caller may see it, with up to limit rows of its standings.
func (s *Service) View(ctx context.Context, id string, caller store.Caller, limit int) (*wire.Tournament, error) {
	t, own, err := s.entryOf(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	visible, err := s.config.Store.VisibleBoards(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	r, err := s.rankingOf(ctx, t, visible)
	if err != nil {
		return nil, err
	}
	view := viewOf(t, r, visible, own, limit)
	view.IsOrganiser = isOrganiser(t, caller)
	return view, nil
}

func viewOf(t *models.Tournament, r *ranking, visible int, own *models.Entrant, limit int) *wire.Tournament {
	view := &wire.Tournament{
		TournamentSummary: summaryOf(t), BoardList: make([]wire.Board, allBoards(t)), Standings: r.standings[:min(limit, len(r.standings))], Pairs: r.pairs,
	}
	for board := range view.BoardList {
		view.BoardList[board] = wire.Board{Board: board, Round: board/t.Boards + 1, Visible: board < visible}
		if t.State == models.Finished {
			view.BoardList[board].Seed = new(boardSeed(t, board))
		}
	}
	if own == nil {
		return view
	}
	view.You = &wire.OwnEntry{Entrant: entrantOf(own), Removed: own.Removed}
	if !own.Removed && t.State != models.Finished {
		view.You.BoardsLeft = allBoards(t) - own.BoardsDone
	}
	if at := slices.IndexFunc(r.standings, func(row wire.Standing) bool { return row.Entrant.Entrant == own.Number }); at >= 0 {
		view.You.Standing = &r.standings[at]
	}
	return view
}

func summaryOf(t *models.Tournament) wire.TournamentSummary {
	summary := wire.TournamentSummary{
		ID: t.ID, Name: store.Pointer(t.Name), Format: t.Format, Rules: t.Rules, State: t.State, Version: t.Version,
		Boards: t.Boards, Rounds: t.Rounds, Round: t.Round, EntrantCount: t.EntrantCount, MaxEntrants: maxEntrants(t),
		TurnSeconds: store.Pointer(store.OrNull(t.TurnSeconds)), BotPauseMS: t.BotPauseMS, Public: t.Public, Day: store.Pointer(t.Day),
		Commitment: engine.Commitment(t.Seed), CreatedAt: store.Time(t.CreatedAt),
	}
	_ = store.ReadJSON("options", store.Some(t.Options), &summary.Options) // a damaged one is listed too
	if t.EndsAt.Valid {
		summary.EndsAt = new(store.Time(t.EndsAt.V))
	}
	if t.State == models.Finished {
		summary.Seed, summary.FinishedAt = &t.Seed, new(store.Time(t.FinishedAt.V))
	}
	return summary
}

func entrantOf(row *models.Entrant) wire.Entrant {
	return wire.Entrant{
		Entrant: row.Number, Name: store.Pointer(cmp.Or(row.Name, row.Bot)), Bot: store.Pointer(row.Bot),
		PlayerID: store.Pointer(row.PlayerID), Account: store.Pointer(row.Account), BoardsDone: row.BoardsDone,
	}
}

// List returns up to limit tournaments after a cursor, newest first, and the cursor to go on from if there are more.
func (s *Service) List(ctx context.Context, filter store.TournamentFilter, after store.Cursor, limit int) (list []wire.TournamentSummary, next *store.Cursor, err error) {
	rows, err := s.config.Store.Tournaments(ctx, filter, after, limit+1)
	if len(rows) > limit {
		rows, next = rows[:limit], &store.Cursor{CreatedAt: rows[limit-1].CreatedAt, ID: rows[limit-1].ID}
	}
	list = make([]wire.TournamentSummary, len(rows))
	for i := range rows {
		list[i] = summaryOf(&rows[i])
	}
	return list, next, err
}

// Playings returns the finished games of a board that the caller may see, oldest first.
func (s *Service) Playings(ctx context.Context, id string, caller store.Caller, number string) ([]wire.Playing, error) {
	t, err := s.current(ctx, id)
	if err != nil {
		return nil, err
	}
	board, err := strconv.Atoi(number)
	if err != nil || board < 0 || board >= allBoards(t) {
		return nil, problem.New(problem.NotFound, "no_such_board", "most", allBoards(t)-1, "given", number)
	}
	if err := s.config.Store.CheckBoard(ctx, id, board, caller); err != nil {
		return nil, err
	}
	return chargedIfLarge(ctx, t, 1, func() ([]wire.Playing, error) {
		playings, err := s.config.Store.Playings(ctx, id, board, board+1)
		if err != nil {
			return nil, err
		}
		entrants, err := s.config.Store.Entrants(ctx, id)
		return playingsOf(t, entrants, playings), err
	})
}

func playingsOf(t *models.Tournament, entrants []models.Entrant, playings []store.Playing) []wire.Playing {
	var ranked roster
	if t.Format != models.Duel {
		ranked = rosterOf(entrants)
	}
	list, points := make([]wire.Playing, len(playings)), ranked.matchPoints(playings)
	for i, playing := range playings {
		list[i] = wire.Playing{GameID: playing.GameID, Entrants: playing.Entrants, Names: make([]*string, len(playing.Entrants)), Scores: playing.Scores, MatchPoints: points[i]}
		for seat, number := range playing.Entrants {
			if number != nil && *number >= 0 && *number < len(entrants) {
				list[i].Names[seat] = entrantOf(&entrants[*number]).Name
			}
		}
		if playing.Landlord.Valid {
			list[i].Landlord, list[i].Bid = new(int(playing.Landlord.V)), &playing.Bid
		}
	}
	return list
}
