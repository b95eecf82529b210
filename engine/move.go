package engine

import "fmt"

// Action is what a move does.
type Action string

// The actions. Under grab bidding, a call and a grab are both a bid of 1; a
// redouble is the landlord's double. After a show, the landlord is still to move.
const (
	ActionBid    Action = "bid"
	ActionDouble Action = "double"
	ActionPlay   Action = "play"
	ActionPass   Action = "pass"
	ActionShow   Action = "show"
)

// Move is one turn of one seat. It is a comparable value.
type Move struct {
	Seat   int
	Action Action
	Bid    int     // for ActionBid
	Cards  CardSet // for ActionPlay
	// Play is Cards with their reading, which Game.Apply fills in.
	Play Play
	// As names the reading that wild cards are to have. Left at 0, it is that of Play, or
	// else the only one that is legal. Game.Apply clears it.
	As Counts
}

// String writes the move without its seat: "pass", "bid 2", "double", "show" or "33344".
func (m Move) String() string {
	switch {
	case m.Action == ActionBid:
		return fmt.Sprintf("bid %d", m.Bid)
	case m.Action == ActionPlay && !m.Play.IsPass():
		return m.Play.String()
	}
	return string(m.Action)
}

func (m *Move) checkForm() error {
	switch m.Action {
	case ActionBid, ActionDouble, ActionPlay, ActionPass, ActionShow:
	default:
		return refuse(ErrBadMove, "unknown_action", "given", m.Action)
	}
	if m.Action != ActionBid && m.Bid != 0 {
		return refuse(ErrBadMove, "action_has_no_bid", "action", m.Action)
	}
	if m.Action != ActionPlay && (!m.Cards.Empty() || m.As != 0) {
		return refuse(ErrBadMove, "action_has_no_cards", "action", m.Action)
	}
	return nil
}
