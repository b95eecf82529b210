package replay

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// headersAtFault has the header to blame for a reason, where several speak of one field.
var headersAtFault = map[phrase.Reason]string{
	"deal_bid": "bid", "record_needs_landlord_and_bid": "bid",
	"landlord_and_bidding": "landlord", "bidding_chose_other": "landlord",
	"wrong_first_bidder": "firstbidder", "wrong_deal_number": "deal", "bad_collection_hash": "collectionhash",
	"wrong_wild_rank": "wild",
}

// placeFault gives a fault its line, and calls a seat as the writer did. record may be nil.
func (d *draft) placeFault(err error, record *Record) error {
	found, ok := errors.AsType[*Fault](err)
	if !ok {
		return err
	}
	key := headersAtFault[found.Why.Reason]
	switch found.Why.Reason {
	case "wrong_result":
		key = headerOfWrongResult(found.Why.Params)
	case "option_needs_one_deck", "wild_needs_default":
		if d.lines["options"] == 0 {
			key = "wild"
		}
	case "wild_rank_missing":
		if d.lines != nil {
			found.Why = found.Why.Within("as_in", "form", "Wild: 7")
			found.Cause, key = found.Why.Error(), "preset"
		}
	case "wrong_first_bidder":
		found.reword(func(seat int) any { return d.seating.call(seat, who{}, engine.NoSeat) }, "seat", "given")
	case "moves_unfinished":
		var last draftMove
		if len(d.Moves) > 0 {
			last = d.Moves[len(d.Moves)-1]
		}
		found.reword(func(seat int) any { return d.seating.call(seat, last.who, d.knownLandlord()) }, "turn")
		if d.scored != nil {
			return onLine(last.line, blameMove(len(record.Moves)-1, inWords(last.written, found.Why)))
		} else if d.lines != nil {
			found.Line = last.line
		}
	}
	return onLine(cmp.Or(d.lines[lineOf(key)], d.lines[found.Field]), err)
}

func headerOfWrongResult(params map[string]any) string {
	replayed, _ := params["replayed"].(map[string]any)
	given, _ := params["given"].(map[string]any)
	for _, part := range [][2]string{{"reason", "result"}, {"winner", "result"}, {"scores", "scores"}} {
		if !reflect.DeepEqual(replayed[part[0]], given[part[0]]) {
			return part[1]
		}
	}
	return "spring"
}

func (f *Fault) reword(call func(seat int) any, params ...string) {
	f.Why = withSeatsCalled(f.Why, call, params...)
	f.Cause = f.Why.Error()
}

func withSeatsCalled(why *engine.Refusal, call func(seat int) any, params ...string) *engine.Refusal {
	reworded := *why
	reworded.Params = maps.Clone(why.Params)
	for _, param := range params {
		if seat, isSeat := why.Params[param].(int); isSeat {
			reworded.Params[param] = call(seat)
		}
	}
	return &reworded
}

// explain puts the game's refusal of a typed move in its writer's terms.
func (d *draft) explain(move *draftMove, game *engine.Game, err error) error {
	why := withSeatsCalled(phrase.Of(err), func(seat int) any { return d.seating.call(seat, move.who, game.Position().Landlord) }, "seat", "turn")
	if d.lines == nil || errors.Is(err, engine.ErrNotYourTurn) || errors.Is(err, engine.ErrGameOver) {
		return why
	}
	plays := strings.FieldsFunc(move.cardText, func(char rune) bool { return char == ',' || char == '、' })
	hasCommas := len(plays) > 1
	if !hasCommas {
		plays = strings.Fields(move.cardText)
	}
	switch {
	case len(plays) > 1 && playInTurn(game.Clone(), plays):
		for i := range plays {
			plays[i] = strings.TrimSpace(plays[i])
		}
		return refuse("plays_run_together", "cards", strings.Join(plays, "; "))
	case hasCommas:
		return why.Within("with_commas")
	}
	return why
}

func playInTurn(game *engine.Game, plays []string) bool {
	for _, text := range plays {
		var move draftMove
		if move.readAction(text, game.Rules().RecordedOptions()) != nil {
			return false
		}
		if _, err := move.make(game, 0); err != nil {
			return false
		}
	}
	return true
}
