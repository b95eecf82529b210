package engine

import "strconv"

// HighestCeiling is the largest value of the option MaxDoublings.
const HighestCeiling = 20

// Ceiling is the most doublings that count. Its JSON is a number, or null for no ceiling.
// As an option, the zero Ceiling changes nothing, whereas null lifts a preset's.
type Ceiling struct {
	given, limited bool
	doublings      int
}

// CeilingOf returns a ceiling of so many doublings.
func CeilingOf(doublings int) Ceiling { return Ceiling{true, true, doublings} }

// NoCeiling returns the ceiling under which every doubling counts.
func NoCeiling() Ceiling { return Ceiling{given: true} }

// Doublings returns the most doublings that count, if there is a limit.
func (c Ceiling) Doublings() (most int, limited bool) { return c.doublings, c.limited }

// MarshalJSON writes a number or null.
func (c Ceiling) MarshalJSON() ([]byte, error) {
	if !c.limited {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(c.doublings), 10), nil
}

// UnmarshalJSON reads a whole number or null.
func (c *Ceiling) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*c = NoCeiling()
		return nil
	}
	doublings, err := strconv.Atoi(string(data))
	if err != nil {
		return refuse(ErrBadSetup, "ceiling_type", "most", HighestCeiling)
	}
	*c = CeilingOf(doublings)
	return nil
}

// Payment returns what one farmer pays or is paid at a bid that has been doubled so many
// times, the farmer's own double and the redouble included.
func (r Rules) Payment(bid, doublings int) int {
	if r.capped {
		doublings = min(doublings, int(r.maxDoublings))
	}
	return bid << doublings
}
