package engine

import "slices"

// Phase is the stage that a game is in.
type Phase string

// The phases, in order. A [Game] is never in PhaseWaiting, which names the time
// before the deal.
const (
	PhaseWaiting  Phase = "waiting"
	PhaseBidding  Phase = "bidding"
	PhaseDoubling Phase = "doubling"
	PhasePlaying  Phase = "playing"
	PhaseFinished Phase = "finished"
)

// Game is one game with all its secrets. Show players a [View] instead. It is
// safe for concurrent reads, but not while a move is being applied.
type Game struct {
	setup      Setup
	deal       Deal
	dealNumber int
	phase      Phase
	position   Position // also keeps the turn and the landlord before the play
	seats      [MaxSeats]seatState
	auction    auction
	shown      bool // whether the landlord's hand is open
	moves      []Move
	toBeatSeq  int
	result     *Result
}

type seatState struct {
	hand, played CardSet
	spoke        bool
	bid          int // 0 for a pass
	doubled      bool
	plays        int
}

// NewGame deals the first hands. It fails as [Setup.Check] does.
func NewGame(setup Setup) (*Game, error) {
	if err := setup.Check(); err != nil {
		return nil, err
	}
	setup.Rules = setup.Rules.WithoutWildRank() // they may be those of another deal
	setup.Entropy = slices.Clone(setup.Entropy)
	if setup.Deal != nil {
		setup.Deal = new(setup.Deal.clone())
	}
	game := &Game{setup: setup}
	game.startDeal(0)
	return game, nil
}

func (d Deal) clone() Deal {
	d.Hands = slices.Clone(d.Hands)
	if d.WildRank != nil {
		d.WildRank = new(*d.WildRank)
	}
	return d
}

func (g *Game) startDeal(number int) {
	if g.setup.Deal != nil {
		g.deal = *g.setup.Deal
	} else {
		g.deal = g.setup.Rules.Shuffle(g.setup.Seed, g.setup.Entropy, number)
		if g.setup.Bid > 0 {
			g.deal.Landlord, g.deal.Bid = g.setup.Landlord, g.setup.Bid
		}
	}
	g.dealNumber, g.phase, g.auction = number, PhaseBidding, auction{}
	g.position = Position{Rules: g.setup.Rules, Landlord: NoSeat, Turn: g.deal.FirstBidder}
	for seat, hand := range g.deal.Hands {
		g.seats[seat] = seatState{hand: hand}
	}
	if g.deal.Bid > 0 {
		g.auction.bid, g.auction.leader = g.deal.Bid, g.deal.Landlord
		g.takeKitty()
	}
}

// Clone returns a game that can go on without changing this one.
func (g *Game) Clone() *Game {
	clone := *g
	clone.moves = g.Moves() // with no room to spare, so its next move copies them
	return &clone
}

// Rules returns the game's rules. They have the wild rank once everybody may know it.
func (g *Game) Rules() Rules { return g.position.Rules }

// Phase returns the stage that the game is in.
func (g *Game) Phase() Phase { return g.phase }

// Turn returns the seat to move, or [NoSeat] once the game is over.
func (g *Game) Turn() int {
	if g.phase == PhaseFinished {
		return NoSeat
	}
	return g.position.Turn
}

// Deal returns the deal being played, and its number: how many deals before it
// everybody passed.
func (g *Game) Deal() (deal Deal, number int) { return g.deal.clone(), g.dealNumber }

// Hand returns the cards that a seat holds now.
func (g *Game) Hand(seat int) CardSet { return g.seats[seat].hand }

// Moves returns the moves so far, which the caller must not change.
func (g *Game) Moves() []Move { return slices.Clip(g.moves) }

// Position returns the card play as it stands, for search. It has a meaning
// only in [PhasePlaying].
func (g *Game) Position() Position { return g.position }

