package replay

import (
	"regexp"
	"strings"
	"time"
)

// readTime takes a date alone as its first moment in UTC.
func readTime(word string) (time.Time, error) {
	if moment, ok := parseAny([]string{time.RFC3339, time.DateOnly}, strings.Replace(strings.ToUpper(word), " ", "T", 1)); ok {
		return moment, nil
	}
	return time.Time{}, refuse("not_a_time", "given", word)
}

var (
	// typedTime is a day, a weekday, a part of the day, the clock and a zone. Only the day must be there.
	typedTime = regexp.MustCompile(`^(\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d? ?[日号]?|\d{8}|\d\d? [a-z]+,? \d{4}|[a-z]+ \d\d?,? \d{4})` +
		`[ ,t]*(?:\(?(?:星期|周)\p{Han}\)? ?)?` +
		`(?:(凌晨|早上|上午|中午|下午|晚上)? ?(\d\d?[:点时](?:半|\d\d?分?(?::?\d\d秒?)?)?) ?(am|pm)? ?(z|utc|[-+]\d\d:?\d\d)?)?$`)
	dayMarks   = strings.NewReplacer("/", "-", ".", "-", "年", "-", "月", "-", "日", "", "号", "", ",", "", " ", "")
	clockMarks = strings.NewReplacer("点", ":", "时", ":", "分", ":", "秒", "", "半", "30")
	// partsOfDay has the first and the last hour of each. 晚上12点 is in none, as its day is unclear.
	partsOfDay = map[string][2]int{"": {0, 23}, "凌晨": {0, 6}, "早上": {0, 11}, "上午": {0, 11}, "中午": {11, 14}, "下午": {12, 23}, "晚上": {17, 23}}

	// No day has its year last and its month in digits: 1/2/2026 is in January or in February.
	dayLayouts   = []string{"2006-1-2", "20060102", "2Jan2006", "2January2006", "Jan 2 2006", "January 2 2006"}
	clockLayouts = map[bool][]string{false: {"15", "15:4", "15:4:5"}, true: {"3PM", "3:4PM", "3:4:5PM", "15:4PM"}}
)

// readTypedTime is [readTime] for a header, which may have the forms that people write.
func (d *draft) readTypedTime(word string, line int) (time.Time, error) {
	moment, refusal := readTime(word)
	parts := typedTime.FindStringSubmatch(word)
	if refusal == nil || parts == nil {
		return moment, refusal
	}
	dayText, clockText, half, zone := parts[1], parts[3], strings.ToUpper(parts[4]), strings.ReplaceAll(parts[5], ":", "")
	if dayText[0] <= '9' {
		dayText = dayMarks.Replace(dayText)
	}
	day, ok := parseAny(dayLayouts, strings.ReplaceAll(dayText, ",", ""))
	if !ok {
		return time.Time{}, refusal
	} else if clockText == "" {
		return day, nil
	}
	clock, ok := parseAny(clockLayouts[half != ""], strings.TrimSuffix(clockMarks.Replace(clockText), ":")+half)
	hour, hours := clock.Hour(), partsOfDay[parts[2]]
	if hour < hours[0] {
		hour += 12
	}
	moment = time.Date(day.Year(), day.Month(), day.Day(), hour, clock.Minute(), clock.Second(), 0, time.UTC)
	switch {
	case !ok || hour < hours[0] || hour > hours[1]:
		return time.Time{}, refusal
	case zone == "":
		d.warn(line, refuse("taken_as_utc", "given", word))
	case zone[0] == '+' || zone[0] == '-':
		if moment, ok = parseAny([]string{time.DateTime + "-0700"}, moment.Format(time.DateTime)+zone); !ok {
			return time.Time{}, refusal
		}
	}
	return moment, nil
}

// addClock reports whether it could read a time of day for a date that had none.
func (d *draft) addClock(word string, line int) bool {
	day := d.CreatedAt.Format(time.DateOnly)
	if word == "" || d.CreatedAt.Format(time.DateTime) != day+" 00:00:00" {
		return false
	}
	moment, err := d.readTypedTime(day+" "+word, line)
	d.CreatedAt = moment
	return err == nil
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, true
		}
	}
	return time.Time{}, false
}
