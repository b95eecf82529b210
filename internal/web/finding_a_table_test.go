package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func TestAPublicGameCanBeWatchedInEveryPhase(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		server.Create(setDeal(object{"public": true}))
		doubling := server.Create(object{"rules": "one-deck", "public": true, "options": object{"doubling": true}})
		doubling.Move(*doubling.View(0, "").Turn, object{"action": "bid", "bid": 3})
		bidding := server.Create(object{"rules": "two-deck", "public": true})
		server.Create(object{"rules": "two-deck"})
		p.open("")
		p.find("#live-games a")
		assert.Equal(t, []string{say("Bidding", "叫地主中"), say("Doubling", "加倍中"), say("Playing", "出牌中")},
			eval[[]string](p, `$$('#live-games small').map((about) => about.innerText.split(' · ')[1])`))
		p.click("#live-games a")
		p.sees(".strip", say("Watching", "观战中"))
		bidding.Move(*bidding.View(0, "").Turn, object{"action": "bid", "bid": 1})
		p.sees(".said", say("Bid 1", "1 分"))
	})
}

func TestASpectatorFollowsATableIntoItsNextGame(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		game := server.Create(setDeal(nil))
		p.open("#/games/" + game.ID)
		p.find(".watching")
		winBySpring(game)
		p.find("#review")
		for seat := range 3 {
			game.Post(seat, "/rematch", object{}).Expect(http.StatusOK)
		}
		p.sees("#next-game", say("Watch the next game", "观看下一局"))
		p.click("#next-game")
		p.sees(".bottom .series", "+16")
		assert.Equal(t, *game.View(0, "").NextGameID, p.gameID())
	})
}

func TestTheFormKeepsItsChoicesWhenTheGameChanges(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, _ func(string, string) string) {
		p.open("#/new")
		p.click("#more-options summary")
		chosen := [][2]string{
			{"#seat-1", "easy"}, {"#seat-3", "strong"}, {"#clock", "60"}, {"#option-doubling", "true"}, {"#option-bomb_limit", "true"}, {"#option-kickers", "consecutive"},
		}
		for _, choice := range chosen {
			p.choose(choice[0], choice[1])
		}
		p.click("#game-one-deck")
		p.click("#game-two-deck")
		for _, choice := range chosen {
			assert.Equal(t, choice[1], eval[string](p, `$(%s).value`, choice[0]), choice[0])
		}

		p.click("#game-one-deck")
		p.click("#create")
		game, seat := p.game(server.Client)
		view := game.View(seat, "")
		assert.Equal(t, "easy", *view.Seats[1].Bot)
		assert.True(t, *view.Options.Doubling)
		assert.False(t, *view.Options.BombLimit, "one deck has no such rule")
		assert.Equal(t, 4, *view.Options.SmallestDoublingBomb, "what was not chosen follows the game")
	})
}
