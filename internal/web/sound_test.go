package web_test

import (
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

// eavesdrop records the notes that the page starts, its vibrations, and the effects that come into sight.
const eavesdrop = `
Object.assign(window, {notes: 0, buzzes: [], effects: []});
const {start} = AudioScheduledSourceNode.prototype;
AudioScheduledSourceNode.prototype.start = function (at) { notes++; start.call(this, at); };
Navigator.prototype.vibrate = (pattern) => buzzes.push(pattern.join());
new MutationObserver((changes) => {
	for (const node of changes.flatMap((change) => [...change.addedNodes])) if (node.matches?.('.effect') && node.offsetWidth) effects.push(node.innerText.trim());
}).observe(document, {childList: true, subtree: true});`

func (p *tab) eavesdrop() {
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: eavesdrop})
}

func TestSoundVibrationAndTheMute(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(nil))
	p := newTab(t, server.URL)
	p.holdPhone(360, 640)
	p.eavesdrop()
	p.sit(game, 1)
	game.Move(0, object{"action": "play", "cards": "4"})
	p.reaches(1)
	assert.Zero(t, eval[int](p, `notes + buzzes.length`), "a browser allows neither before a touch")

	p.click("#mute")
	p.click("#mute")
	p.until(`notes > 0`)
	p.click("#pass")
	p.reaches(2)
	p.reaches(game.Move(2, object{"action": "pass"}).Seq)
	assert.Empty(t, eval[[]string](p, `buzzes`))
	before := eval[int](p, `notes`)
	p.reaches(game.Move(0, object{"action": "play", "cards": "5"}).Seq)
	assert.Greater(t, eval[int](p, `notes`), before)
	assert.Equal(t, []string{"50"}, eval[[]string](p, `buzzes`), "for the player's own turn")

	p.click("#mute")
	p.do(chromedp.Reload())
	p.until(`$('#mute')?.ariaPressed === 'true'`)
	p.click("#pass")
	p.reaches(5)
	game.Move(2, object{"action": "pass"})
	p.reaches(game.Move(0, object{"action": "play", "cards": "BR"}).Seq)
	assert.Zero(t, eval[int](p, `notes + buzzes.length`))
}

func TestEverySoundIsAudibleAndNoneClips(t *testing.T) {
	p := newTab(t, serve(t).URL)
	names := []string{"deal", "play", "pass", "raise", "bomb", "rocket", "turn", "hurry", "win", "lose", "spring"}
	p.open("#/nowhere")
	// Each sound gets two seconds of one recording.
	eval[bool](p, `Boolean(window.AudioContext = class extends OfflineAudioContext {
		state = 'running';
		currentTime = 0;
		constructor() { super(1, 88200 * %s, 44100); window.recorder = this; }
	})`, len(names))
	p.click(".problem")
	peaks := eval[[]float64](p, `await import('/assets/js/lib/sound.js').then(async ({playSound}, names = %s) => {
		for (const name of names) { playSound(name); recorder.currentTime += 2; }
		const samples = (await recorder.startRendering()).getChannelData(0).map(Math.abs);
		return names.map((_, index) => samples.subarray(88200 * index, 88200 * (index + 1)).reduce((a, b) => Math.max(a, b)));
	})`, names)
	for index, name := range names {
		assert.Greater(t, peaks[index], 0.03, name)
		assert.Less(t, peaks[index], 1.0, name)
	}
}

func TestAPlayerIsWarnedOnceBeforeTheirTimeRunsOut(t *testing.T) {
	server := serve(t)
	game := server.Create(setDeal(object{"turn_seconds": 600}))
	p := newTab(t, server.URL)
	p.eavesdrop()
	p.sit(game, 0)
	p.click(card(p.hand()[0]))
	assert.Empty(t, eval[[]string](p, `buzzes`))
	eval[bool](p, `((now) => Boolean(performance.now = () => now() + 597_000))(performance.now.bind(performance))`)
	p.until(`$('.clock').innerText === '0'`)
	assert.Equal(t, []string{"40,100,40"}, eval[[]string](p, `buzzes`))
}

func TestBombsAndSpringsHaveAnEffectUnlessMotionIsReduced(t *testing.T) {
	server := serve(t)
	game := server.Create(object{"rules": "one-deck", "deal": object{
		"hands": []string{"3333456789TJQKA22", "44455566677788899", "9TTTJJJQQQKKKAAA2"}, "kitty": "2BR", "landlord": 0, "bid": 1,
	}})
	english, chinese, calm := newTab(t, server.URL), newTab(t, server.URL), newTab(t, server.URL)
	english.preferMotion("no-preference")
	chinese.preferMotion("no-preference")
	chinese.speak("zh-CN")
	chinese.holdPhone(360, 640)
	tabs := []*tab{english, chinese, calm}
	for seat, p := range tabs {
		p.eavesdrop()
		p.sit(game, seat)
	}
	for _, cards := range []string{"3333", "456789TJQKA", "BR", "222"} {
		view := game.Move(0, object{"action": "play", "cards": cards})
		for _, p := range tabs {
			p.reaches(view.Seq)
		}
		if view.Result == nil {
			game.Move(1, object{"action": "pass"})
			game.Move(2, object{"action": "pass"})
		}
	}
	assert.Equal(t, []string{"Bomb!", "Rocket!", "Spring!"}, eval[[]string](english, `effects`))
	assert.Equal(t, []string{"炸弹！", "王炸！", "春天！"}, eval[[]string](chinese, `effects`))
	assert.Empty(t, eval[[]string](calm, `effects`))
	english.until(`!$('.effect')`)

	english.do(chromedp.Reload())
	english.find("#result")
	assert.Empty(t, eval[[]string](english, `effects`), "what happened before the page opened is not acted out")
}
