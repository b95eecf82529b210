package engine

// Position is the card play of a game, by rank and with every hand open. It is
// the path for search: copy it freely, and give [Position.Do] only what
// [Position.AppendPlays] offered, since nothing is checked.
type Position struct {
	Rules    Rules
	Hands    [MaxSeats]Counts
	Landlord int
	Turn     int
	// ToBeat is the play on the table, made by ToBeatSeat; zero on a lead.
	ToBeat     Play
	ToBeatSeat int
	// DoublingBombs counts how often bombs have doubled the score so far.
	DoublingBombs int
	// BombLimit is how many bombs each seat may play in all; 0 is any number.
	BombLimit   [MaxSeats]uint8
	BombsPlayed [MaxSeats]uint8
}

// AppendPlays appends to dst what the seat to move may do: its plays as
// [Rules.AppendPlays] orders them, then the zero Play if it may pass.
func (p *Position) AppendPlays(dst []Play) []Play {
	hand := p.Hands[p.Turn]
	if p.Rules.altersPlays() {
		dst = p.Rules.appendAltered(dst, hand, p.ToBeat, p.mayBomb())
	} else if dst = p.Rules.appendOrdinary(dst, hand, p.ToBeat); p.Rules.holdsBomb(hand) && p.mayBomb() {
		dst = p.Rules.appendBombs(dst, hand, p.ToBeat)
	}
	if !p.ToBeat.IsPass() {
		dst = append(dst, Play{})
	}
	return dst
}

func (p *Position) mayBomb() bool {
	limit := p.BombLimit[p.Turn]
	return limit == 0 || p.BombsPlayed[p.Turn] < limit
}

// Do makes a play, or passes for the zero Play, and reports whether that ended
// the game. Turn then stays on the seat that went out.
func (p *Position) Do(play Play) (over bool) {
	seat := p.Turn
	if !play.IsPass() {
		p.Hands[seat] -= play.Counts
		p.ToBeat, p.ToBeatSeat = play, seat
		if play.Type == Bomb {
			p.BombsPlayed[seat]++
			p.DoublingBombs += p.Rules.Doublings(play)
		}
		if p.Hands[seat] == 0 {
			return true
		}
	}
	if seat++; seat == int(p.Rules.seats) {
		seat = 0
	}
	p.Turn = seat
	if seat == p.ToBeatSeat {
		p.ToBeat = Play{}
	}
	return false
}
