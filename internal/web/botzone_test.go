package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func TestAPresetFillsTheForm(t *testing.T) {
	server := serve(t)
	ann := newTab(t, server.URL)
	ann.open("")
	ann.click("#new-table")
	ann.click("#more-options summary")
	ann.click("#game-botzone")
	ann.choose("#option-spring", "false")
	ann.click("#create")
	game, _ := ann.game(server.Client)
	ann.sees(".waiting", "Spring: No · If all pass: First bidder is landlord · Jokers as kickers: Yes · Shuttles: Two kickers for each four")
	want, _ := engine.ChooseRules("botzone", "", engine.Options{Spring: new(false)})
	assert.Equal(t, want.Options(), game.View(apitest.Spectator, "").Options)
}
