package replay

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/doudizhu/doudizhu/engine"
)

// MaxName is the most characters in a seat's name.
const MaxName = 64

var (
	idPattern   = regexp.MustCompile(`^[0-9A-Za-z_-]{1,64}$`)
	hashPattern = regexp.MustCompile(`^([0-9a-f]{64})?$`)
)

// settleLabels checks what no replay can confirm, the id, source, names and
// times, and makes the times canonical.
func (r *Record) settleLabels() error {
	const idRule = "an id is 1 to 64 letters, digits, - or _"
	switch {
	case r.ID != "" && !idPattern.MatchString(r.ID):
		return fault("id", idRule)
	case r.ForkedFrom != nil && !idPattern.MatchString(r.ForkedFrom.GameID):
		return fault("forked_from", idRule)
	case r.Listing != nil && !hashPattern.MatchString(r.Listing.CollectionHash):
		return fault("listing", "a collection's hash is 64 lowercase hex digits")
	case !slices.Contains([]Source{SourceServer, SourceSeed, SourceDeal, SourceFork, SourceImport}, r.Source):
		return fault("source", "it must be server, seed, deal, fork or import, not %.40q", r.Source)
	}
	for i, seat := range r.Seats {
		err := cmp.Or(checkName("name", seat.Name), checkName("bot", seat.Bot))
		if err == nil && seat.Entropy != nil {
			err = engine.CheckEntropy(*seat.Entropy)
		}
		if err != nil {
			return fault("seats", "seat %d's %v", i, err)
		}
	}
	return cmp.Or(settleTime("created_at", &r.CreatedAt), settleTime("finished_at", &r.FinishedAt))
}

func (m *Move) settleLabels() error {
	if m.By != nil && !slices.Contains([]By{ByPlayer, ByBot, ByClock}, *m.By) {
		return fault("by", "it must be player, bot or clock, not %.40q", *m.By)
	}
	if m.At == nil || m.At.IsZero() {
		m.At = nil
		return nil
	}
	return settleTime("at", m.At)
}

func checkName(what string, name *string) error {
	switch {
	case name == nil:
	case !utf8.ValidString(*name):
		return fault("", "%s must be UTF-8", what)
	case utf8.RuneCountInString(*name) > MaxName:
		return fault("", "%s has at most %d characters", what, MaxName)
	case strings.ContainsFunc(*name, unicode.IsControl):
		return fault("", "%s cannot contain control characters", what)
	}
	return nil
}

// settleTime keeps to what every database holds. The zero time means unknown.
func settleTime(field string, moment *time.Time) error {
	*moment = moment.UTC()
	if year := moment.Year(); !moment.IsZero() && (year < 1970 || year > 9999) {
		return fault(field, "its year must be 1970 to 9999, not %d", year)
	}
	*moment = moment.Truncate(time.Microsecond)
	return nil
}
