package web_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

// waitLimit is how long any one thing may take, on a slow machine under load.
const waitLimit = 90 * time.Second

// plainHTTP takes away what browsers give to localhost and not to a LAN address.
const plainHTTP = `delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;`

// oldPhone takes away some of what iOS 15 or Chrome 90 lacks, in case the linter cannot tell a value's type.
const oldPhone = `
for (const name of ['at', 'findLast', 'findLastIndex', 'toSorted', 'toReversed', 'toSpliced', 'with']) delete Array.prototype[name];
delete String.prototype.at; delete Object.hasOwn; delete Object.groupBy; delete Promise.withResolvers; delete window.structuredClone;
delete AbortSignal.any; delete AbortSignal.timeout; delete AbortSignal.prototype.reason; delete AbortSignal.prototype.throwIfAborted;
delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close; delete Element.prototype.role;`

var closeBrowser = func() {}

func TestMain(m *testing.M) {
	apitest.RunWithBinary(m)
	closeBrowser()
}

var chromium = sync.OnceValue(func() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
})

// browser is one Chromium for all tests, in a new empty profile.
var browser = sync.OnceValues(func() (context.Context, error) {
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(chromium()), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync",
		"disable-dev-shm-usage",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	closeBrowser = func() {
		_ = chromedp.Cancel(ctx) // stop kills a browser that does not close
		stop()
	}
	return ctx, chromedp.Do(ctx)
})

// serve starts the real server for a browser test, on an empty database.
func serve(t *testing.T, flags ...string) *apitest.Process {
	return serveOn(t, testdb.New(t), flags...)
}

func serveOn(t *testing.T, db string, flags ...string) *apitest.Process {
	needChromium(t)
	return apitest.Launch(t, db, flags...)
}

func needChromium(t *testing.T) {
	if chromium() == "" {
		require.Empty(t, os.Getenv("CI"), "CI must run the browser tests, and chromium is not on PATH")
		t.Skip("chromium is not on PATH")
	}
}

// tab is one person's browser, with storage of its own. Any script error, policy
// violation, console.error or unexpected failed request fails its test.
type tab struct {
	t     *testing.T
	ctx   context.Context
	url   string
	touch bool

	mu             sync.Mutex
	faults         []string
	requestsMayErr bool
}

func newTab(t *testing.T, url string) *tab {
	shared, err := browser()
	require.NoError(t, err)
	p := openTab(t, url, shared, chromedp.WithNewBrowserContext())
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return p
}

func openTab(t *testing.T, url string, parent context.Context, options ...chromedp.ContextOption) *tab {
	ctx, cancel := chromedp.NewContext(parent, options...)
	p := &tab{t: t, ctx: ctx, url: url}
	require.NoError(t, chromedp.Listen(ctx, p.note))
	t.Cleanup(func() {
		assert.Empty(t, p.takeFaults(), "the browser's console")
		cancel()
	})
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: plainHTTP + oldPhone})
	p.do(chromedp.EmulateViewport(1280, 760))
	p.speak("en-US")
	p.preferMotion("reduce")
	return p
}

func (p *tab) note(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		p.faults = append(p.faults, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			p.faults = append(p.faults, "console.error: "+describe(event.Args[0]))
		}
	case *log.EventEntryAdded:
		if entry := event.Entry; entry.Level == "error" && (entry.Source != "network" || !p.requestsMayErr) {
			p.faults = append(p.faults, entry.Text+" "+entry.URL)
		}
	}
}

func describe(value *runtime.RemoteObject) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf("%s%s", value.Description, []byte(value.Value))
}

func (p *tab) takeFaults() (faults []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	faults, p.faults = p.faults, nil
	return faults
}

// expectFailedRequests is for a test that has the server refuse, or go away.
func (p *tab) expectFailedRequests() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requestsMayErr = true
}

func (p *tab) speak(language string) {
	call(p, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: language})
}

func (p *tab) preferMotion(value string) {
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: value}}})
}

// holdPhone makes the screen a phone's, and every click a tap.
func (p *tab) holdPhone(width, height int64) {
	p.touch = true
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// resizePhone is [tab.holdPhone] for a page that is open. It returns once that is laid out anew.
func (p *tab) resizePhone(width, height int64) {
	p.t.Helper()
	p.holdPhone(width, height)
	p.until(`innerWidth === %s && Math.round(100 * parseFloat(document.documentElement.style.getPropertyValue('--vh'))) === %s`, width, height)
	eval[bool](p, `await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))`)
}
