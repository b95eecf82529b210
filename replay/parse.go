package replay

import (
	"bytes"
	"strings"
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
	if len(data) > MaxRecordBytes {
		return nil, sizeFault()
	}
	var record *Record
	for chunk, err := range Split(bytes.NewReader(data)) {
		switch {
		case err != nil:
			return nil, blame("", err)
		case record != nil:
			return nil, onLine(chunk.Line, fault("", "several_records"))
		}
		if record, err = chunk.parse(); err != nil {
			return nil, err
		}
	}
	if record == nil {
		return nil, fault("", "no_record")
	}
	return record, nil
}

func sizeFault() error { return fault("", "record_too_large", "most", MaxRecordBytes) }

func lengthFault() error { return fault("moves", "record_too_long", "most", maxMoves) }

// Parse reads the chunk as [Parse] does. A [Fault] always has a line, counted
// from the start of the file.
func (c Chunk) Parse() (*Record, error) {
	record, err := c.parse()
	return record, onLine(c.Line, err)
}

func (c Chunk) parse() (*Record, error) {
	if c.oversized != nil {
		return nil, c.oversized
	}
	text, err := toUTF8(c.data)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = trimLine(line)
	}
	var read draft
	switch c.form {
	case formJSON:
		err = read.readJSON(strings.Join(lines, "\n"), c.Line)
	case formText:
		err = read.readText(lines, c.Line)
	default:
		err = read.readOneLine(lines[0], c.Line)
	}
	if err != nil {
		return nil, err
	}
	return read.complete()
}
