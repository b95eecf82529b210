package outside

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
)

// Protocol is which of Botzone's two games a program was written for.
type Protocol int

// The protocols.
const (
	EitherGame Protocol = 0 // asked as suits the table
	Game1      Protocol = 1 // FightTheLandlord, which has no bidding
	Game2      Protocol = 2 // FightTheLandlord2
)

// keepRunning is the line with which a program asks not to be started anew.
const keepRunning = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"

// request is one question to a seat. Only the first of the play has more than History.
type request struct {
	History    [][]int `json:"history,omitzero"`
	Own        []int   `json:"own,omitzero"`
	Bid        []int   `json:"bid,omitzero"`
	PublicCard []int   `json:"publiccard,omitzero"`
	Landlord   *int    `json:"landlord,omitzero"`
	Pos        *int    `json:"pos,omitzero"`
	FinalBid   *int    `json:"finalbid,omitzero"`
}

// envelope is a fresh process's input: all that its seat was asked, and answered.
type envelope struct {
	Requests   []request        `json:"requests"`
	Responses  []jsontext.Value `json:"responses"`
	Data       jsontext.Value   `json:"data,omitzero"`
	GlobalData jsontext.Value   `json:"globaldata,omitzero"`
}

// lenient lets through what programs really write, such as debug text in GBK.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

func encode(value any) []byte {
	text, err := json.Marshal(value, lenient)
	if err != nil {
		panic(err) // every raw value in it was read with the same options
	}
	return text
}

// Preset names the rules of its game. EitherGame has none.
func (p Protocol) Preset() string { return [...]string{"", "botzone-1", "botzone"}[p] }

// CheckRules refuses a game that the protocols have no words for.
func CheckRules(rules engine.Rules) error {
	if rules.Wild() {
		return errors.New("a Botzone program cannot play with wild cards: its protocol has no wild rank and no readings")
	}
	return nil
}

// at settles EitherGame for a table: by the shuttles, in which alone the two presets
// differ, or else by whether there is bidding.
func (p Protocol) at(view *engine.View) Protocol {
	switch shuttles := view.Rules.Options().Shuttles; {
	case p != EitherGame:
		return p
	case shuttles == engine.ShuttlesOneWing:
		return Game1
	case shuttles == engine.ShuttlesTwoWings || view.Phase == engine.PhaseBidding || spoken(view) > 0:
		return Game2
	}
	return Game1
}

// canAsk reports whether the protocol has a request for this turn.
func (p Protocol) canAsk(view *engine.View) bool {
	return view.Phase == engine.PhasePlaying || view.Phase == engine.PhaseBidding && p.asksBids(view)
}

func (p Protocol) asksBids(view *engine.View) bool {
	return p == Game2 && view.Rules.Options().Bidding == engine.BiddingPoints
}

// spoken counts the seats that have had a turn in this deal's bidding.
func spoken(view *engine.View) (seats int) {
	for _, seat := range view.Seats {
		if seat.Spoke {
			seats++
		}
	}
	return seats
}

// envelope writes the seat's side of this deal, up to the request that it must now
// answer. Since it comes from the view, it can hold no hidden card.
func (p Protocol) envelope(view *engine.View) envelope {
	seats := view.Rules.Seats()
	moves := view.Moves[view.DealNumber*seats:]
	var told envelope
	if p.asksBids(view) {
		bids := []int{}
		for _, move := range moves[:spoken(view)] {
			if move.Seat == view.Seat {
				told.Requests, told.Responses = []request{{Own: dealt(view).Indices(), Bid: bids}}, []jsontext.Value{response(move, true)}
			}
			bids = append(bids, move.Bid)
		}
		if view.Phase == engine.PhaseBidding {
			return envelope{Requests: []request{{Own: dealt(view).Indices(), Bid: bids}}}
		}
	}

	// Turns that nobody has had yet read as passes.
	turns, first := slices.Repeat([][]int{{}}, seats-1), len(told.Requests)
	ask := func() { told.Requests = append(told.Requests, request{History: turns[len(turns)-seats+1:]}) }
	if lead := slices.IndexFunc(moves, func(move engine.Move) bool { return move.Action == engine.ActionPlay }); lead >= 0 {
		for _, move := range moves[lead:] {
			if move.Seat == view.Seat {
				ask()
				told.Responses = append(told.Responses, response(move, false))
			}
			turns = append(turns, move.Cards.Indices())
		}
	}
	ask()
	p.introduce(&told.Requests[first], view, moves)
	return told
}

// introduce fills in the first request of the play.
func (p Protocol) introduce(first *request, view *engine.View, moves []engine.Move) {
	first.Own, first.PublicCard = dealt(view).Indices(), view.Kitty.Indices()
	if p == Game1 {
		first.Own = view.Hand.Union(view.Seats[view.Seat].Played).Indices()
		return
	}
	// Botzone numbers the seats from the first to bid.
	zero, seats := view.Landlord, view.Rules.Seats()
	if spoken(view) > 0 {
		zero = moves[0].Seat
	}
	first.Landlord, first.Pos = new((view.Landlord-zero+seats)%seats), new((view.Seat-zero+seats)%seats)
	first.FinalBid = new(view.Bid)
}

// dealt returns the seat's cards before the kitty was taken.
func dealt(view *engine.View) engine.CardSet {
	return view.Hand.Union(view.Seats[view.Seat].Played).Without(view.Kitty)
}

// response writes a move as a program does: a number in the bidding, else its cards.
func response(move engine.Move, bidding bool) jsontext.Value {
	if bidding {
		return encode(move.Bid)
	}
	return encode(move.Cards.Indices())
}
