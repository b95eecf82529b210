package load

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"text/tabwriter"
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

// WriteText writes the section as a table for people.
func (s Section) WriteText(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s\n\tmeasured\tbaseline\tratio\n", s.Title)
	for _, figure := range s.Figures {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", figure.Name, numberText(&figure.Value), numberText(figure.Baseline), numberText(figure.Ratio))
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// numberText keeps three digits, or all of those before the point.
func numberText(number *float64) string {
	switch {
	case number == nil:
		return ""
	case *number >= 100:
		return strconv.Itoa(int(math.Round(*number)))
	}
	return strconv.FormatFloat(*number, 'g', 3, 64)
}
