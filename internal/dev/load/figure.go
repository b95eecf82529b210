package load

import (
	"fmt"
	"time"
)

// Section is what one part measured.
type Section struct {
	Part    string   `json:"part"`
	Title   string   `json:"title"`
	Figures []Figure `json:"figures"`
}

// Figure is one measurement. Its name gives its unit.
type Figure struct {
	Name     string   `json:"name"`
	Value    float64  `json:"value"`
	Baseline *float64 `json:"baseline"`
	// Ratio is Value over Baseline.
	Ratio *float64 `json:"ratio"`
	Goal  *Goal    `json:"goal"`
}

// Goal is what a figure should be.
type Goal struct {
	Text string `json:"text"`
	Met  bool   `json:"met"`
}

func count(name string, value int) Figure { return Figure{Name: name, Value: float64(value)} }

func compare(name string, value, baseline float64) Figure {
	figure := Figure{Name: name, Value: value, Baseline: &baseline}
	if baseline != 0 {
		figure.Ratio = new(value / baseline)
	}
	return figure
}

func compareTimes(name string, value, baseline time.Duration) Figure {
	return compare(name+", ms", 1e3*value.Seconds(), 1e3*baseline.Seconds())
}

func (f Figure) goal(met bool, format string, args ...any) Figure {
	f.Goal = &Goal{Text: fmt.Sprintf(format, args...), Met: met}
	return f
}

func (f Figure) atMost(limit float64) Figure  { return f.goal(f.Value <= limit, "at most %g", limit) }
func (f Figure) atLeast(limit float64) Figure { return f.goal(f.Value >= limit, "at least %g", limit) }

func (f Figure) ratioAtMost(limit float64) Figure {
	return f.goal(f.Ratio != nil && *f.Ratio <= limit, "ratio at most %g", limit)
}

func (f Figure) ratioAtLeast(limit float64) Figure {
	return f.goal(f.Ratio != nil && *f.Ratio >= limit, "ratio at least %g", limit)
}
