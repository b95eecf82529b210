// Package web is the embedded page, a plain client of the public API.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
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

// Routes returns a handler for each path of the page: / and the files under /assets/.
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
		routes[route] = newFile(mediaTypes[path.Ext(name)], body)
		return err
	})
	if err != nil {
		panic(err) // the files are part of the binary
	}
	return routes
})

type file struct {
	mediaType, hash string
	body            []byte
	zipped          func() []byte
}

func newFile(mediaType string, body []byte) *file {
	hash := sha256.Sum256(body)
	return &file{mediaType, fmt.Sprintf("%x", hash[:12]), body, sync.OnceValue(func() []byte {
		var zipped bytes.Buffer
		writer := gzip.NewWriter(&zipped)
		_, _ = writer.Write(body) // a buffer cannot fail
		_ = writer.Close()
		return zipped.Bytes()
	})}
}

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, body, tag := w.Header(), f.body, f.hash
	if takesGzip(r) {
		body, tag = f.zipped(), tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", f.mediaType)
	header.Set("ETag", `"`+tag+`"`)
	header.Add("Vary", "Accept-Encoding")
	// Every load asks again, so that a new binary never runs with old modules.
	header.Set("Cache-Control", "no-cache")
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer")
	// The files are small, so each is sent whole, and nothing is refused in plain text.
	if strings.Contains(r.Header.Get("If-None-Match"), header.Get("ETag")) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) // a reader that has gone needs no answer
}

func takesGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(coding, " ", "")), ";q=")
		if name == "gzip" {
			return weight == "" || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
