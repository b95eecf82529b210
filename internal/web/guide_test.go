package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/replay"
)

func TestHowToPlayFitsOneScreenAndShowsRealPlays(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, server *apitest.Process, p *tab, say func(string, string) string) {
		p.open("")
		p.click("#guide")
		for rules, want := range map[string]struct {
			kinds int
			facts string
		}{"one-deck": {14, say("Each gets 17 cards", "每人 17 张牌")}, "two-deck": {10, say("Each gets 25 cards", "每人 25 张牌")}} {
			p.click("#guide-" + rules)
			p.sees("dialog", want.facts)
			for _, size := range [][2]int64{{640, 360}, {1280, 720}, {360, 640}} {
				p.holdPhone(size[0], size[1])
				assert.Zero(t, eval[int](p, `$('dialog').scrollHeight - $('dialog').clientHeight + $('dialog').scrollWidth - $('dialog').clientWidth`), "%s at %v", rules, size)
			}
			examples := eval[map[string][]int](p, `Object.fromEntries($$('[data-kind]').map(({dataset: {kind}}) => [kind, cards('[data-kind=' + kind + ']')]))`)
			assert.Len(t, examples, want.kinds)
			for kind, cards := range examples {
				read := apitest.Read[struct{ Play replay.Play }](server.Post("/hands/validate", "", object{"rules": rules, "cards": cards}), http.StatusOK)
				assert.EqualValues(t, kind, read.Play.Kind, rules)
			}
		}

		p.sit(server.Create(object{"rules": "two-deck"}), 0)
		p.useTool("#guide")
		p.sees("dialog", say("Each gets 25 cards", "每人 25 张牌"))
	})
}
