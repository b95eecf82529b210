package web_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

// toFront shows this tab of its window, and so hides the others.
func (p *tab) toFront() {
	p.t.Helper()
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: false})
	call(p, page.BringToFront, cdp.Empty{})
	p.until(`!document.hidden`)
}

// beside opens another tab in front of this one, with the same storage and connections.
func (p *tab) beside() *tab {
	p.t.Helper()
	next := openTab(p.t, p.url, p.ctx, chromedp.WithNewWindow(false))
	next.toFront()
	return next
}

func TestHiddenTabsLetGoOfTheirConnections(t *testing.T) {
	server := serve(t)
	var held atomic.Int32
	first := newTab(t, between(t, server, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if strings.Contains(r.URL.Path, "/games/") && (strings.HasSuffix(r.URL.Path, "/events") || r.URL.Query().Has("wait")) {
			held.Add(1)
			defer held.Add(-1)
		}
		forward.ServeHTTP(w, r)
	}))
	holds := func(count int32) {
		t.Helper()
		require.Eventually(t, func() bool { return held.Load() == count }, waitLimit, 10*time.Millisecond)
	}
	first.toFront()
	game := server.Create(setDeal(nil))
	first.sit(game, 1)

	// More tabs than a browser has connections. One waits for a rematch, by long poll.
	finished := server.Create(setDeal(nil))
	finished.PlayOut()
	result := first.beside()
	result.sit(finished, 0)
	first.until(`document.hidden`)
	holds(1)
	for range 6 {
		first.beside().sit(server.Create(setDeal(nil)), 0)
	}
	holds(1)

	game.Move(0, object{"action": "play", "cards": "4"})
	first.until(`document.hidden && document.title.includes('Your turn')`)
	first.toFront()
	first.click("#pass")
	first.reaches(2)
	assert.Len(t, movesOf(game), 2)
	holds(1)
	assert.Empty(t, eval[string](first, `$('#notices').innerText`))

	apitest.Read[object](finished.Post(1, "/rematch", object{}), http.StatusOK)
	result.toFront()
	result.sees("#rematch", "Accept the rematch")
	holds(1) // the next game's stream, in place of the poll
}

func TestWhileVisibleStopsForGood(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.toFront()
	p.open("#/nowhere")
	eval[bool](p, `await import('/assets/js/lib/visible.js').then(({whileVisible}) => {
		Object.assign(window, {signals: [], ends: [], stop: new AbortController()});
		const untilHidden = (signal) => new Promise((_, reject) => signal.addEventListener('abort', reject));
		whileVisible((signal) => signals.push(signal) && untilHidden(signal), stop.signal).then(() => ends.push('stopped'));
		whileVisible(() => { ends.push('tried'); throw new Error('failed'); }).catch((error) => ends.push(error.message));
		return true;
	})`)
	const aborted = `signals.map((signal) => signal.aborted).join()`
	other := p.beside()
	p.until(aborted + ` === 'true'`)
	p.toFront()
	p.until(aborted + ` === 'true,false'`)
	eval[bool](p, `stop.abort() ?? true`)
	other.toFront()
	p.until(`document.hidden`)
	p.toFront()
	assert.Equal(t, "true,true", eval[string](p, aborted))
	assert.Equal(t, []string{"tried", "failed", "stopped"}, eval[[]string](p, `ends`))
}
