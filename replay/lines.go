package replay

import (
	"bufio"
	"io"
	"strings"
)

// lineScanner reads lines that end in LF, CRLF or CR. It also cuts a line between two
// JSON objects, as cat leaves files that lack their last line end. A line too long for
// any record is cut, just past [MaxRecordBytes].
type lineScanner struct {
	*bufio.Scanner
	// number is that of the line last read, from 1.
	number int

	searched                  int
	afterCR, cutting, midLine bool
	joint                     jointFinder
}

func scanLines(r io.Reader) *lineScanner {
	lines := &lineScanner{Scanner: bufio.NewScanner(r)}
	lines.Buffer(nil, 2*MaxRecordBytes)
	lines.Split(lines.cut)
	return lines
}

func (s *lineScanner) cut(data []byte, atEOF bool) (advance int, line []byte, err error) {
	// Skipping never returns without a line, which would stop the scanner at the end of input.
	for {
		rest, end := data[advance:], s.searched
		for end < len(rest) && rest[end] != '\r' && rest[end] != '\n' {
			if !s.cutting && s.joint.isAt(rest[end]) {
				return advance + end, s.take(rest[:end], true), nil
			}
			end++
		}
		if end == len(rest) {
			switch s.searched = 0; {
			case s.cutting:
				return len(data), nil, nil
			case len(rest) > MaxRecordBytes || atEOF && len(rest) > 0:
				s.cutting = true
				return len(data), s.take(rest, false), nil
			}
			s.searched = end
			return advance, nil, nil
		}
		skip := s.cutting || s.afterCR && end == 0 && rest[0] == '\n'
		if advance, s.searched, s.cutting = advance+end+1, 0, false; !skip {
			line = s.take(rest[:end], false)
		}
		if s.afterCR = rest[end] == '\r'; !skip {
			return advance, line, nil
		}
	}
}

func (s *lineScanner) take(line []byte, lineGoesOn bool) []byte {
	if !s.midLine {
		s.number++
	}
	s.midLine, s.searched, s.afterCR, s.joint = lineGoesOn, 0, false, jointFinder{}
	return line
}

// jointFinder follows a line byte by byte, to the { of a }{ outside JSON's strings.
type jointFinder struct {
	first, last       byte // leaving out spaces and byte-order marks
	inString, escaped bool
}

func (f *jointFinder) isAt(char byte) bool {
	switch {
	case f.inString:
		f.inString, f.escaped = f.escaped || char != '"', !f.escaped && char == '\\'
		return false
	case char == ' ' || char == '\t' || strings.IndexByte("\uFEFF", char) >= 0:
		return false
	case f.first == 0:
		f.first = char
	}
	isJoint := char == '{' && f.last == '}' && strings.IndexByte(`{}"]`, f.first) >= 0
	f.last, f.inString = char, char == '"'
	return isJoint
}

// trimLine also drops the byte-order marks that joining files leaves inside.
func trimLine(line string) string { return strings.TrimSpace(strings.Trim(line, "\uFEFF")) }

// isBlank reports whether a trimmed line is empty or a comment.
func isBlank(line string) bool { return line == "" || line[0] == '#' || strings.HasPrefix(line, "＃") }
