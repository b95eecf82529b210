package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/web"
)

func fetch(path string, header ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	web.Routes()[path].ServeHTTP(answer, request)
	return answer
}

func TestEveryFileHasATypeThePolicyAndItsOwnTag(t *testing.T) {
	tags := map[string]bool{}
	for path := range web.Routes() {
		answer := fetch(path)
		header := answer.Header()
		assert.Regexp(t, `^(text/(html|css|javascript); charset=utf-8|image/svg\+xml)$`, header.Get("Content-Type"), path)
		assert.Contains(t, header.Get("Content-Security-Policy"), "default-src 'none'", path)
		assert.NotContains(t, header.Get("Content-Security-Policy"), "unsafe", path)
		assert.Equal(t, "no-cache", header.Get("Cache-Control"), path)
		tags[header.Get("ETag")] = true

		again := fetch(path, "If-None-Match", `"other", `+header.Get("ETag"))
		assert.Equal(t, http.StatusNotModified, again.Code, path)
		assert.Zero(t, again.Body.Len(), path)
		assert.Equal(t, answer.Body, fetch(path, "If-None-Match", `"other"`).Body, path)
	}
	assert.Equal(t, fetch("/assets/icon.svg").Body, fetch("/favicon.ico").Body)
	assert.Len(t, tags, len(web.Routes())-1, "only the icon has two paths")
}

func TestFilesAreZippedOnlyForThoseWhoAsk(t *testing.T) {
	plain, zipped := fetch("/"), fetch("/", "Accept-Encoding", "br, GZIP;q=0.5")
	reader, err := gzip.NewReader(zipped.Body)
	require.NoError(t, err)
	body, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, plain.Body.Bytes(), body)
	assert.Regexp(t, `^W/"\w+"$`, zipped.Header().Get("ETag"), "a strong tag would have to differ from the plain file's")
	assert.Equal(t, http.StatusNotModified, fetch("/", "Accept-Encoding", "gzip", "If-None-Match", zipped.Header().Get("ETag")).Code)
	assert.Equal(t, plain.Body, fetch("/", "Range", "bytes=999999-").Body)
	assert.Equal(t, plain.Body, fetch("/", "Accept-Encoding", "gzip; q=0.0").Body)
}

func TestTheServerHasThePageAndNothingBesideIt(t *testing.T) {
	server := apitest.Start(t)
	page, err := server.Open(apitest.Request{Method: http.MethodGet})
	require.NoError(t, err)
	defer page.Body.Close()
	assert.Equal(t, http.StatusOK, page.StatusCode)
	assert.Equal(t, []string{"no-cache"}, page.Header.Values("Cache-Control"))
	for _, path := range []string{"games/abc", "assets/", "assets/js", "assets/missing.js", "assets/package.json"} {
		server.Get(path, "").Refused(problem.NotFound)
	}
}

func TestThePolicyIsEnforcedAndTheTestsNotice(t *testing.T) {
	p := newTab(t, serve(t).URL)
	p.open("")
	assert.Equal(t, "TypeError", eval[string](p, `(() => { try { $('main').innerHTML = '<b>'; } catch (error) { return error.name; } })()`))
	eval[bool](p, `await new Promise((resolve) => {
		$('main').setAttribute('style', 'color: red');
		console.error('logged');
		setTimeout(() => { setTimeout(resolve, 0, true); throw new Error('thrown'); });
	})`)
	var faults string
	require.Eventually(t, func() bool {
		for _, fault := range p.takeFaults() {
			faults += fault + "\n"
		}
		return strings.Contains(faults, "style-src") && strings.Contains(faults, "logged") && strings.Contains(faults, "thrown")
	}, waitLimit, 10*time.Millisecond)
}

// The dictionaries are merged, so a second entry would silently replace the first.
func TestNoWordStandsInTwoDictionaries(t *testing.T) {
	entry, seen := regexp.MustCompile(`(?m)^  '?([\w.-]+)'?: \[`), map[string]string{}
	for path := range web.Routes() {
		if !strings.Contains(path, "/words/") {
			continue
		}
		for _, found := range entry.FindAllStringSubmatch(fetch(path).Body.String(), -1) {
			assert.Empty(t, seen[found[1]], "%s is in %s too", found[1], path)
			seen[found[1]] = path
		}
	}
	assert.Contains(t, seen, "clubs")
}
