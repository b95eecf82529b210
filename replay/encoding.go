package replay

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is the stated encoding of a file, which only a byte-order mark overrules.
// The zero value states none: text that is not UTF-8 is then taken as GBK, with a warning.
type Encoding struct {
	name   string
	stated encoding.Encoding
}

// EncodingNamed returns the encoding that browsers know by a name, such as gbk, big5
// or windows-1252. An empty name states none.
func EncodingNamed(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	stated, err := htmlindex.Get(name)
	if err != nil {
		return Encoding{}, refuse("unknown_charset", "given", name)
	}
	if stated == unicode.UTF8 {
		stated = encoding.Nop // its decoder would hide bad bytes
	}
	return Encoding{name, stated}, nil
}

func (e Encoding) decode(r io.Reader) io.Reader {
	if e.stated == nil {
		e.stated = encoding.Nop
	}
	return transform.NewReader(r, unicode.BOMOverride(e.stated.NewDecoder()))
}

// toUTF8 finishes what decode began. Unless an encoding is stated, it takes whatever is
// not UTF-8 for GBK, which Chinese Windows saves.
func (e Encoding) toUTF8(data []byte) (text string, asGBK bool, err error) {
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return "", false, fault("", "text_has_nul")
	case e.stated != nil && (!utf8.Valid(data) || e.stated != encoding.Nop && bytes.ContainsRune(data, utf8.RuneError)):
		return "", false, fault("", "not_in_charset", "given", e.name)
	case utf8.Valid(data):
		return string(data), false, nil
	}
	decoded, err := simplifiedchinese.GB18030.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
		return "", false, fault("", "unknown_encoding")
	}
	return string(decoded), true, nil
}
