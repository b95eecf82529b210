package handlers

import (
	"regexp"
	"strings"
	"time"

	"github.com/araddon/dateparse"
	"golang.org/x/text/unicode/norm"
)

// period reads from and to, as the first moment in the period and the first after it. One that is left out is zero.
func (q *query) period() (from, until time.Time) {
	from, until = q.moment("from", 0), q.moment("to", 24*time.Hour)
	if !until.IsZero() && !from.Before(until) {
		q.refuse("from", "from_after_to")
	}
	return from, until
}

// moment reads a time with its zone, or a day in UTC as the time intoDay after it starts.
func (q *query) moment(name string, intoDay time.Duration) time.Time {
	text := strings.ToUpper(norm.NFKC.String(q.text(name)))
	if text == "" {
		return time.Time{}
	}
	moment, ok := readDay(text)
	if !ok {
		moment, ok = readTime(text)
		intoDay = 0
	}
	if !ok || moment.Year() < 1970 {
		q.refuse(name, "not_a_day_or_time", "given", q.text(name))
	}
	return moment.Add(intoDay)
}

var (
	// wholeDay leaves out what dateparse would guess at: a part of a date, a short year, and 01/02/2026.
	wholeDay    = regexp.MustCompile(`^(\d{8}|\d{4}-\d\d?-\d\d?|\d\d? [A-Z]{3,9},? \d{4}|[A-Z]{3,9} \d\d?,? \d{4})$`)
	daysHyphens = strings.NewReplacer("/", "-", ".", "-", "年", "-", "月", "-", "日", "", "号", "")
)

func readDay(text string) (day time.Time, ok bool) {
	if text = daysHyphens.Replace(text); !wholeDay.MatchString(text) {
		return day, false
	}
	day, err := dateparse.ParseIn(text, time.UTC)
	return day, err == nil
}

func readTime(text string) (time.Time, bool) {
	const dayLength = len(time.DateOnly)
	if len(text) > dayLength && text[dayLength] == ' ' {
		text = text[:dayLength] + "T" + text[dayLength+1:]
	}
	// The plus of +08:00 arrives as a space unless it was escaped.
	moment, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "+", 1))
	return moment, err == nil
}
