package engine

// View is all that one seat, or a spectator, may know of a game. It holds no other
// seat's hand unless that was shown, so whatever is built from it keeps the game's secrets.
type View struct {
	Rules Rules   // with the wild rank, once there is a landlord
	Seat  int     // NoSeat for a spectator
	Hand  CardSet // empty for a spectator
	Phase Phase
	Turn  int // NoSeat once the game is over

	DealNumber int
	Landlord   int // NoSeat until the bidding has ended
	Bid        int // the highest so far; 0 if there is none
	// Doublings counts grabs, a show, the doublings of bombs and, at the end, a spring,
	// whatever the ceiling. A farmer's own double is in Seats.
	Doublings int
	Kitty     CardSet // empty while this viewer may not see it
	Seats     []SeatView

	// ToBeat is the play on the table, and ToBeatSeq its index in Moves. On a
	// lead, and outside the play, ToBeat is the zero Move.
	ToBeat    Move
	ToBeatSeq int
	Moves     []Move  // shared with the game: do not change them
	Result    *Result // nil until the game is over
}

// SeatView is what everybody knows of one seat.
type SeatView struct {
	Spoke     bool // whether it has had a turn in this deal's bidding
	Bid       int  // 0 if it passed
	Doubled   bool
	CardsLeft int
	Played    CardSet
	// Shown is whether it has shown its hand, and Hand is then the cards that it holds.
	Shown bool
	Hand  CardSet
	// BombLimit is how many bombs it may play in all; 0 is any number.
	BombLimit   int
	BombsPlayed int
}

// View returns the game as seat sees it. Any number that is no seat, such as
// [NoSeat], gives a spectator's view.
func (g *Game) View(seat int) View {
	rules := g.Rules()
	view := View{
		Rules: rules, Seat: NoSeat, Phase: g.phase, Turn: g.Turn(),
		DealNumber: g.dealNumber, Landlord: g.position.Landlord, Bid: g.auction.bid, Doublings: g.doublings(),
		Seats: make([]SeatView, rules.seats), Moves: g.Moves(), Result: g.Result(),
	}
	for i := range view.Seats {
		state := &g.seats[i]
		view.Seats[i] = SeatView{
			Spoke: state.spoke, Bid: state.bid, Doubled: state.doubled,
			CardsLeft: state.hand.Len(), Played: state.played,
			BombLimit: int(g.position.BombLimit[i]), BombsPlayed: int(g.position.BombsPlayed[i]),
		}
		if g.shown && i == view.Landlord {
			view.Seats[i].Shown, view.Seats[i].Hand = true, state.hand
		}
		if i == seat {
			view.Seat, view.Hand = seat, state.hand
		}
	}
	kittyTaken := view.Landlord != NoSeat
	if g.phase == PhaseFinished || kittyTaken && (!rules.hiddenKitty || view.Seat == view.Landlord) {
		view.Kitty = g.deal.Kitty
	}
	if g.phase == PhasePlaying && !g.position.ToBeat.IsPass() {
		view.ToBeat, view.ToBeatSeq = g.moves[g.toBeatSeq], g.toBeatSeq
	}
	return view
}

// Unseen returns the cards that are neither in the viewer's hand nor played:
// the other hands, even one that is shown, and the kitty until it is taken.
func (v *View) Unseen() CardSet {
	unseen := v.Rules.Pack().Without(v.Hand)
	for _, seat := range v.Seats {
		unseen = unseen.Without(seat.Played)
	}
	return unseen
}

// MyTurn reports whether the viewer is a seat, and is to move.
func (v *View) MyTurn() bool { return v.Seat != NoSeat && v.Seat == v.Turn }

// MayShow reports whether the viewer may show its hand now.
func (v *View) MayShow() bool {
	return v.Rules.showing && v.Phase == PhasePlaying && v.MyTurn() && v.Seat == v.Landlord &&
		!v.Seats[v.Seat].Shown && v.Seats[v.Seat].Played.Empty()
}

// AppendPlays appends to dst the viewer's legal plays by rank, as
// [Position.AppendPlays] does. It appends nothing outside the play, or when
// another seat is to move.
func (v *View) AppendPlays(dst []Play) []Play {
	if !v.MyTurn() || v.Phase != PhasePlaying {
		return dst
	}
	own := v.Seats[v.Seat]
	position := Position{Rules: v.Rules, ToBeat: v.ToBeat.Play}
	position.Hands[0] = v.Rules.Count(v.Hand)
	position.BombLimit[0], position.BombsPlayed[0] = uint8(own.BombLimit), uint8(own.BombsPlayed)
	return position.AppendPlays(dst)
}

// MoveFor returns the viewer's move that makes a play with the lowest fitting
// cards of its hand, or its pass for the zero Play.
func (v *View) MoveFor(play Play) Move {
	if play.IsPass() {
		return Move{Seat: v.Seat, Action: ActionPass}
	}
	return Move{Seat: v.Seat, Action: ActionPlay, Cards: v.Rules.Take(v.Hand, play.Counts), Play: play}
}

// LegalMoves returns what the viewer may do now: each distinct play by rank
// once, and last the pass or the show where it is allowed. It is empty out of turn.
func (v *View) LegalMoves() []Move {
	if !v.MyTurn() {
		return nil
	}
	var moves []Move
	switch v.Phase {
	case PhaseBidding:
		for bid, highest := v.Rules.bidRange(v.Bid); bid <= highest; bid++ {
			moves = append(moves, Move{Seat: v.Seat, Action: ActionBid, Bid: bid})
		}
	case PhaseDoubling:
		moves = append(moves, Move{Seat: v.Seat, Action: ActionDouble})
	default:
		plays := v.AppendPlays(make([]Play, 0, 64))
		moves = make([]Move, len(plays))
		for i, play := range plays {
			moves[i] = v.MoveFor(play)
		}
		if v.MayShow() {
			moves = append(moves, Move{Seat: v.Seat, Action: ActionShow})
		}
		return moves
	}
	return append(moves, Move{Seat: v.Seat, Action: ActionPass})
}
