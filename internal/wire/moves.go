package wire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

// NewMove takes any move that the server gave out, with all its fields.
type NewMove struct {
	Action engine.Action `json:"action"`
	// For a bid. Under grab bidding, a call and a grab are both 1.
	Bid *int `json:"bid" minimum:"1" maximum:"3" validate:"optional"`
	// For a play.
	Cards PlayedCards `json:"cards" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// With wild cards: the reading that the cards are to have. Left out, it is that of play, or else the one that is legal now.
	As Cards `json:"as" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// The game's seq as the mover saw it. Only with it is a retry safe.
	Seq *int `json:"seq" validate:"optional"`
	// If given, it must be the token's seat.
	Seat *int `json:"seat" validate:"optional"`

	// The rest is what the server adds to the moves that it gives out. Only a wild game reads play.
	Play        *replay.Play `json:"play" swaggerignore:"true"`
	By          string       `json:"by" swaggerignore:"true"`
	At          string       `json:"at" swaggerignore:"true"`
	Reason      *HintReason  `json:"reason" swaggerignore:"true"`
	Probability float64      `json:"probability" swaggerignore:"true"`
	WinChance   float64      `json:"win_chance" swaggerignore:"true"`
}

var actions = []engine.Action{engine.ActionBid, engine.ActionDouble, engine.ActionPlay, engine.ActionPass, engine.ActionShow}

// Check folds the action's letter case, and refuses fields that do not go together.
func (m *NewMove) Check() error {
	action := engine.Action(strings.ToLower(strings.TrimSpace(string(m.Action))))
	switch {
	case !slices.Contains(actions, action):
		return problem.New(problem.BadRequest, "unknown_action", "given", m.Action).At("action")
	case action == engine.ActionBid && m.Bid == nil:
		return Missing("bid")
	case action == engine.ActionPlay && !m.Cards.Given:
		return Missing("cards")
	case action != engine.ActionBid && m.BidOrZero() != 0:
		return problem.New(problem.BadRequest, "action_has_no_bid", "action", action).At("bid")
	case action != engine.ActionPlay && m.Cards.Len() > 0:
		return problem.New(problem.BadRequest, "action_has_no_cards", "action", action).At("cards")
	case action != engine.ActionPlay && m.As.Len() > 0:
		return problem.New(problem.BadRequest, "action_has_no_cards", "action", action).At("as")
	case m.Seq != nil && *m.Seq < 0:
		return problem.New(problem.BadRequest, "negative", "field", "seq")
	}
	m.Action = action
	return nil
}

// BidOrZero returns the bid as the engine takes it.
func (m *NewMove) BidOrZero() int { return *cmp.Or(m.Bid, new(0)) }

// For finds the move's cards in the hand of the seat to move. It does not check that the move is legal.
func (m *NewMove) For(game *engine.Game) (engine.Move, error) {
	if err := game.CheckPhase(m.Action); err != nil {
		return engine.Move{}, err
	}
	cards, err := game.Rules().FromHand(game.Hand(game.Turn()), m.Cards.Selection)
	as, unreadableAs := m.Reading(game.Rules())
	return engine.Move{Seat: game.Turn(), Action: m.Action, Bid: m.BidOrZero(), Cards: cards, As: as}, cmp.Or(m.Cards.Unreadable, err, unreadableAs)
}

// Reading returns the reading that a play names, or 0 if it names none.
func (m *NewMove) Reading(rules engine.Rules) (engine.Counts, error) {
	if m.As.Len() > 0 || m.Action != engine.ActionPlay {
		return m.As.Ranks(rules, "as")
	}
	reading, err := m.Play.Reading(rules)
	return reading, InField("play", err)
}

type MoveList struct {
	Data []replay.Move `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
}

// Hint is a suggested move. It can be sent as a move just as it is.
type Hint struct {
	replay.Move
	Reason HintReason `json:"reason"`
	// How likely the strong bot's policy is to make this play; null for other moves, and from easy.
	Probability *float64 `json:"probability" example:"0.82" extensions:"x-nullable"`
	// The chance that this seat's side wins after it, as far as the seat can see.
	WinChance *float64 `json:"win_chance" example:"0.61" extensions:"x-nullable"`
}

// HintReason is why a move is worth making.
type HintReason struct {
	// Stable, for a program. docs/bots.md lists the codes.
	Code phrase.Reason `json:"code" swaggertype:"string" example:"strong_hand"`
	// For a person, in the language of Accept-Language.
	Text string `json:"text"`
	// The values in that sentence, by name.
	Params map[string]any `json:"params"`
}

type HintList struct {
	// At most five, best first.
	Data []Hint `json:"data"`
	// Whose hints they are: the expert's, unless the server is busy, the client has used half of its computing time, or the order of the moves is not known. In a game without networks they are easy's. Left out if there are none.
	Bot string `json:"bot,omitempty" enums:"expert,strong,easy" validate:"optional"`
}
