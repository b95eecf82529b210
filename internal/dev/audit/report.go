package audit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/doudizhu/doudizhu/internal/arena"
)

const (
	// bins is how many equal ranges of win chance the calibration is measured in.
	bins = 10
	// resamples is how often the deals are drawn again for an interval.
	resamples = 1000
)

// Report is the result of an audit. An estimate is nil if nothing could be measured.
type Report struct {
	arena.Heading

	// JudgePoints counts the estimated points of the strong bots' win graphs, and
	// CalibrationError is their expected calibration error.
	JudgePoints      int             `json:"judge_points"`
	CalibrationError *arena.Estimate `json:"calibration_error"`
	// Calibration has the ranges of win chance that hold any points, lowest first.
	Calibration []Range `json:"calibration"`
	// SolverPoints counts the exact points before a game's last, and SolverUpheld
	// is the share of them whose proven winner went on to win.
	SolverPoints int             `json:"solver_points"`
	SolverUpheld *arena.Estimate `json:"solver_upheld"`

	// Faults counts the easy bot's plays that were graded a mistake or a blunder.
	// Charged is their mean loss, and Cost how much more often the mover's side
	// won from the best move, with strong bots playing on.
	Faults  int             `json:"faults"`
	Charged *arena.Estimate `json:"charged"`
	Cost    *arena.Estimate `json:"cost"`

	// Accuracy is each bot's mean, in the audit's order.
	Accuracy []Accuracy `json:"accuracy"`
	// Advice tests all the faults of each bot, in the same order.
	Advice []BotAdvice `json:"advice"`
}

// Range is the judge's points in one tenth of the win chances: the mean chance that
// they gave the landlord, and the share of them after which it won.
type Range struct {
	Points    int     `json:"points"`
	Predicted float64 `json:"predicted"`
	Won       float64 `json:"won"`
}

// Accuracy is the mean over one bot's seats.
type Accuracy struct {
	Bot  string          `json:"bot"`
	Mean *arena.Estimate `json:"mean"`
}

// BotAdvice parts one bot's faults in the card play from those in the bidding and the doubling.
type BotAdvice struct {
	Bot   string `json:"bot"`
	Plays Advice `json:"plays"`
	Bids  Advice `json:"bids"`
}

// bin sums points of win graphs: the chances that they gave the landlord, the
// games that it won, and how far each chance was from the result.
type bin struct{ points, predicted, won, missed float64 }

func (b *bin) add(chance float64, won bool) {
	b.merge(bin{1, chance, oneIf(won), math.Abs(chance - oneIf(won))})
}

func (b *bin) merge(other bin) {
	*b = bin{b.points + other.points, b.predicted + other.predicted, b.won + other.won, b.missed + other.missed}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (f *findings) merge(other *findings) {
	for i, b := range other.judge {
		f.judge[i].merge(b)
	}
	f.solver.merge(other.solver)
	f.serious.merge(other.serious)
	for i, found := range other.bots {
		own := &f.bots[i]
		own.accuracy, own.seats = own.accuracy+found.accuracy, own.seats+found.seats
		own.plays.merge(found.plays)
		own.bids.merge(found.bids)
	}
}

// calibration returns the number of the judge's points, and the mean over them of
// the gap, in their bin, between the chance given and the share of games won.
func (f *findings) calibration() (points, gap float64) {
	for _, b := range f.judge {
		points, gap = points+b.points, gap+math.Abs(b.predicted-b.won)
	}
	return points, gap / points
}

// sample is the total of all deals, and of each resampling of them. The points and
// the faults of one deal hang together, so whole deals are drawn.
type sample struct {
	total     findings
	resampled []findings
}

func sampleOf(deals []findings, bots int) *sample {
	sum := func(pick func(int) int) findings {
		total := findings{bots: make([]botFindings, bots)}
		for i := range deals {
			total.merge(&deals[pick(i)])
		}
		return total
	}
	s, random := &sample{total: sum(func(i int) int { return i })}, rand.New(rand.NewPCG(1, 1))
	for range resamples {
		s.resampled = append(s.resampled, sum(func(int) int { return random.IntN(len(deals)) }))
	}
	return s
}

// estimate gives a figure with the middle 95% of its resampled values.
func (s *sample) estimate(figure func(*findings) float64) *arena.Estimate {
	var values []float64
	for i := range s.resampled {
		if value := figure(&s.resampled[i]); !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	tail := len(values) / 40
	return &arena.Estimate{Value: figure(&s.total), Low: values[tail], High: values[len(values)-1-tail]}
}

func (a *Audit) report(deals []findings) *Report {
	s := sampleOf(deals, len(a.Bots))
	judgePoints, _ := s.total.calibration()
	serious := s.advice(func(f *findings) advice { return f.serious })
	report := &Report{
		Heading:          a.Heading(),
		JudgePoints:      int(judgePoints),
		CalibrationError: s.estimate(func(f *findings) float64 { _, gap := f.calibration(); return gap }),
		SolverPoints:     int(s.total.solver.points),
		SolverUpheld:     s.estimate(func(f *findings) float64 { return 1 - f.solver.missed/f.solver.points }),
		Faults:           serious.Faults,
		Charged:          serious.WinsCharged,
		Cost:             serious.WinsGained,
	}
	for _, b := range s.total.judge {
		if b.points > 0 {
			report.Calibration = append(report.Calibration, Range{int(b.points), b.predicted / b.points, b.won / b.points})
		}
	}
	for i, name := range a.Bots {
		mean := s.estimate(func(f *findings) float64 { return f.bots[i].accuracy / f.bots[i].seats })
		report.Accuracy = append(report.Accuracy, Accuracy{name, mean})
		report.Advice = append(report.Advice, BotAdvice{
			name, s.advice(func(f *findings) advice { return f.bots[i].plays }), s.advice(func(f *findings) advice { return f.bots[i].bids }),
		})
	}
	return report
}
