package replay

import (
	"io"
	"iter"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

// Chunk is the text of one record in a file. It shares nothing with other
// chunks, so several may be parsed at once.
type Chunk struct {
	// Line is where the record starts, counted from 1.
	Line int

	form      form
	data      []byte
	oversized error
	encoding  Encoding
	warnings  []*engine.Refusal
	// title is the chunk's one line, if that may be a title.
	title string
	// followed says that another record starts after it.
	followed bool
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
func Split(r io.Reader) iter.Seq2[Chunk, error] { return Encoding{}.Split(r) }

// Split is [Split] for a file in this encoding.
func (e Encoding) Split(r io.Reader) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		splitter, lines := splitter{encoding: e}, scanLines(e.decode(r))
		for more := true; more; splitter.done = splitter.done[:0] {
			if more = lines.Scan(); more {
				splitter.add(lines.Bytes(), lines.number)
			} else {
				splitter.end(lines.Err() == nil)
			}
			for _, chunk := range splitter.done {
				if !yield(chunk, nil) {
					return
				}
			}
		}
		if err := lines.Err(); err != nil {
			yield(Chunk{}, err)
		}
	}
}

// maxTitleLines is how many lines of free text may stand above a typed game.
const maxTitleLines = 3

type splitter struct {
	encoding Encoding
	open     *openChunk
	// titles are lines that start no record, and are each a bad one unless a typed game follows.
	titles []Chunk
	done   []Chunk
}

func (s *splitter) add(raw []byte, number int) {
	text, _, err := s.encoding.toUTF8(raw)
	if err != nil {
		text = string(raw)
	}
	line := trimLine(text)
	if s.open != nil && !isBlank(line) && s.open.endsBefore(line) {
		s.open.followed = true
		s.end(true)
	}
	if s.open == nil && !isBlank(line) {
		s.begin(line, number)
	}
	if s.open == nil || s.open.closed {
		return
	}
	// An oversized record is told at once, so that a reader who wants only one can stop.
	if fitted := s.open.oversized == nil; !s.open.add(raw, line) && fitted {
		s.done = append(s.done, s.open.Chunk)
	} else if s.open.title != "" {
		s.titles, s.open = append(s.titles, s.open.Chunk), nil
	}
}

func (s *splitter) begin(line string, number int) {
	s.open = &openChunk{Chunk: Chunk{Line: number, form: formOf(line), encoding: s.encoding}}
	kept := 0
	switch {
	case s.open.form != formJSON && mayBeTitle(line):
		s.open.title, kept = line, maxTitleLines-1
	case s.open.form == formText && !strings.HasPrefix(line, "[Format "): // the server's own text has no title
		for _, title := range s.titles {
			if title.form == formText { // it may be a mistyped header
				s.open.warnings = append(s.open.warnings, warning(title.Line, refuse("taken_as_title", "given", title.title)))
			}
		}
		s.titles = nil
	}
	bad := max(0, len(s.titles)-kept)
	s.done, s.titles = append(s.done, s.titles[:bad]...), s.titles[bad:]
}

// end holds back a record that may be cut short, unless the text is whole.
func (s *splitter) end(whole bool) {
	s.done, s.titles = append(s.done, s.titles...), nil
	if s.open != nil && s.open.oversized == nil && (whole || s.open.closed) {
		s.done = append(s.done, s.open.Chunk)
	}
	s.open = nil
}

// mayBeTitle takes a line with a colon too, unless its label or its value looks like a header's.
func mayBeTitle(line string) bool {
	var layout layout
	if !isShortLine(line) {
		return false
	}
	found, isHeader := layout.read(line)
	if isVariantKey(found.key) && line[0] != '[' && !isVariantHeader(found) {
		found.key = ""
	}
	return !layout.hasBidding && (!isHeader || found.key == "" && !strings.ContainsAny(line, `"“`) && !startsWithMove(found.value) && (found.value == "" || !isDigits(found.value)))
}

// isShortLine reports whether a line could be a title, and not several moves or a data set's record.
func isShortLine(line string) bool { return len(line) <= 200 && !strings.ContainsAny(line, ";；") }
