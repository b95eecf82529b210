package replay

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// scanLines reads lines that end in LF, CRLF or CR, turning UTF-16 into UTF-8.
// A line too long for any record is cut, just past [MaxRecordBytes].
func scanLines(r io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(nil, 2*MaxRecordBytes)
	var afterCR, cutting bool
	searched := 0
	scanner.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		// Skipping never returns without a line, which would stop the scanner at the end of input.
		for {
			rest := data[advance:]
			end := bytes.IndexAny(rest[searched:], "\r\n")
			if end < 0 {
				searched = 0
				switch {
				case cutting:
					return len(data), nil, nil
				case len(rest) > MaxRecordBytes || atEOF && len(rest) > 0:
					cutting, afterCR = true, false
					return len(data), rest, nil
				}
				searched = len(rest)
				return advance, nil, nil
			}
			end += searched
			skip := cutting || afterCR && end == 0 && rest[0] == '\n'
			advance, searched, cutting, afterCR = advance+end+1, 0, false, rest[end] == '\r'
			if !skip {
				return advance, rest[:end], nil
			}
		}
	})
	return scanner
}

// toUTF8 takes whatever is not UTF-8 for GBK, which Chinese Windows saves.
func toUTF8(data []byte) (string, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return "", fault("", "text_has_nul")
	}
	if utf8.Valid(data) {
		return string(data), nil
	}
	decoded, err := simplifiedchinese.GB18030.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
		return "", fault("", "unknown_encoding")
	}
	return string(decoded), nil
}

// trimLine also drops the byte-order marks that joining files leaves inside.
func trimLine(line string) string { return strings.TrimSpace(strings.TrimLeft(line, "\uFEFF")) }

// isBlank reports whether a trimmed line is empty or a comment.
func isBlank(line string) bool { return line == "" || line[0] == '#' }
