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
	"github.com/doudizhu/doudizhu/internal/phrase"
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
	switch {
	case r.ID != "" && !idPattern.MatchString(r.ID):
		return fault("id", "bad_id")
	case r.ForkedFrom != nil && !idPattern.MatchString(r.ForkedFrom.GameID):
		return fault("forked_from", "bad_id")
	case r.Listing != nil && !hashPattern.MatchString(r.Listing.CollectionHash):
		return fault("listing", "bad_collection_hash")
	case !slices.Contains([]Source{SourceServer, SourceSeed, SourceDeal, SourceFork, SourceImport}, r.Source):
		return fault("source", "unknown_source", "given", r.Source)
	}
	for i, seat := range r.Seats {
		err := cmp.Or(checkName("name", seat.Name), checkName("bot", seat.Bot))
		if err == nil && seat.Entropy != nil {
			err = engine.CheckEntropy(*seat.Entropy)
		}
		if err != nil {
			return blame("seats", phrase.Of(err).Within("of_seat", "seat", i))
		}
	}
	return cmp.Or(settleTime("created_at", &r.CreatedAt), settleTime("finished_at", &r.FinishedAt))
}

func (m *Move) settleLabels() error {
	if m.By != nil && !slices.Contains([]By{ByPlayer, ByBot, ByClock}, *m.By) {
		return fault("by", "unknown_mover", "given", *m.By)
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
		return refuse("not_utf8", "field", what)
	case utf8.RuneCountInString(*name) > MaxName:
		return refuse("label_too_long", "field", what, "most", MaxName)
	case strings.ContainsFunc(*name, unicode.IsControl):
		return refuse("control_characters", "field", what)
	}
	return nil
}

// settleTime keeps to what every database holds. The zero time means unknown.
func settleTime(field string, moment *time.Time) error {
	*moment = moment.UTC()
	if year := moment.Year(); !moment.IsZero() && (year < 1970 || year > 9999) {
		return fault(field, "year_out_of_range", "given", year)
	}
	*moment = moment.Truncate(time.Microsecond)
	return nil
}
