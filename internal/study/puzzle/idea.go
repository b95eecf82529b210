package puzzle

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
)

// idea is what a move of the player's has in common with those that differ from it only in ranks that are alike.
// Two ranks are alike if the player holds as many of each, and no other hand has either or one between them.
type idea struct {
	kind          engine.Kind
	body, kickers [engine.NumRanks]uint8 // the cards, each counted under the lowest rank that is like its own
}

func ideaOf(p *engine.Position, play engine.Play) idea {
	found, hand := idea{kind: play.Kind()}, p.Hands[player]
	heldByOthers := func(rank engine.Rank) bool { return p.Hands[1].Of(rank)+p.Hands[2].Of(rank)+p.Hands[3].Of(rank) > 0 }
	for rank := range engine.Rank(engine.NumRanks) {
		lowest := rank
		for lower := rank; lower > engine.Three && !heldByOthers(lower) && !heldByOthers(lower-1); lower-- {
			if hand.Of(lower-1) == hand.Of(rank) {
				lowest = lower - 1
			}
		}
		found.body[lowest] += uint8(play.Body().Of(rank))
		found.kickers[lowest] += uint8(play.Kickers().Of(rank))
	}
	return found
}

func countIdeas(p *engine.Position, plays []engine.Play) int {
	ideas := map[idea]bool{}
	for _, play := range plays {
		ideas[ideaOf(p, play)] = true
	}
	return len(ideas)
}

var easy, _ = bot.New("easy")

// easyPlay returns what the easy bot does in the player's seat. It heeds which cards are gone, but not who played them or when.
func easyPlay(p *engine.Position) engine.Play {
	view := engine.View{
		Rules: p.Rules, Seat: player, Turn: player, Phase: engine.PhasePlaying, Landlord: p.Landlord,
		Seats: make([]engine.SeatView, p.Rules.Seats()), ToBeat: engine.Move{Seat: p.ToBeatSeat, Play: p.ToBeat},
	}
	gone := p.Rules.Pack()
	view.Hand = p.Rules.Take(gone, p.Hands[player])
	for seat := range view.Seats {
		view.Seats[seat].CardsLeft, gone = p.Hands[seat].Len(), gone.Without(p.Rules.Take(gone, p.Hands[seat]))
	}
	view.Seats[player].Played = gone
	return easy.Move(&view).Play
}
