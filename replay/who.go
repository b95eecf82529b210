package replay

import (
	"regexp"
	"strings"
)

// who is a seat as a writer calls it: by number, by role or by name, or by two of these.
type who struct {
	written  string // "" if nobody is meant
	numbered bool
	number   int
	role     role
	name     string
}

var (
	numberLabel = regexp.MustCompile(`^(?:(\d{1,3}|[一二三四])|(?:` + beforeNumber + `)(\d|\p{Han})|第?(\d|\p{Han})(?:` + afterNumber + `))$`)
	// A role may stand beside a name or a number: "Ann (landlord)", "地主 张三".
	twoLabels = regexp.MustCompile(`^(.+?)\s*[(（](.+)[)）]$|^(\S+)\s+(.+)$`)
)

func readWho(label string) who {
	label = strings.TrimSpace(label)
	if found, isName := readOneLabel(label); !isName {
		return found
	}
	if parts := twoLabels.FindStringSubmatch(label); parts != nil {
		first, second := parts[1]+parts[3], parts[2]+parts[4]
		for _, pair := range [][2]string{{first, second}, {second, first}} {
			if role := roleWords[squeeze(pair[0])]; role != noRole {
				found, _ := readOneLabel(strings.TrimSpace(pair[1]))
				found.written, found.role = label, role
				return found
			}
		}
	}
	return who{written: label, name: label}
}

func readOneLabel(label string) (found who, isName bool) {
	word := squeeze(label)
	found = who{written: label, role: roleWords[word]}
	if parts := numberLabel.FindStringSubmatch(word); parts != nil {
		number, err := parseSmallNumber(parts[1] + parts[2] + parts[3])
		found.number, found.numbered = number, err == nil
	}
	if isName = !found.numbered && found.role == noRole; isName {
		found.name = label
	}
	return found, isName
}

// after returns how many seats after the landlord's a role is, if that is certain.
func (r role) after(seats int) (steps int, known bool) {
	switch r {
	case roleLandlord, roleNext, roleSecond, roleThird:
		steps = int(r - roleLandlord)
		return steps, steps < seats
	case roleOpposite:
		return 2, seats == 4
	case rolePrevious:
		return seats - 1, true
	}
	return 0, false
}

// sameName compares names as people do, whatever their case, width and spacing.
func sameName(a, b string) bool { return squeeze(a) == squeeze(b) }