// CheckTurn fails with [ErrGameOver] or [ErrNotYourTurn] unless seat is to move.
func (g *Game) CheckTurn(seat int) error {
	switch {
	case g.phase == PhaseFinished:
		return refuse(ErrGameOver, "game_over")
	case seat != g.position.Turn:
		return refuse(ErrNotYourTurn, "not_your_turn", "turn", g.position.Turn, "seat", seat)
	}
	return nil
}

// CheckPhase fails with [ErrWrongPhase] if action has no place in this phase.
func (g *Game) CheckPhase(action Action) error {
	own := ActionPlay
	switch g.phase {
	case PhaseBidding:
		own = ActionBid
	case PhaseDoubling:
		own = ActionDouble
	}
	if action == ActionShow {
		return g.checkShow()
	}
	if action != own && action != ActionPass {
		return refuse(ErrWrongPhase, "wrong_phase", "action", action, "phase", g.phase, "allowed", own)
	}
	return nil
}

func (g *Game) checkShow() error {
	switch {
	case !g.setup.Rules.showing:
		return refuse(ErrWrongPhase, "showing_is_off")
	case g.shown:
		return refuse(ErrWrongPhase, "already_shown")
	case g.phase != PhasePlaying || g.seats[g.position.Landlord].plays > 0:
		return refuse(ErrWrongPhase, "show_before_lead")
	}
	return nil
}

// Apply makes a move and returns it with its Play filled in. A refused move
// changes nothing, and its error tells no more than the mover may know.
func (g *Game) Apply(move Move) (Move, error) {
	if err := move.checkForm(); err != nil {
		return Move{}, err
	}
	if err := g.CheckTurn(move.Seat); err != nil {
		return Move{}, err
	}
	if err := g.CheckPhase(move.Action); err != nil {
		return Move{}, err
	}
	as := move.As
	if as == 0 && g.setup.Rules.wild {
		as = move.Play.Reading()
	}
	move.Play, move.As = Play{}, 0
	var err error
	switch {
	case g.phase == PhaseBidding:
		err = g.speak(move)
	case g.phase == PhaseDoubling:
		g.double(move)
	case move.Action == ActionShow:
		g.shown = true
	default:
		move.Play, err = g.play(move, as)
	}
	if err != nil {
		return Move{}, err
	}
	if g.moves == nil {
		g.moves = make([]Move, 0, 32) // spares most games five copies as they grow
	}
	g.moves = append(g.moves, move)
	return move, nil
}

func (g *Game) play(move Move, as Counts) (Play, error) {
	if move.Action == ActionPass {
		if g.position.ToBeat.IsPass() {
			return Play{}, refuse(ErrMustLead, "must_lead")
		}
		g.position.Do(Play{})
		return Play{}, nil
	}
	play, err := g.checkPlay(move, as)
	if err != nil {
		return Play{}, err
	}
	seat := &g.seats[move.Seat]
	seat.hand, seat.played = seat.hand.Without(move.Cards), seat.played.Union(move.Cards)
	seat.plays++
	g.toBeatSeq = len(g.moves)
	if g.position.Do(play) {
		g.finishPlayedOut(move.Seat)
	}
	return play, nil
}

func (g *Game) checkPlay(move Move, as Counts) (Play, error) {
	rules := &g.position.Rules
	if hand := g.seats[move.Seat].hand; !hand.Contains(move.Cards) {
		_, err := rules.FromHand(hand, Indices(move.Cards.Indices()...))
		return Play{}, err
	}
	play, err := rules.Read(rules.Count(move.Cards), as, g.position.ToBeat)
	if err != nil {
		return Play{}, err
	}
	if play.Type == Bomb && !g.position.mayBomb() {
		return Play{}, refuse(ErrBombLimit, "no_bombs_left", "most", g.position.BombLimit[move.Seat])
	}
	return play, nil
}

func (g *Game) seatAfter(seat int) int { return (seat + 1) % g.setup.Rules.Seats() }
