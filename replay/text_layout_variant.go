package replay

import (
	"slices"
	"strings"

	"golang.org/x/text/width"
)

func isVariantKey(key string) bool { return key == "wild" || key == "preset" }

// settleVariant tells a preset from a game's name, and a player called 癞子 from the header.
func (l *layout) settleVariant(found header, line string) header {
	switch {
	case found.key == "rules" && presetNamed(plainValue(found)) != "":
		found.key = "preset"
	case !isVariantKey(found.key) || line[0] == '[':
	case l.keywordIsName && (l.isDealt() || !isVariantHeader(found)) || l.isHand(width.Fold.String(beforeComment(found.value))):
		found.key, found.who = "", readWho(found.written)
	}
	return found
}

func (l *layout) noteVariant(found header) {
	switch found.key {
	case "wild":
		l.hasVariant, l.hasWildHeader = true, true
	case "preset":
		l.hasVariant, l.isWildPreset = true, presetNamed(plainValue(found)) == "wild"
	case "options":
		options := plainValue(found)
		l.hasVariant = l.hasVariant || strings.Contains(options, "wild") || strings.Contains(options, "showing")
	case "hand", "name", "player", "landlord":
		names := append(listedNames(found.value), found.who.name)
		l.keywordIsName = l.keywordIsName || slices.ContainsFunc(names, func(name string) bool {
			return isVariantKey(headerKeys[squeeze(readWho(strings.Trim(name, `"“”`)).name)])
		})
	}
}

// lacksWildRank reports whether a wild rank below the moves is this game's, and does not start the next.
func (l *layout) lacksWildRank() bool { return l.isWildPreset && !l.hasWildHeader && !l.seeded }

// isVariantHeader tells "Wild: 7" from a title such as "Wild: Friday night".
func isVariantHeader(found header) bool {
	if found.key == "preset" {
		return presetNamed(plainValue(found)) != ""
	}
	_, err := readWildHeader(plainValue(found))
	return err == nil
}

func plainValue(found header) string {
	return foldWord(strings.Trim(beforeComment(found.value), `"“”`))
}

// startsWithVariantMove is [startsWithMove] for a show, and for a play with its reading or its grade.
func startsWithVariantMove(text string) bool {
	text = text[len(verbAfterColon.FindString(text)):]
	for word := range strings.FieldsFuncSeq(strings.TrimSuffix(text, "."), partsMoves) {
		move := strings.TrimSpace(text[:strings.IndexAny(text+";", moveEnds)])
		_, _, isBomb := cutBomb(move)
		return isShow(word) || hasReading(word) || hasReading(move) || isBomb
	}
	return false
}
