package outside

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// maxData is the most bytes of data, and of globaldata, as on Botzone.
const maxData = 100 << 10

// answer is what a program writes in one turn.
type answer struct {
	Response   jsontext.Value `json:"response"`
	Debug      jsontext.Value `json:"debug,omitzero"`
	Data       jsontext.Value `json:"data,omitzero"`
	GlobalData jsontext.Value `json:"globaldata,omitzero"`
}

// readAnswer takes a turn's whole output as one JSON value: an object, or the bare response.
func readAnswer(output []byte) (given answer, fault *Fault) {
	output = bytes.TrimSpace(bytes.TrimPrefix(output, []byte("\uFEFF")))
	into := any(&given.Response)
	if bytes.HasPrefix(output, []byte("{")) {
		into = &given
	}
	switch {
	case len(output) == 0:
		return given, newFault(NotJSON, "it wrote no answer")
	case json.Unmarshal(output, into, lenient) != nil:
		return answer{}, newFault(NotJSON, "its output is not one JSON value")
	case given.Response == nil:
		return given, newFault(NotJSON, `its answer has no "response"`)
	case max(len(given.Data), len(given.GlobalData)) > maxData+len(`""`):
		return given, newFault(TooMuchOutput, "its data is over %d KiB", maxData>>10)
	}
	given.Data, given.GlobalData = unlessEmpty(given.Data), unlessEmpty(given.GlobalData)
	return given, nil
}

func unlessEmpty(value jsontext.Value) jsontext.Value {
	if text := string(value); text == `""` || text == "null" {
		return nil
	}
	return value
}

// readMove reads a response, and fails unless the viewer may make that move.
func readMove(view *engine.View, response jsontext.Value) (engine.Move, error) {
	if view.Phase == engine.PhaseBidding {
		bid, err := readBid(response)
		if err != nil {
			return engine.Move{}, err
		}
		return checkBid(view, bid)
	}
	cards, err := readCards(response)
	if err != nil {
		return engine.Move{}, err
	}
	return checkPlay(view, cards)
}

// readBid takes what Python's int() does, as the judge of game 2 uses that.
func readBid(response jsontext.Value) (int, error) {
	var value any
	_ = json.Unmarshal(response, &value, lenient) // what cannot be read stays nil
	switch value := value.(type) {
	case float64:
		if math.Abs(value) < math.MaxInt32 {
			return int(value), nil
		}
	case bool:
		if value {
			return 1, nil
		}
		return 0, nil
	case string:
		if bid, err := strconv.Atoi(strings.TrimSpace(value)); err == nil {
			return bid, nil
		}
	}
	return 0, errors.New("a bid is a number from 0 to 3")
}

func readCards(response jsontext.Value) ([]int, error) {
	var listed []*int
	if err := json.Unmarshal(response, &listed); err != nil || listed == nil || slices.Contains(listed, nil) {
		return nil, errors.New("a play is a list of whole numbers, and a pass is []")
	}
	cards := make([]int, len(listed))
	for i, card := range listed {
		cards[i] = *card
	}
	return cards, nil
}

func checkBid(view *engine.View, bid int) (engine.Move, error) {
	for _, move := range view.LegalMoves() {
		if move.Bid == bid {
			return move, nil
		}
	}
	if bid < 0 || bid > engine.MaxBid {
		return engine.Move{}, phrase.Refuse(engine.ErrBadBid, "bid_out_of_range", "given", bid)
	}
	return engine.Move{}, phrase.Refuse(engine.ErrBadBid, "bid_too_low", "highest", view.Bid)
}

func checkPlay(view *engine.View, indices []int) (engine.Move, error) {
	switch {
	case len(indices) == 0 && view.ToBeat.Play.IsPass():
		return engine.Move{}, phrase.Refuse(engine.ErrMustLead, "must_lead")
	case len(indices) == 0:
		return view.MoveFor(engine.Play{}), nil
	}
	cards, err := view.Rules.FromHand(view.Hand, engine.Indices(indices...))
	if err != nil {
		return engine.Move{}, err
	}
	counts := view.Rules.Count(cards)
	play, err := view.Rules.Read(counts, 0, view.ToBeat.Play)
	if own := view.Seats[view.Seat]; err == nil && play.Type == engine.Bomb && own.BombLimit > 0 && own.BombsPlayed >= own.BombLimit {
		err = phrase.Refuse(engine.ErrBombLimit, "no_bombs_left", "most", own.BombLimit)
	}
	if err != nil {
		return engine.Move{}, fmt.Errorf("%v: %w", counts, err)
	}
	return engine.Move{Seat: view.Seat, Action: engine.ActionPlay, Cards: cards, Play: play}, nil
}
