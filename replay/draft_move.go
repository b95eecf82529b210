package replay

import (
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

type draftMove struct {
	Seq    *int          `json:"seq"`
	Seat   *int          `json:"seat"`
	Action engine.Action `json:"action"`
	Bid    int           `json:"bid"`
	Cards  draftCards    `json:"cards"`
	As     draftCards    `json:"as"`
	Play   *Play         `json:"play"`
	By     *By           `json:"by"`
	At     *time.Time    `json:"at"`

	line int
	// opensTrick says that everybody has passed the play before this one.
	opensTrick bool
	// written is the move as it was typed, where passes left out hide its seq.
	written string
	// who is its seat's label, and cardText its cards, as they were typed.
	who      who
	cardText string
	// wilds are the cards that are said to stand for As, as in [typedReading].
	wilds *engine.Selection
	// bomb is set if the cards are called a bomb, to its grade if that is named.
	bomb *engine.BombGrade
}

// play makes the draft's moves in game, and writes them into record.
func (d *draft) play(record *Record, game *engine.Game) error {
	dealt := d.Deal.selections(game.Rules())
	for i := range d.Moves {
		given := d.Moves[i]
		given.Cards.Selection = game.Rules().Settle(given.Cards.Selection, dealt...)
		if landlord := game.Position().Landlord; given.Seat == nil && landlord != engine.NoSeat {
			given.takeSeat(landlord, game.Rules().Seats())
		}
		for d.mayOmitPasses && given.followsAPass(game) {
			pass, err := game.Apply(engine.Move{Seat: game.Turn(), Action: engine.ActionPass})
			if err != nil {
				break // a leader cannot pass, so the move itself is out of turn
			}
			record.Moves = append(record.Moves, MoveOf(len(record.Moves), pass))
		}
		seq := len(record.Moves)
		move, err := given.make(game, seq)
		if err != nil && given.written != "" {
			return onLine(given.line, blameMove(seq, inWords(given.written, d.explain(&given, game, err))))
		} else if err != nil {
			return onLine(given.line, blameMove(seq, err))
		}
		record.Moves = append(record.Moves, move)
	}
	return nil
}

// needsLandlord reports whether the move is one of the card play, which the landlord opens.
func (m *draftMove) needsLandlord() bool {
	return m.Action == engine.ActionPlay || m.Action == engine.ActionShow
}

// takeSeat gives a move that is labelled with a role its seat.
func (m *draftMove) takeSeat(landlord, seats int) {
	if steps, hasPlace := m.who.role.after(seats); hasPlace {
		m.Seat = new((landlord + steps) % seats)
	}
}

func (m *draftMove) followsAPass(game *engine.Game) bool {
	switch {
	case game.Phase() == engine.PhaseDoubling && m.needsLandlord():
		return true
	case game.Phase() == engine.PhaseDoubling:
	case game.Phase() != engine.PhasePlaying:
		return false
	case m.opensTrick && !game.Position().ToBeat.IsPass():
		return true
	}
	return m.Seat != nil && *m.Seat != game.Turn() && *m.Seat < game.Rules().Seats()
}

func (m *draftMove) make(game *engine.Game, seq int) (Move, error) {
	if valueOr(m.Seq, seq) != seq {
		return Move{}, refuse("wrong_seq", "given", *m.Seq)
	}
	move := engine.Move{Seat: valueOr(m.Seat, game.Turn()), Action: m.Action, Bid: m.Bid}
	err := game.CheckTurn(move.Seat)
	if err == nil && move.Action == engine.ActionPlay {
		err = game.CheckPhase(move.Action)
	}
	if err == nil {
		move.Cards, move.As, err = m.cardsAndReading(game.Rules(), game.Hand(move.Seat))
	}
	if err == nil {
		move, err = game.Apply(move)
	}
	if err == nil && m.Play != nil && game.Rules().Wild() {
		err = m.Play.verify(move.Play)
	}
	if err != nil {
		return Move{}, m.withWayToChoose(err)
	}
	written := MoveOf(seq, move)
	written.By, written.At = m.By, m.At
	if m.Play != nil {
		written.Play = m.Play
	}
	return written, written.settleLabels()
}
