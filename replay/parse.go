package replay

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doudizhu/doudizhu/engine"
)

// MaxRecordBytes is the size of the largest record that is read, in any form.
const MaxRecordBytes = 512 << 10

// maxTextBytes and maxTextLines bound a record that is not JSON, leaving out comments
// and blank lines. Text costs far more to read, and the longest game needs a third of either.
const maxTextBytes, maxTextLines = 64 << 10, 2 * maxMoves

// maxMoves is more than twice the longest possible game. Readers stop at it, so
// that a small input cannot fill much memory.
const maxMoves = 1000

// Parse reads one finished game: as JSON, in the form of [Record.Text], typed by
// hand, in the one-line form of public data sets, or as a Botzone match log. The text
// may be UTF-8, UTF-16 or GBK, with any line ends. docs/records.md describes each form.
//
// The record is verified and canonical: every option, play and the result are
// filled in, cards are sorted, and times are in UTC and whole microseconds. What
// the input does not say stays empty: the id "", the record's times zero, and a
// move's By and At nil. The source is then [SourceImport].
//
// Every error is a [Fault].
func Parse(data []byte) (*Record, error) {
	reading, err := Encoding{}.Read(data)
	return reading.Record, err
}

// Reading is all that reading a record tells.
type Reading struct {
	// Record is nil if the record is refused.
	Record *Record
	// Partial is a refused record as if abandoned before its fault, or nil if its deal cannot be read.
	Partial *Record
	// Warnings say what was assumed, each with its line.
	Warnings []*engine.Refusal
}

// Read is [Parse] for text in this encoding, and tells what was assumed.
func (e Encoding) Read(data []byte) (reading Reading, err error) {
	if len(data) > MaxRecordBytes {
		return Reading{}, sizeFault()
	}
	for chunk, err := range e.Split(bytes.NewReader(data)) {
		switch {
		case err != nil:
			return Reading{}, blame("", err)
		case reading.Record != nil:
			return Reading{}, onLine(chunk.Line, fault("", "several_records"))
		}
		if reading, err = chunk.read(); err != nil {
			return reading, err
		}
	}
	if reading.Record == nil {
		return Reading{}, fault("", "no_record")
	}
	return reading, nil
}

func sizeFault() error { return fault("", "record_too_large", "most", MaxRecordBytes) }

func lengthFault() error { return fault("moves", "record_too_long", "most", maxMoves) }

// Parse reads the chunk as [Parse] does. A [Fault] always has a line, counted
// from the start of the file.
func (c Chunk) Parse() (*Record, error) {
	reading, err := c.Read()
	return reading.Record, err
}

// Read is [Chunk.Parse], and tells what was assumed.
func (c Chunk) Read() (Reading, error) {
	reading, err := c.read()
	return reading, onLine(c.Line, err)
}

func (c Chunk) read() (Reading, error) {
	if c.oversized != nil {
		return Reading{}, c.oversized
	}
	read := draft{warnings: slices.Clip(c.warnings)}
	text, asGBK, err := c.encoding.toUTF8(c.data)
	if err != nil {
		return Reading{}, onLine(c.Line+c.firstOddLine(), err)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = trimLine(line)
	}
	if asGBK {
		odd := c.firstOddLine()
		read.warn(c.Line+odd, refuse("taken_as_gbk", "given", lines[odd]))
	}
	switch c.form {
	case formJSON:
		err = read.readJSON(strings.Join(lines, "\n"), c.Line)
	case formText:
		err = read.readText(lines, c.Line, c.followed)
	default:
		err = read.readOneLine(lines[0], c.Line)
	}
	if err != nil {
		return Reading{Partial: read.before(), Warnings: read.warnings}, err
	}
	return read.complete()
}

// firstOddLine counts the lines before the first that cannot be read, or else the first that is not UTF-8.
func (c Chunk) firstOddLine() int {
	lines := bytes.Split(c.data, []byte("\n"))
	unreadable := slices.IndexFunc(lines, func(line []byte) bool {
		_, _, err := c.encoding.toUTF8(line)
		return err != nil
	})
	if unreadable >= 0 {
		return unreadable
	}
	return slices.IndexFunc(lines, func(line []byte) bool { return !utf8.Valid(line) })
}
