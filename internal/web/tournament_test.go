package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// newTable waits until the tab is at a game other than the one before, and returns its id.
func (p *tab) newTable(before string) string {
	p.t.Helper()
	return await[string](p, `$('#hand .card') && location.hash !== '#/games/' + %s && location.hash.split('/')[2]`, before)
}

// playBoard plays out the game of each player's token. Nobody else may look at it meanwhile.
func playBoard(server *apitest.Process, games map[string]string) {
	for len(games) > 0 {
		for token, id := range games {
			game := &apitest.Game{Client: server.Client, ID: id, Tokens: []string{token}}
			switch view := game.View(0, "until=my_turn&wait=0.05&include=legal_moves"); {
			case view.Result != nil:
				delete(games, token)
			case *view.Turn == view.You.Seat:
				game.Move(0, view.LegalMoves[len(view.LegalMoves)-1])
			}
		}
	}
}

func TestAClubsEveningFromTheFormToTheComparison(t *testing.T) {
	server := serve(t)
	ann, bo := server.Account("Ann"), server.Account(markup)
	host := signedIn(t, server.URL, "Ann")
	host.hurryBots()
	host.click("#tournaments")
	host.click("#new-tournament")
	host.enter("#title", "周四 "+markup)
	host.click("#game-one-deck")
	host.choose("#clock", "120")
	host.enter("#boards", "1")
	host.enter("#rounds", "2")
	host.click("#enter-easy")
	host.click("#enter-random")
	host.click("#create")
	host.click("#enter")
	host.find("#entered")
	route := strings.TrimPrefix(await[string](host, `$('#link')?.value`), server.URL+"/")
	path := strings.TrimPrefix(route, "#")

	late := newTab(t, server.URL)
	late.holdPhone(360, 640)
	late.speak("zh-CN")
	late.open(route)
	late.enter("#name", "小李")
	late.click("#enter")
	late.sees("#entered", "报名成功")
	assert.False(t, eval[bool](late, `Boolean($('#begin, .remove'))`))
	host.sees("#standings", "小李")
	host.click("#standings tr:last-child .remove")
	host.click("#really-remove")
	late.sees("#tournament", "你已被主办人移出比赛")

	server.Post(path+"/join", bo.Token, nil)
	host.sees("#standings", markup)
	host.click("#begin")
	table := ""
	for range 2 {
		table = host.newTable(table)
		bos := apitest.Read[wire.NextGame](server.Get(path+"/next?wait=60", bo.Token), http.StatusOK).GameID
		playBoard(server, map[string]string{ann.Token: table, bo.Token: bos})
	}
	late.sees(".heading", "已结束")
	late.sees("#standings", "Ann")
	assert.Equal(t, 360, eval[int](late, `document.documentElement.scrollWidth`))
	late.click("#board-list a")
	late.until(`$$('.playing').length === 2`)
	late.sees(".parting", "其他各桌与这一桌对比")
	assert.Equal(t, 360, eval[int](late, `document.documentElement.scrollWidth`))
	assert.Empty(t, eval[[]string](late, unlabelled))
}

func TestTheComparisonShowsTheMoveAtWhichTwoPlayingsPart(t *testing.T) {
	server := serve(t)
	made := apitest.Read[wire.CreatedTournament](server.Post("/tournaments", "", object{
		"format": "duel", "rules": "one-deck", "boards": 2, "entrants": []object{{"bot": "strong"}, {"bot": "random"}},
	}), http.StatusCreated)
	path := "/tournaments/" + made.ID
	p := newTab(t, server.URL)
	p.open("#" + path)
	p.until(`$$('input').some(({value}) => value.includes('--tournament ' + %s))`, made.ID)
	server.Post(path+"/start", made.OrganiserToken, nil).Expect(http.StatusOK)
	p.sees(".heading", "Finished")
	p.sees("#pairs", "Strong bot")

	playings := apitest.Read[wire.PlayingList](server.Get(path+"/boards/0", ""), http.StatusOK).Data
	require.Len(t, playings, 2)
	first, second := movesOf(server.GameOf(playings[0].GameID)), movesOf(server.GameOf(playings[1].GameID))
	step := 1
	for assert.ObjectsAreEqual(first[step-1].Play, second[step-1].Play) {
		step++
	}
	p.click("#board-list a")
	p.until(`$('.playing:last-child .parting')?.innerText.includes('They part at move ' + %s + ':')`, step)
	assert.ElementsMatch(t, first[step-1].Cards, eval[[]int](p, `cards('.choice:last-child')`))
	p.click(".choice")
	p.isAtStep(step - 1)
	assert.Contains(t, eval[string](p, `location.hash`), playings[1].GameID)
}

func TestTodaysBoardsAreForAccountsAndYesterdaysForPractice(t *testing.T) {
	server := serve(t)
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	p.hurryBots()
	p.click("#daily a[href$=one-deck]")
	p.sees("#tournament", "Only accounts can enter")
	p.click("#practice button")
	practice := p.newTable("")
	assert.Nil(t, server.GameOf(practice).View(apitest.Spectator, "").Tournament)

	ann := server.Account("Ann")
	p.signIn("Ann", apitest.Password)
	p.find("#sign-out")
	p.visit("#/daily/one-deck")
	p.click("#enter")
	p.click("#next-board")
	first := p.newTable("")
	playBoard(server, map[string]string{ann.Token: first})
	p.click("#next-board")
	p.newTable(first)
	p.visit("#/daily/one-deck")
	p.until(`$$('#board-list a').length === 1 && $('#standings .own')`)
}
