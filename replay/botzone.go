package replay

import (
	"bytes"
	"errors"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
)

// botzoneLog finds the member that a Botzone match has, and a record has not.
var botzoneLog = regexp.MustCompile(`"log"\s*:`)

// botzoneMatch is what is read of a match. The site adds fields freely, so others are ignored.
type botzoneMatch struct {
	// InitData is a botzoneDeal, or one in a string.
	InitData jsontext.Value `json:"initdata"`
	Log      []struct {
		// Output is the judge's. A bot's entry has none, and is not to be believed: the judge may have moved for it.
		Output *botzoneOutput `json:"output"`
	} `json:"log"`
}

type botzoneDeal struct {
	Allocation botzoneHands `json:"allocation"`
	PublicCard botzoneCards `json:"publiccard"`
}

// botzoneHands are exactly three, so that a small input cannot fill much memory.
type botzoneHands []botzoneCards

func (h *botzoneHands) UnmarshalJSON(data []byte) error {
	var hands [3]botzoneCards
	err := json.Unmarshal(data, &hands)
	if why, ok := errors.AsType[*engine.Refusal](err); ok {
		return why
	} else if err != nil {
		return refuse("botzone_no_deal")
	}
	*h = hands[:]
	return nil
}

// botzoneCards are indices alone. As text, "33" would be taken for a pair of threes.
type botzoneCards draftCards

func (c *botzoneCards) UnmarshalJSON(data []byte) error {
	if bytes.ContainsRune(data, '"') || (*draftCards)(c).UnmarshalJSON(data) != nil {
		return refuse("botzone_cards")
	}
	return nil
}

type botzoneOutput struct {
	Command string         `json:"command"`
	Content jsontext.Value `json:"content"`
	Display struct {
		botzoneDeal
		Bid   []int `json:"bid"`
		Event *struct {
			Player int `json:"player"`
			// Action is any JSON at all if it ended the match as a fault.
			Action jsontext.Value `json:"action"`
		} `json:"event"`
		// Errored has a reason for each seat that game 2's judge has taken over, and ErrorInfo is game 1's fault.
		Errored   []*string `json:"errored"`
		ErrorInfo any       `json:"errorInfo"`
	} `json:"display"`
}

// readBotzone reads the log of a match of FightTheLandlord (game 1) or FightTheLandlord2.
func (d *draft) readBotzone(text string, firstLine int) error {
	var match botzoneMatch
	// Bots write what they like into a log, half a character too.
	if err := json.Unmarshal([]byte(text), &match, jsontext.AllowInvalidUTF8(true)); err != nil {
		return jsonFault(err, text, firstLine)
	}
	var outputs []*botzoneOutput
	for _, entry := range match.Log {
		if entry.Output != nil {
			outputs = append(outputs, entry.Output)
		}
	}
	switch {
	case len(outputs) > maxMoves:
		return lengthFault()
	case len(outputs) == 0 || outputs[len(outputs)-1].Command != "finish":
		return fault("result", "botzone_unfinished")
	}
	deal := outputs[0].Display.botzoneDeal
	if deal.Allocation == nil {
		deal = match.initialDeal()
	}
	if len(deal.Allocation) == 0 {
		return fault("deal", "botzone_no_deal")
	}
	for _, hand := range deal.Allocation {
		d.Deal.Hands = append(d.Deal.Hands, draftCards(hand))
	}
	d.Deal.Kitty = draftCards(deal.PublicCard)
	preset, hasBidding := "botzone", deal.Allocation[0].Len() != engine.OneDeck().MaxHandSize()
	if !hasBidding {
		preset, d.Deal.Landlord = "botzone-1", new(0)
	}
	rules, err := engine.ChooseRules(preset, "", engine.Options{})
	if err != nil {
		return blame("rules", err)
	}
	d.Rules, d.Options = rules.Name(), rules.Options()
	if err := d.readBotzoneMoves(outputs); err != nil {
		return err
	}
	return d.Result.readBotzone(outputs[len(outputs)-1], hasBidding)
}

// initialDeal returns no hands if the match's initdata has none that can be read.
func (m *botzoneMatch) initialDeal() (deal botzoneDeal) {
	data, inString := m.InitData, ""
	if json.Unmarshal(data, &inString) == nil {
		data = []byte(inString)
	}
	if json.Unmarshal(data, &deal) != nil {
		return botzoneDeal{}
	}
	return deal
}

func (d *draft) readBotzoneMoves(outputs []*botzoneOutput) error {
	var errored []*string
	by := func(seat int) *By {
		if seat >= 0 && seat < len(errored) && errored[seat] != nil {
			return new(ByClock)
		}
		return nil
	}
	bids, seats := 0, engine.OneDeck().Seats()
	for _, output := range outputs {
		display := &output.Display
		if display.Errored != nil {
			errored = display.Errored
		}
		for ; bids < min(len(display.Bid), seats); bids++ {
			move := draftMove{Seat: new(bids), Action: engine.ActionBid, Bid: display.Bid[bids]}
			if move.Bid == 0 {
				move.Action = engine.ActionPass
			}
			d.Moves = append(d.Moves, move)
		}
		switch event := display.Event; {
		case display.ErrorInfo != nil: // its event is the refused move, or the one before
		case event == nil && len(d.Moves) == bids && output.Command != "finish": // a fault in the bidding shows only once that is over
			for seat := range d.Moves {
				d.Moves[seat].By = by(seat)
			}
		case event != nil:
			move := draftMove{Seat: &event.Player, Action: engine.ActionPlay, By: by(event.Player)}
			if err := (*botzoneCards)(&move.Cards).UnmarshalJSON(event.Action); err != nil {
				return blameMove(len(d.Moves), err)
			}
			if move.Cards.Len() == 0 {
				move.Action = engine.ActionPass
			}
			d.Moves = append(d.Moves, move)
		}
	}
	return nil
}

// readBotzone claims the scores of game 2 alone, since game 1 has a formula of its own.
func (d *draftResult) readBotzone(finish *botzoneOutput, hasBidding bool) error {
	display := &finish.Display
	allFaulted := display.Event == nil && len(display.Errored) > 0 && !slices.Contains(display.Errored, nil)
	if display.ErrorInfo != nil || allFaulted {
		d.Reason = engine.Abandoned
		return nil
	}
	if !hasBidding {
		return nil
	}
	var scores map[string]float64
	if json.Unmarshal(finish.Content, &scores) != nil {
		return fault("result", "botzone_scores")
	}
	for _, seat := range []string{"0", "1", "2"} {
		score, found := scores[seat]
		if d.Scores = append(d.Scores, int(score)); !found || score != float64(int(score)) {
			return fault("result", "botzone_scores")
		}
	}
	return nil
}
