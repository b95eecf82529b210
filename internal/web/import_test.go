package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

func TestTypingAGameIntoTheImportDialog(t *testing.T) {
	server := serve(t)
	for _, test := range []struct{ language, name, play, fault, assumed string }{
		{"en-US", "Ann", "6. KKKK", "Line 12", "taken as the kitty"}, {"zh-CN", "张三", "6、四个K", "第 12 行", "当作底牌"},
	} {
		p := newTab(t, server.URL)
		p.speak(test.language)
		p.holdPhone(360, 640)
		p.open("")
		p.click("#import")
		p.click("#use-example")
		p.sees("#read-scores", "+8 −4 −4")
		example := eval[string](p, `$('#record').value`)
		retype := func(text string) {
			eval[bool](p, `Object.assign($('#record'), {value: %s}).dispatchEvent(new Event('input'))`, text)
		}

		mistyped := strings.Replace(example, test.play, test.play+" 3", 1)
		retype(mistyped)
		p.do(chromedp.Reload())
		p.click("#import")
		p.sees("#preview .problem", test.fault)
		assert.Equal(t, mistyped, eval[string](p, `$('#record').value`), "the draft is kept")
		assert.Equal(t, []string{test.play + " 3"}, eval[[]string](p, `$$('.at-fault').map((line) => line.textContent)`))
		assert.Equal(t, 5, eval[int](p, `$$('.as-read li').length`), "the tricks before the fault")
		assert.True(t, eval[bool](p, `$('#record').scrollHeight === $('.lines').offsetHeight && $('dialog').scrollWidth === $('dialog').clientWidth`))

		retype(strings.ReplaceAll(strings.Replace(example, "K A 2", "", 1), test.name, markup[1:20]))
		p.sees("#preview .assumed", test.assumed)
		p.sees(".as-read", markup[1:20])
		p.until(`!$('.at-fault')`)
		p.click("#import-text")
		p.sees(".viewer", markup[1:20])
		p.sees("#toasts", test.assumed)
		p.visit("#/")
		p.click("#import")
		assert.Empty(t, eval[string](p, `$('#record').value`), "an imported draft is gone")
	}
}
