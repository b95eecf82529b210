// Package puzzle finds endings with one winning idea in the bots' games, and judges and rates attempts at them.
//
// A puzzle is an [engine.Position] under a game's default rules, in which seat 0, the player, has the lead.
package puzzle

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
)

const player = 0

// ending is a position with actual cards, which are always the same ones.
type ending struct {
	engine.Position
	cards [engine.MaxSeats]engine.CardSet
}

// rowOf writes a position. Its id follows from the position alone, so it is the same on every server.
func rowOf(p *engine.Position) models.Puzzle {
	var hands []string
	for _, hand := range p.Hands[:p.Rules.Seats()] {
		hands = append(hands, hand.String())
	}
	row := models.Puzzle{Rules: p.Rules.Name(), Hands: strings.Join(hands, " "), Landlord: p.Landlord}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %d", row.Rules, row.Hands, row.Landlord))
	row.ID = strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:20])
	return row
}

func endingOf(row *models.Puzzle) (*ending, error) {
	e, err := readEnding(row)
	if err != nil || rowOf(&e.Position).ID != row.ID {
		return nil, fmt.Errorf("puzzle %s is damaged: its id is not that of its rules, hands and landlord", row.ID)
	}
	return e, nil
}

func readEnding(row *models.Puzzle) (*ending, error) {
	rules, err := engine.NewRules(row.Rules, engine.Options{})
	if err != nil {
		return nil, err
	}
	var hands []engine.Selection
	for text := range strings.FieldsSeq(row.Hands) {
		hand, err := engine.ParseCards(text)
		if err != nil {
			return nil, err
		}
		hands = append(hands, hand)
	}
	cards, err := rules.SplitPack(hands...)
	e := &ending{Position: engine.Position{Rules: rules, Landlord: row.Landlord}}
	for seat, hand := range cards[:min(len(cards), engine.MaxSeats)] {
		e.Hands[seat], e.cards[seat] = rules.Count(hand), mixSuits(rules, hand)
	}
	return e, err
}

// mixSuits moves each card on by as many suits as its rank is high, since the lowest cards of every rank are hearts.
func mixSuits(rules engine.Rules, hand engine.CardSet) (mixed engine.CardSet) {
	perRank := 4 * rules.Decks()
	for card := range hand.All() {
		if rank := rules.RankOf(card); rank < engine.SmallJoker {
			card = engine.Card(int(rank)*perRank + (int(card)+int(rank)*rules.Decks())%perRank)
		}
		mixed = mixed.With(card)
	}
	return mixed
}

// withPlayer reports whether a seat is the player's, or a partner's.
func withPlayer(p *engine.Position, seat int) bool {
	return (seat == p.Landlord) == (player == p.Landlord)
}

// isOver reports whether a seat has gone out. The turn is then that seat's.
func isOver(p *engine.Position) bool { return p.Hands[p.Turn] == 0 }

func after(p *engine.Position, play engine.Play) *engine.Position {
	next := *p
	next.Do(play)
	return &next
}
