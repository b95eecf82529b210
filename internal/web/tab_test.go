package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// prelude gives test scripts a few short words. spot finds where an element can really be hit.
const prelude = `
const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const cards = (selector) => $$(selector + ' .card').map((card) => Number(card.dataset.card));
const spot = (element) => {
	if (!element || element.disabled || element.ariaBusy) return null;
	element.scrollIntoView({block: 'nearest'});
	const box = element.getBoundingClientRect();
	const [x, y] = element.matches('.card') ? [box.left + 8, box.top + 14] : [box.left + box.width / 2, box.top + box.height / 2];
	return element.contains(document.elementFromPoint(x, y)) ? {x, y} : null;
};`

type point struct{ X, Y float64 }

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, waitLimit)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, steps...))
}

func call[P, R any](p *tab, command cdp.Command[P, R], parameters P) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, parameters)
		return err
	}))
}

// eval returns the value of a JavaScript expression, in which each %s is an argument as JSON.
func eval[T any](p *tab, expression string, arguments ...any) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*waitLimit)
	defer cancel()
	script := fmt.Sprintf("(async () => { %s\nreturn (%s); })()", prelude, withJSON(expression, arguments))
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err, withJSON(expression, arguments))
	return value
}

func withJSON(expression string, arguments []any) string {
	if len(arguments) == 0 {
		return expression
	}
	written := make([]any, len(arguments))
	for i, argument := range arguments {
		written[i], _ = json.Marshal(argument) // tests pass plain values
	}
	return fmt.Sprintf(expression, written...)
}

// await is [eval] that waits until the value is truthy.
func await[T any](p *tab, expression string, arguments ...any) T {
	p.t.Helper()
	return eval[T](p, fmt.Sprintf(`await (async () => {
		for (const end = Date.now() + %d; Date.now() < end; await new Promise((wake) => setTimeout(wake, 25))) {
			const value = (%s);
			if (value) return value;
		}
		throw new Error('it never held; the page says: ' + document.body.innerText);
	})()`, waitLimit/time.Millisecond, withJSON(expression, arguments)))
}

func (p *tab) until(condition string, arguments ...any) {
	p.t.Helper()
	await[bool](p, "Boolean("+condition+")", arguments...)
}

// sees waits until an element shows a text.
func (p *tab) sees(selector, text string) {
	p.t.Helper()
	p.until(`$$(%s).some((element) => element.innerText.includes(%s))`, selector, text)
}

func (p *tab) text(selector string) string {
	p.t.Helper()
	return await[string](p, `$(%s)?.innerText`, selector)
}

// open loads the page afresh at a route such as "#/stats".
func (p *tab) open(route string) {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+"/"+route))
}

// visit goes to another route of the page that is loaded, which is much quicker than [tab.open].
func (p *tab) visit(route string) {
	p.t.Helper()
	eval[bool](p, `await new Promise((resolve) => {
		addEventListener('hashchange', () => resolve(true), {once: true});
		location.hash = %s;
	})`, route)
}

func (p *tab) find(selector string) point {
	p.t.Helper()
	return await[point](p, `spot($(%s))`, selector)
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.drag(p.find(selector))
}

// drag presses at the first point, and lets go at the last.
func (p *tab) drag(path ...point) {
	p.t.Helper()
	for i, at := range path {
		touch, mouse := input.DispatchTouchEventTypeTouchMove, input.DispatchMouseEventTypeMouseMoved
		if i == 0 {
			touch, mouse = input.DispatchTouchEventTypeTouchStart, input.DispatchMouseEventTypeMousePressed
		}
		p.point(touch, mouse, at, []*input.TouchPoint{{X: at.X, Y: at.Y}})
	}
	p.point(input.DispatchTouchEventTypeTouchEnd, input.DispatchMouseEventTypeMouseReleased, path[len(path)-1], []*input.TouchPoint{})
}

func (p *tab) point(touch input.DispatchTouchEventType, mouse input.DispatchMouseEventType, at point, fingers []*input.TouchPoint) {
	p.t.Helper()
	if p.touch {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: touch, TouchPoints: fingers})
		return
	}
	p.do(chromedp.MouseEvent(mouse, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (p *tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// enter replaces what a text field holds, as pasting does.
func (p *tab) enter(selector, text string) {
	p.t.Helper()
	p.click(selector)
	eval[bool](p, `$(%s).select() ?? true`, selector)
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// choose picks from a list, whose pop-up is not part of the page.
func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.find(selector)
	require.Equal(p.t, value, eval[string](p, `((list) => {
		list.value = %s;
		['input', 'change'].forEach((type) => list.dispatchEvent(new Event(type, {bubbles: true})));
		return list.value;
	})($(%s))`, value, selector))
}
