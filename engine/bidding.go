package engine

// MaxBid is the highest bid, which ends the bidding at once.
const MaxBid = 3

// maxDeals is how many deals of a seed may be passed before the game ends.
const maxDeals = 3

// auction is the bidding of one deal.
type auction struct {
	turns  int
	bid    int // the highest so far
	leader int // who would be the landlord now, if bid is above 0
	caller int // who bid first
	grabs  int
}

// bidRange returns the bids that may follow the highest so far.
func (r Rules) bidRange(highest int) (low, high int) {
	if r.grab {
		return 1, 1
	}
	return highest + 1, MaxBid
}

func (g *Game) speak(move Move) error {
	rules, auction := g.setup.Rules, &g.auction
	if move.Action == ActionBid {
		if err := rules.checkBid(move.Bid, auction.bid); err != nil {
			return err
		}
		if auction.bid == 0 {
			auction.caller = move.Seat
		} else if rules.grab {
			auction.grabs++
		}
		auction.bid, auction.leader = move.Bid, move.Seat
	}
	seat := &g.seats[move.Seat]
	seat.spoke, seat.bid = true, max(seat.bid, move.Bid)
	auction.turns++

	switch {
	case auction.turns < rules.Seats() && auction.bid < MaxBid:
		g.position.Turn = g.seatAfter(move.Seat)
	case auction.turns == rules.Seats() && auction.grabs > 0:
		g.position.Turn = auction.caller
	case auction.bid > 0:
		g.takeKitty()
	case rules.neverRedeals:
		auction.bid, auction.leader = 1, g.deal.FirstBidder
		g.takeKitty()
	case g.setup.Deal == nil && g.dealNumber+1 < maxDeals:
		g.startDeal(g.dealNumber + 1)
	default:
		g.finishUnplayed(AllPassed)
	}
	return nil
}

func (r Rules) checkBid(bid, highest int) error {
	switch low, high := r.bidRange(highest); {
	case bid >= low && bid <= high:
		return nil
	case r.grab:
		return refuse(ErrBadBid, "bid_not_one", "given", bid)
	case bid < 1 || bid > MaxBid:
		return refuse(ErrBadBid, "bid_out_of_range", "given", bid)
	}
	return refuse(ErrBadBid, "bid_too_low", "highest", highest)
}

// takeKitty ends the bidding.
func (g *Game) takeKitty() {
	rules, landlord := g.setup.Rules, g.auction.leader
	g.seats[landlord].hand = g.seats[landlord].hand.Union(g.deal.Kitty)
	for seat, state := range g.seats[:rules.seats] {
		g.position.Hands[seat] = rules.Count(state.hand)
		if rules.bombLimit && seat != landlord && state.spoke {
			g.position.BombLimit[seat] = uint8(max(state.bid, 1))
		}
	}
	g.position.Landlord = landlord
	g.turnUpWildRank()
	if rules.doubling {
		g.phase, g.position.Turn = PhaseDoubling, g.seatAfter(landlord)
	} else {
		g.phase, g.position.Turn = PhasePlaying, landlord
	}
}

// turnUpWildRank puts the wild rank into the rules that views are made from.
func (g *Game) turnUpWildRank() {
	if rank := g.deal.WildRank; rank != nil {
		g.position.Rules.wildCards = uint8(*rank) + 1
	}
}

// double takes a turn of the doubling phase, which reaches the landlord only if
// a farmer doubled.
func (g *Game) double(move Move) {
	g.seats[move.Seat].doubled = move.Action == ActionDouble
	landlord, next := g.position.Landlord, g.seatAfter(move.Seat)
	anyDoubled := false
	for _, seat := range g.seats {
		anyDoubled = anyDoubled || seat.doubled
	}
	if move.Seat == landlord || next == landlord && !anyDoubled {
		g.phase, next = PhasePlaying, landlord
	}
	g.position.Turn = next
}
