package store

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
)

// Kinds is the order of [Figures.Plays]. Stored tallies depend on it.
var Kinds = [...]engine.Kind{
	engine.KindSingle, engine.KindPair, engine.KindTriple, engine.KindTripleSingle, engine.KindTriplePair,
	engine.KindStraight, engine.KindPairChain, engine.KindTripleChain, engine.KindAirplaneSingles, engine.KindAirplanePairs,
	engine.KindFourSingles, engine.KindFourPairs, engine.KindBomb, engine.KindRocket,
}

// Figures are what statistics count of one game. They are stored as one text,
// since joining and grouping the seats in SQL takes several times as long as
// reading it. Tabs and line ends part its fields, and no name can hold those.
type Figures struct {
	Reason engine.Reason
	Bid    int
	Spring bool
	Plays  [len(Kinds)]int
	Seats  []SeatFigures
}

// SeatFigures are one seat's. It won if its score is above 0.
type SeatFigures struct {
	Landlord bool
	Score    int
	// A bot has no name here, whatever its seat was called.
	Bot, NameKey, Name string
}

func writeFigures(game *models.Game, seats []models.Seat, totals []models.SeatTotal) string {
	text := fmt.Appendf(nil, "%s\t%d\t%t", game.Reason.V, game.Bid, game.Spring)
	for _, kind := range Kinds {
		plays := 0
		for i := range totals {
			plays += *countOf(&totals[i], kind)
		}
		text = fmt.Appendf(text, "\t%d", plays)
	}
	for i, seat := range seats {
		if seat.Bot.V != "" {
			SetName(&seat, "")
		}
		text = fmt.Appendf(text, "\n%t\t%d\t%s\t%s\t%s",
			totals[i].Landlord, totals[i].Score, seat.Bot.V, seat.NameKey.V, strings.TrimSpace(seat.Name.V))
	}
	return string(text)
}

// read reports whether text is as [writeFigures] writes it.
func (f *Figures) read(text string) bool {
	game, seats, _ := strings.Cut(text, "\n")
	line := fields{rest: game}
	f.Reason, f.Bid, f.Spring = engine.Reason(line.text()), line.number(), line.text() == "true"
	for i := range f.Plays {
		f.Plays[i] = line.number()
	}
	f.Seats = f.Seats[:0]
	for line.rest = range strings.SplitSeq(seats, "\n") {
		f.Seats = append(f.Seats, SeatFigures{
			Landlord: line.text() == "true", Score: line.number(), Bot: line.text(), NameKey: line.text(), Name: line.text(),
		})
	}
	return !line.damaged && (f.Reason != engine.PlayedOut || f.Bid >= 1 && f.Bid <= engine.MaxBid)
}

// fields hands out the fields of a line in turn.
type fields struct {
	rest    string
	damaged bool
}

func (f *fields) text() (field string) {
	field, f.rest, _ = strings.Cut(f.rest, "\t")
	return field
}

func (f *fields) number() int {
	number, err := strconv.Atoi(f.text())
	f.damaged = f.damaged || err != nil
	return number
}
