// Package web is the embedded page, a plain client of the public API.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed static
var static embed.FS

// policy allows the page's own files and API, and no inline code. Trusted Types
// with no policy make the browser refuse to read any string as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// mediaTypes stands in for package mime, whose answers depend on the host.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// Routes returns a handler for each path of the page: /, /favicon.ico and the files under /assets/.
var Routes = sync.OnceValue(func() map[string]http.Handler {
	routes := map[string]http.Handler{}
	err := fs.WalkDir(static, "static", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		route := "/assets" + strings.TrimPrefix(name, "static")
		if name == "static/index.html" {
			route = "/"
		}
		body, err := static.ReadFile(name)
		routes[route] = fileHandler(mediaTypes[path.Ext(name)], body)
		return err
	})
	if err != nil {
		panic(err) // the files are part of the binary
	}
	routes["/favicon.ico"] = routes["/assets/icon.svg"] // a browser asks for it beside anything that is not the page
	return routes
})

func fileHandler(mediaType string, body []byte) http.Handler {
	// The tag is weak, so that it holds for the compressed file too.
	tag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body))
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Type", mediaType)
		header.Set("ETag", tag)
		// Every load asks again, so that a new binary never runs with old modules.
		header.Set("Cache-Control", "no-cache")
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "no-referrer")
		r.Header.Del("Range") // the files are small, and a bad range would be refused in plain text
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	}))
}
