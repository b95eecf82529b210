package replay

import (
	"regexp"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

var springMark = regexp.MustCompile(`[ ,(]+(?:反?春天|反春|spring)\)?$`)

var scoreMarks = strings.NewReplacer("−", "-", "–", "-", "分", "", "[", "", "]", "", "/", " ", ";", " ")

func (d *draftResult) read(key, word string) (err error) {
	word = strings.TrimRight(word, "!")
	switch reason, ended := endWords[squeeze(word)]; {
	case key == "scores":
		d.Scores, err = parseScores(word)
	case key == "spring":
		var spring bool
		spring, err = parseBool(word)
		d.Spring = &spring
	case ended:
		d.Reason = reason
	default:
		if d.written = springMark.ReplaceAllString(word, ""); d.written != word {
			d.Spring = new(true)
		}
	}
	return err
}

func parseScores(text string) (scores []int, err error) {
	for _, part := range splitWords(scoreMarks.Replace(text)) {
		score, err := parseNumber(part)
		if err != nil {
			return nil, err
		}
		scores = append(scores, score)
	}
	return scores, nil
}

// readWinner reads a result such as 地主胜, "farmers" or "Ann lost", once the landlord is known.
func (d *draftResult) readWinner(seats *seating, landlord int) error {
	if d.written == "" {
		return nil
	}
	players, won := d.written, true
	for word, wins := range outcomeWords {
		if before, found := strings.CutSuffix(d.written, word); found && len(before) < len(players) && !seats.hasName(d.written) {
			players, won = before, wins
		}
	}
	labels := []string{players}
	if whole := readWho(players); whole.name != "" && !seats.hasName(whole.name) {
		labels = splitWords(players)
	}
	for _, label := range labels {
		player := readWho(label)
		isLandlord := player.role == roleLandlord
		if player.role == noRole {
			seat, err := seats.find(player)
			if err != nil {
				return refuse("unknown_result", "given", d.written)
			}
			isLandlord = seat == landlord
		}
		side := engine.Farmers
		if isLandlord == won {
			side = engine.Landlord
		}
		if valueOr(d.Winner, side) != side {
			return refuse("unknown_result", "given", d.written)
		}
		d.Winner = &side
	}
	if d.Winner == nil {
		return refuse("unknown_result", "given", d.written)
	}
	return nil
}
