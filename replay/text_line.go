package replay

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// header is a line such as [Name0 "Ann"], "Hand 2: 3345" or "张三：3345".
type header struct {
	key     string // one of headerKeys' meanings, or "" if the label is no keyword
	label   string // as errors call it; "" if the line is unreadable
	written string // the label as it stands
	who     who
	value   string // as written, with its quotes; all of an unreadable line
}

// longestLabel leaves room, in bytes, for a name and the words beside it.
const longestLabel = 5 * MaxName

var (
	bracketHeader = regexp.MustCompile(`^\[\s*(\pL[\pL_ ]*?\s*\d?)\s*(["“].*["”])\s*\]$`)
	handLabel     = regexp.MustCompile(`^(?i:(?:` + beforeHand + `)(.+)|(.+?)(?:` + afterHand + `))$`)
	sizeInLabel   = regexp.MustCompile(`[(（]\pN+ ?(?:张|張|(?i:cards))[)）]\s*$`)
	// A comment starts a word, unless that word is one such as the #1 of a name. Chinese has no spaces to show that.
	commentStart = regexp.MustCompile(`\s[#＃](?:\D|$)|[#＃]\s*\p{Han}`)
	laterLabel   = regexp.MustCompile(`[\s,，、;；](\pL+ ?\d?)[:：]`)
	quotedValue  = regexp.MustCompile(`^[^"“#]*(?:"(?:[^"\\]|\\.)*"|“[^”]*”)\s*\]?`)
)

// cutHeader reads a line, trimmed and without its comment, as a label and a value.
func cutHeader(line string) (found header, isHeader bool) {
	if strings.HasPrefix(line, "[") {
		found.value = line
		if parts := bracketHeader.FindStringSubmatch(line); parts != nil {
			found = readLabel(parts[1])
			found.value = parts[2]
		}
		return found, true
	}
	at := strings.IndexAny(line[:min(len(line), longestLabel)], ":：;；{")
	colon, size := utf8.DecodeRuneInString(line[max(at, 0):])
	if first, _ := utf8.DecodeRuneInString(line); at <= 0 || colon != ':' && colon != '：' || !unicode.IsLetter(first) && !unicode.IsNumber(first) {
		return header{}, false
	}
	found = readLabel(line[:at])
	found.value = strings.TrimSpace(line[at+size:])
	return found, true
}

func readLabel(label string) header {
	label = strings.TrimSpace(sizeInLabel.ReplaceAllString(label, ""))
	found := header{label: squeeze(label), written: label}
	keyword := strings.TrimRight(found.label, "0123456789")
	found.key = headerKeys[keyword]
	switch number := found.label[len(keyword):]; {
	case found.key == "landlord" && number == "":
		found.who = who{written: label, role: roleLandlord}
	case found.key != "" && number == "":
	case takesSeat(found.key) && len(number) == 1:
		found.who = who{written: label, numbered: true, number: int(number[0] - '0')}
	default:
		found.key, found.who = "", readWho(label)
		if parts := handLabel.FindStringSubmatch(label); parts != nil {
			found.key, found.who = "hand", readWho(parts[1]+parts[2])
		}
	}
	return found
}

// secondLabel returns the label of another header inside a value, or "".
func secondLabel(value string) string {
	for _, parts := range laterLabel.FindAllStringSubmatch(value, -1) {
		if found := readLabel(parts[1]); found.key != "" || found.who.role != noRole {
			return parts[1]
		}
	}
	return ""
}

func takesSeat(key string) bool {
	return key == "hand" || key == "seat" || key == "name" || key == "player" || key == "bot" || key == "entropy"
}

// withoutComment drops a comment and a full stop from the end of a line. A # inside a word
// stays, since it may be a name's; see [beforeComment].
func withoutComment(line string) string {
	if strings.ContainsAny(line, "#＃") {
		quoted := len(quotedValue.FindString(line))
		if at := commentStart.FindStringIndex(line[quoted:]); at != nil {
			line = line[:quoted+at[0]]
		}
		if quoted > 0 {
			line = line[:quoted] + beforeComment(line[quoted:])
		}
	}
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line), "。"))
}

// beforeComment is for text in which any # starts a comment.
func beforeComment(text string) string {
	if at := strings.IndexAny(text, "#＃"); at >= 0 {
		return strings.TrimRightFunc(text[:at], unicode.IsSpace)
	}
	return text
}
