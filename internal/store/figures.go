package store

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
)

// playColumns has the column of seat_totals for each kind of play. Stored tallies depend on its order.
var playColumns = [...]struct {
	kind engine.Kind
	in   func(*models.SeatTotal) *int
}{
	{engine.KindSingle, func(t *models.SeatTotal) *int { return &t.Single }},
	{engine.KindPair, func(t *models.SeatTotal) *int { return &t.Pair }},
	{engine.KindTriple, func(t *models.SeatTotal) *int { return &t.Triple }},
	{engine.KindTripleSingle, func(t *models.SeatTotal) *int { return &t.TripleSingle }},
	{engine.KindTriplePair, func(t *models.SeatTotal) *int { return &t.TriplePair }},
	{engine.KindStraight, func(t *models.SeatTotal) *int { return &t.Straight }},
	{engine.KindPairChain, func(t *models.SeatTotal) *int { return &t.PairChain }},
	{engine.KindTripleChain, func(t *models.SeatTotal) *int { return &t.TripleChain }},
	{engine.KindAirplaneSingles, func(t *models.SeatTotal) *int { return &t.AirplaneSingles }},
	{engine.KindAirplanePairs, func(t *models.SeatTotal) *int { return &t.AirplanePairs }},
	{engine.KindFourSingles, func(t *models.SeatTotal) *int { return &t.FourSingles }},
	{engine.KindFourPairs, func(t *models.SeatTotal) *int { return &t.FourPairs }},
	{engine.KindBomb, func(t *models.SeatTotal) *int { return &t.Bomb }},
	{engine.KindRocket, func(t *models.SeatTotal) *int { return &t.Rocket }},
	{engine.KindShuttle, func(t *models.SeatTotal) *int { return &t.Shuttle }},
	{engine.KindShuttleSingles, func(t *models.SeatTotal) *int { return &t.ShuttleSingles }},
	{engine.KindShuttlePairs, func(t *models.SeatTotal) *int { return &t.ShuttlePairs }},
}

// UsualKinds is how many of [Kinds] need no house rule. A tally goes on past them only
// as far as its game has a play, so those that were stored without the others still hold.
const UsualKinds = 14

// Kinds is the order of [Figures.Plays].
var Kinds = func() (kinds [len(playColumns)]engine.Kind) {
	for i, column := range playColumns {
		kinds[i] = column.kind
	}
	return kinds
}()

// Figures are what statistics count of one game. They are stored as one text,
// since joining and grouping the seats in SQL takes several times as long as
// reading it. Tabs and line ends part its fields, and no name can hold those.
// It is not CSV, which would misread a name that begins with a quote.
type Figures struct {
	Reason engine.Reason
	Bid    int
	Spring bool
	Plays  [len(Kinds)]int
	Seats  []SeatFigures
	// These open the text where they hold, which is quicker than reading their columns.
	Wild, Clumped bool
}

// SeatFigures are one seat's. It won if its score is above 0.
type SeatFigures struct {
	Landlord bool
	Score    int
	// A bot has no name here, whatever its seat was called.
	Bot, NameKey, Name string
	PlayerID           string
	// DealtToPlayer means that it was a player's from the deal on, even if they have since been deleted.
	DealtToPlayer bool
}

func writeFigures(game *models.Game, seats []models.Seat, totals []models.SeatTotal) string {
	var text []byte
	if game.Wild {
		text = append(text, "wild\t"...)
	}
	if game.Clumped {
		text = append(text, "clumped\t"...)
	}
	text = fmt.Appendf(text, "%s\t%d\t%t", game.Reason.V, game.Bid, game.Spring)
	end := 0
	for kind, column := range playColumns {
		plays := 0
		for i := range totals {
			plays += *column.in(&totals[i])
		}
		if text = fmt.Appendf(text, "\t%d", plays); kind < UsualKinds || plays > 0 {
			end = len(text)
		}
	}
	text = text[:end]
	for i, seat := range seats {
		if seat.Bot.V != "" {
			SetName(&seat, "")
		}
		text = fmt.Appendf(text, "\n%t\t%d\t%s\t%s\t%s",
			totals[i].Landlord, totals[i].Score, seat.Bot.V, seat.NameKey.V, strings.TrimSpace(seat.Name.V))
		if wasAPlayers(seat) {
			text = fmt.Appendf(text, "\t%s\t%t", seat.PlayerID.V, !seat.Claimed)
		}
	}
	return string(text)
}

// read reports whether text is as [writeFigures] writes it.
func (f *Figures) read(text string) bool {
	game, seats, _ := strings.Cut(text, "\n")
	game, f.Wild = strings.CutPrefix(game, "wild\t")
	game, f.Clumped = strings.CutPrefix(game, "clumped\t")
	line := fields{rest: game}
	f.Reason, f.Bid, f.Spring = engine.Reason(line.text()), line.number(), line.text() == "true"
	clear(f.Plays[UsualKinds:])
	for i := 0; i < UsualKinds || i < len(f.Plays) && line.rest != ""; i++ {
		f.Plays[i] = line.number()
	}
	f.Seats = f.Seats[:0]
	for line.rest = range strings.SplitSeq(seats, "\n") {
		f.Seats = append(f.Seats, SeatFigures{
			Landlord: line.text() == "true", Score: line.number(), Bot: line.text(), NameKey: line.text(), Name: line.text(),
			PlayerID: line.text(), DealtToPlayer: line.text() == "true",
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
