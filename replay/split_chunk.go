package replay

import (
	"regexp"
	"slices"
	"strings"
)

var (
	jsonStart = regexp.MustCompile(`^(\{|\[\s*(\{|$))`)
	// Only the outermost object of a record, or of a Botzone match, has one of these members.
	jsonRules = regexp.MustCompile(`"(rules|log)"\s*:`)
	// Three hands, and then the landlord's "0," or a setting, tell this form from a line of moves.
	oneLineStart = regexp.MustCompile(`^(?i:cards\s*:)?[^:;]{12,}(;[^:;]{12,}){2}(;[^:;]*){0,2}(;\s*(0\s*,|\w+\s*=)|(?i:game\s*process)\s*:)`)
)

// head is as much of a line as tells what it is.
func head(line string) string { return line[:min(len(line), 1<<10)] }

func startsOneLine(line string) bool {
	return strings.Contains(head(line), ";") && oneLineStart.MatchString(head(line))
}

// formOf tells the form of the record that starts with a line.
func formOf(line string) form {
	if jsonStart.MatchString(head(line)) {
		return formJSON
	}
	var layout layout
	if found, isHeader := layout.read(head(line)); isHeader && found.label != "cards" || layout.hasBidding {
		return formText
	}
	return formOneLine
}

// openChunk is a chunk with what is needed to find its end, even if it is
// broken.
type openChunk struct {
	Chunk
	closed bool

	depth    int  // of JSON's brackets
	lastByte byte // of the JSON so far

	layout               layout
	hasFormat            bool
	textBytes, textLines int
}

func (c *openChunk) endsBefore(line string) bool {
	switch isJSON := jsonStart.MatchString(head(line)); {
	case c.closed || startsOneLine(line):
		return true
	case isJSON && c.form == formJSON:
		return !strings.ContainsRune("[,:", rune(c.lastByte)) || jsonRules.MatchString(line)
	case isJSON:
		return true
	}
	trial := c.layout
	header, isHeader := trial.read(head(line))
	if c.form == formJSON {
		return header.key != "" // a list starts with [ too
	}
	mayFollowMoves := slices.Contains([]string{"kitty", "result", "scores", "spring", "note"}, header.key) ||
		header.key == "wild" && c.layout.lacksWildRank()
	return isHeader && (c.layout.hasMoves && !mayFollowMoves || c.hasFormat && header.key == "format")
}

func (c *openChunk) add(raw []byte, line string) (fits bool) {
	if c.form != formJSON && !isBlank(line) {
		c.textBytes, c.textLines = c.textBytes+len(line), c.textLines+1
	}
	switch {
	case c.oversized != nil:
	case len(c.data)+len(raw) > MaxRecordBytes:
		c.data, c.oversized = nil, sizeFault()
	case c.textBytes > maxTextBytes || c.textLines > maxTextLines:
		c.data, c.oversized = nil, fault("", "text_too_large", "most", maxTextBytes, "lines", maxTextLines)
	default:
		c.data = append(append(c.data, raw...), '\n')
	}
	switch {
	case isBlank(line):
	case c.form == formJSON:
		c.depth, c.lastByte = c.depth+bracketBalance(line), line[len(line)-1]
		c.closed = c.depth <= 0
	case c.form == formText:
		header, _ := c.layout.read(head(line))
		c.hasFormat = c.hasFormat || header.key == "format"
	default:
		c.closed = true
	}
	return c.oversized == nil
}

// bracketBalance counts the brackets that a line of JSON opens, less those that
// it closes.
func bracketBalance(line string) (balance int) {
	inString := false
	for i := 0; i < len(line); i++ {
		switch char := line[i]; {
		case char == '\\':
			i++
		case char == '"':
			inString = !inString
		case inString:
		case char == '{' || char == '[':
			balance++
		case char == '}' || char == ']':
			balance--
		}
	}
	return balance
}
