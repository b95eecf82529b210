package replay

import (
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// Chunk is the text of one record in a file. It shares nothing with other
// chunks, so several may be parsed at once.
type Chunk struct {
	// Line is where the record starts, counted from 1.
	Line int

	form      form
	data      []byte
	oversized error
}

type form int

const (
	formOneLine form = iota
	formJSON
	formText
)

// Split cuts a file into its records, in constant memory. They may be in any
// mix of the forms that [Parse] reads, each starting on a line of its own.
//
// A bad or oversized record is a chunk like any other, which fails in
// [Chunk.Parse]. An error here means that r failed, and it ends the sequence.
func Split(r io.Reader) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		var open *openChunk
		scanner := scanLines(r)
		for number := 1; scanner.Scan(); number++ {
			raw := scanner.Bytes()
			text, err := toUTF8(raw)
			if err != nil {
				text = string(raw)
			}
			line := trimLine(text)
			if open != nil && !isBlank(line) && open.endsBefore(line) {
				if open.oversized == nil && !yield(open.Chunk, nil) {
					return
				}
				open = nil
			}
			if open == nil && !isBlank(line) {
				open = &openChunk{Chunk: Chunk{Line: number, form: formOf(line)}}
			}
			if open != nil && !open.closed {
				// An oversized record is told at once, so that a reader who wants only one can stop.
				if fitted := open.oversized == nil; !open.add(raw, line) && fitted && !yield(open.Chunk, nil) {
					return
				}
			}
		}
		if open != nil && open.oversized == nil && (open.closed || scanner.Err() == nil) && !yield(open.Chunk, nil) {
			return
		}
		if err := scanner.Err(); err != nil {
			yield(Chunk{}, err)
		}
	}
}

var (
	jsonStart = regexp.MustCompile(`^(\{|\[\s*(\{|$))`)
	// Only the outermost object of a record, or of a Botzone match, has one of these members.
	jsonRules = regexp.MustCompile(`"(rules|log)"\s*:`)
	// No card is 0, so the landlord's "0," tells this form from a line of moves.
	oneLineStart = regexp.MustCompile(`^[^:;]*(;[^:;]*){3,4};\s*0\s*,`)
)

// head is as much of a line as tells what it is.
func head(line string) string { return line[:min(len(line), 1<<10)] }

// formOf tells the form of the record that starts with a line.
func formOf(line string) form {
	if jsonStart.MatchString(head(line)) {
		return formJSON
	}
	if _, isHeader := cutHeader(head(line)); isHeader {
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

	hasFormat, hasMoves  bool
	textBytes, textLines int
}

func (c *openChunk) endsBefore(line string) bool {
	next := formOf(line)
	switch {
	case c.closed:
		return true
	case next == formOneLine:
		return strings.Contains(line, ";") && oneLineStart.MatchString(head(line))
	case next == formJSON && c.form == formJSON:
		return !strings.ContainsRune("[,:", rune(c.lastByte)) || jsonRules.MatchString(line)
	case next == formJSON:
		return true
	}
	header, _ := cutHeader(head(line))
	if c.form == formJSON {
		return header.key != "" // a list starts with [ too
	}
	mayFollowMoves := slices.Contains([]string{"kitty", "result", "scores", "spring"}, header.key)
	return c.hasMoves && !mayFollowMoves || c.hasFormat && header.key == "format"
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
		header, isHeader := cutHeader(head(line))
		c.hasFormat, c.hasMoves = c.hasFormat || header.key == "format", c.hasMoves || !isHeader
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
