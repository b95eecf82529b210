package replay

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/doudizhu/doudizhu/engine"
)

// layout tells headers from moves. "地主：2" may be either, so it follows a record
// line by line, and [Split] and the reader agree on what each line is.
type layout struct {
	hands                        int
	seeded, hasBidding, hasMoves bool
	// These are the labels that have had their header, the last two by number.
	hasLandlord        bool
	hasPlayer, hasSeat [10]bool
	// keywordsMove says that a move was labelled with a header's keyword.
	keywordsMove bool
	// hasVariant says that a header may have turned on wild cards or showing. Without one, their words are no moves.
	hasVariant bool
	// isWildPreset and hasWildHeader tell whether the wild rank is still to come.
	isWildPreset, hasWildHeader bool
	// keywordIsName says that a player is called as the header of a wild rank or a preset is: 癞子 is a nickname too.
	keywordIsName bool
}

var keywordLabel = regexp.MustCompile(`(?i)(?:landlord|地主|[上下]家|(?:` + beforeNumber + `)\s*\d)\s*[:：]`)

// read takes a line that is not blank, and returns its header unless it holds moves.
func (l *layout) read(line string) (found header, isHeader bool) {
	line = withoutComment(line)
	found, isHeader = cutHeader(line)
	if isHeader {
		found = l.settleVariant(found, line)
	}
	key := found.key
	if isHeader && line[0] != '[' {
		found.key, isHeader = l.decide(found, line)
	}
	switch {
	case !isHeader:
		// The bidding may stand above the hands.
		isBidding := key == "bid" || key == "bidding"
		l.hasMoves, l.hasBidding = l.hasMoves || l.isDealt() || !isBidding, l.hasBidding || isBidding
		l.keywordsMove = l.keywordsMove || keywordLabel.MatchString(line)
		return header{}, false
	case key == "seed":
		l.seeded = true
	case found.key == "hand" && found.value != "" || found.key == "seat":
		found.key = "hand"
		l.hands++
	}
	l.noteVariant(found)
	l.hasLandlord = l.hasLandlord || found.who.role == roleLandlord
	if had := l.hadHeader(key, found.who); had != nil {
		*had = true
	}
	return found, true
}

// hadHeader returns nil for a label that never stands before a move.
func (l *layout) hadHeader(key string, player who) *bool {
	switch {
	case key == "landlord":
		return &l.hasLandlord
	case key == "player" && player.numbered:
		return &l.hasPlayer[player.number]
	case key == "seat" && player.numbered:
		return &l.hasSeat[player.number]
	}
	return nil
}

func (l *layout) isDealt() bool { return l.hands > 1 || l.seeded || l.hasMoves }

// decide returns the key of a line with a colon, unless what follows its label is moves.
func (l *layout) decide(found header, line string) (key string, isHeader bool) {
	value := strings.TrimSpace(width.Fold.String(beforeComment(found.value)))
	had := l.hadHeader(found.key, found.who)
	switch {
	case found.key == "bidding" || found.key == "moves":
		return "", false
	case found.key == "bid":
		_, err := parseBid(value)
		return found.key, err == nil || !slices.ContainsFunc(strings.FieldsFunc(value, partsMoves), isSpoken)
	case found.key != "" && had == nil:
		return found.key, true
	case trickLabel.MatchString(width.Fold.String(line)):
		return "", false
	case l.isHand(value):
		return "hand", true
	case l.hasVariant && l.isDealt() && startsWithVariantMove(value):
		return "", false
	case found.key == "" && found.who.name == "" && found.label != strconv.Itoa(found.who.number) && (!l.isDealt() || !l.hasMoves && !startsWithMove(value)):
		return "name", true // as in 下家：李四 and 2号：李四
	case found.key == "":
		// In "KK 2: pass" the digit labels a move, and in "19:30" nothing is labelled.
		return "", !l.isDealt() && !endsInDigit(found.label)
	case !l.isDealt() || !startsWithMove(value):
		return found.key, true
	}
	// A Player's name may be anything, 007 too.
	mayBeHeader := strings.HasPrefix(found.label, "player") || !strings.ContainsAny(value, "0123456789;") ||
		found.key == "landlord" && len(value) == 1 && value[0] <= '4'
	return found.key, mayBeHeader && !l.keywordsMove && (l.hasMoves || !*had)
}

// isHand tells a hand, even a mistyped one, from a play and from a name.
func (l *layout) isHand(value string) bool {
	const fewest = 12
	if len(value) < fewest || strings.ContainsAny(value, `;:{"`) {
		return false
	}
	cards, err := engine.ParseCards(value)
	size := cards.Len()
	if err != nil {
		size = len(value) - len(strings.Map(dropRankLetter, value))
	}
	if l.hands < engine.OneDeck().Seats() && !l.seeded && !l.hasMoves {
		return size >= fewest
	}
	return err == nil && size >= engine.OneDeck().HandSize() && !isPlay(cards)
}

func dropRankLetter(char rune) rune {
	if unicode.IsDigit(char) || strings.ContainsRune("TJQKA", char) {
		return -1
	}
	return char
}

// isPlay reports whether cards are a play of any game or preset.
func isPlay(cards engine.Selection) bool {
	games := engine.Games()
	for _, preset := range engine.Presets() {
		games = append(games, preset.Rules)
	}
	return slices.ContainsFunc(games, func(rules engine.Rules) bool {
		set, err := rules.FromPack(cards)
		if err == nil {
			_, err = rules.Classify(rules.Count(set))
		}
		return err == nil
	})
}

func endsInDigit(text string) bool { return text != strings.TrimRight(text, "0123456789") }

func partsMoves(char rune) bool {
	return unicode.IsSpace(char) || strings.ContainsRune(",、:{"+moveEnds, char)
}

func isSpoken(word string) bool {
	_, found := spokenMove(word)
	return found
}

func startsWithMove(text string) bool {
	text = text[len(verbAfterColon.FindString(text)):]
	for word := range strings.FieldsFuncSeq(strings.TrimSuffix(text, "."), partsMoves) {
		_, err := engine.ParseCards(word)
		_, errInAll := engine.ParseCards(text[:strings.IndexAny(text+";", moveEnds)]) // 顺子 needs the words after it
		return err == nil || errInAll == nil || isSpoken(word) && !isShow(word) || strings.EqualFold(word, "bid")
	}
	return false
}
