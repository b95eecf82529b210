package table

import (
	"context"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// idleFactor times away_seconds on one turn counts as being gone, if no clock runs: a page may
// be left open, and a connection that has died can look alive for many minutes.
const idleFactor = 5

// standInAt returns from when the others may have a seat played by the server, as things stand.
func (s *Service) standInAt(game *state, seat int) (at time.Time, ok bool) {
	own := &game.seats[seat]
	if !game.notesAbsence() || game.phase() == engine.PhaseWaiting || own.Bot.Valid || own.AutoPlay {
		return at, false
	}
	if game.row.Pool.Valid { // the clock decides, or a stranger could hand a rival's cards to a weak bot between their turns
		return at, false
	}
	allowed := time.Duration(game.row.AwaySeconds) * time.Second
	at, ok = store.Time(own.AwayAt.V).Add(allowed), own.AwayAt.Valid
	idleAt := store.Time(game.row.TurnAt).Add(idleFactor * allowed)
	if game.turn() == seat && game.row.TurnSeconds == 0 && (!ok || idleAt.Before(at)) {
		at, ok = idleAt, true
	}
	if backAt := s.pulse.everybodyBackAt(); at.Before(backAt) {
		at = backAt
	}
	return at, ok
}

func isWaitingThere(seat models.Seat) bool { return isReadyPerson(seat) && !seat.AwayAt.Valid }

// restartAbsences is for the deal: a host who went off to send invitations has kept nobody waiting yet.
func (d *draft) restartAbsences() {
	for i := range d.seats {
		if away := &d.seats[i].AwayAt; away.Valid {
			away.V = d.now.UnixMicro()
		}
	}
}

// StandIn turns auto-play on for another seat, whose person has been gone for long enough.
func (s *Service) StandIn(ctx context.Context, id string, caller store.Caller, seat int) (*wire.View, error) {
	return s.changeSeat(ctx, id, caller, func(d *draft, _ int) error {
		if err := d.checkOtherSeat(seat); err != nil || d.seats[seat].AutoPlay {
			return err
		}
		if d.row.Pool.Valid {
			return problem.New(problem.Forbidden, "clock_stands_in")
		}
		if at, ok := s.standInAt(d.state, seat); !ok || d.now.Before(at) {
			return problem.New(problem.Forbidden, "seat_not_away", "seat", seat).At("seat")
		}
		d.seats[seat].AutoPlay, d.seats[seat].StoodIn, d.seats[seat].MissedTurns = true, true, 0
		return nil
	})
}

// checkOtherSeat refuses a request to act on somebody else's seat, unless the game allows that and has the seat.
func (s *state) checkOtherSeat(seat int) error {
	switch {
	case seat < 0 || seat >= len(s.seats):
		return problem.New(problem.BadRequest, "out_of_range", "field", "seat", "least", 0, "most", len(s.seats)-1, "given", seat)
	case s.row.AwaySeconds == 0:
		return problem.New(problem.Forbidden, "away_is_off")
	}
	return s.checkLive()
}
