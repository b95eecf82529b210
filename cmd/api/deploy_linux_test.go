package main_test

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

const (
	scraperKey   = "the-key-of-this-test"
	proxyWarning = "sent no X-Forwarded-For"
)

func launchBehindProxy(t *testing.T, flags ...string) *apitest.Process {
	return apitest.Launch(t, testdb.New(t), append(flags, "--trusted-proxies", "127.0.0.1", "--limit-games", "1", "--api-key", scraperKey)...)
}

func TestTheNginxExample(t *testing.T) {
	server, nginx := launchBehindProxy(t, "--limit-loopback"), newProxy(t)
	nginx.certify()
	nginx.runNginx(example(t, "nginx.conf", "listen 443", "listen "+nginx.addr, "127.0.0.1:8080", server.Addr(), "/etc/letsencrypt/live/example.org", nginx.folder))
	checkExampleProxy(t, server, nginx)
}

func TestTheCaddyExample(t *testing.T) {
	server, caddy := launchBehindProxy(t, "--limit-loopback"), newProxy(t)
	site := example(t, "Caddyfile", "example.org", "http://"+caddy.addr, "127.0.0.1:8080", server.Addr())
	caddy.run("caddy", "run", "--config", caddy.write("Caddyfile", "{\nadmin off\ndefault_bind 127.0.0.1\n}\n"+site))
	checkExampleProxy(t, server, caddy)
}

func checkExampleProxy(t *testing.T, server *apitest.Process, front *proxy) {
	ann, bo, site := front.client(2, "/doudizhu"), front.client(3, "/doudizhu"), front.client(2, "")
	for path, text := range map[string]string{
		"doudizhu": "<title>Dou Dizhu", "doudizhu/assets/js/main.js": "import", "doudizhu/swagger": "SwaggerUI", "doudizhu/swagger/": "SwaggerUI",
		"doudizhu/api/v1/rules/": "two-deck",
	} {
		assert.Contains(t, string(site.Get(path, "").Expect(http.StatusOK).Body), text, path)
	}
	type description struct {
		BasePath string
		Servers  []struct{ URL string }
	}
	assert.Equal(t, "/doudizhu", apitest.Read[description](ann.Get("swagger/doc.json", ""), http.StatusOK).BasePath)
	assert.Equal(t, []struct{ URL string }{{"/doudizhu"}}, apitest.Read[description](ann.Get("openapi.json", ""), http.StatusOK).Servers)
	assert.Zero(t, apitest.Read[description](server.Do(apitest.Request{
		Method: http.MethodGet, Path: "openapi.json", Header: map[string]string{"X-Forwarded-For": "192.0.2.1"},
	}), http.StatusOK))

	created := ann.Post("/games", "", `{"rules": "one-deck", "seed": "42"}`)
	game := ann.Created(created)
	assert.Equal(t, "/doudizhu/api/v1/games/"+game.ID, created.Header.Get("Location"))
	ann.Do(apitest.Request{Method: http.MethodPost, Path: "/games", Header: map[string]string{"X-Forwarded-For": "192.0.2.1"}}).Refused(problem.RateLimited)

	stream, err := bo.Open(apitest.Request{Method: http.MethodGet, Path: "/games/" + game.ID + "/events"})
	require.NoError(t, err)
	defer stream.Body.Close()
	lines := bufio.NewScanner(stream.Body)
	for _, event := range []string{"event: view", "event: move"} {
		for lines.Text() != event {
			require.True(t, lines.Scan(), "no %s: %v", event, lines.Err())
		}
		game.Step()
	}
	imported := bo.Post("/replays", "", game.PlayOut())
	assert.Regexp(t, `^/doudizhu/api/v1/replays/\w+$`, imported.Expect(http.StatusCreated).Header.Get("Location"), "another client has limits of its own")

	ann.Get("metrics", "").Refused(problem.Unauthorized)
	ann.Get("metrics", scraperKey).Expect(http.StatusOK)
	assert.NotContains(t, server.Log.String(), proxyWarning)
}

func TestABareNginxGetsLimitsAndAWarning(t *testing.T) {
	server, nginx := launchBehindProxy(t), newProxy(t)
	nginx.runNginx(fmt.Sprintf("server { listen %s; location / { proxy_pass %s; proxy_http_version 1.0; } }", nginx.addr, server.URL))
	outsider := nginx.client(2, "")
	outsider.Get("metrics", "").Refused(problem.Unauthorized)
	outsider.Create(nil)
	outsider.Post("/games", "", nil).Refused(problem.RateLimited)

	server.Get("metrics", "").Expect(http.StatusOK)
	server.Create(nil)
	server.Kill()
	assert.Equal(t, 1, strings.Count(server.Log.String(), proxyWarning))
}

func TestTheUnitIsSoundAndNeverGivesUp(t *testing.T) {
	needProgram(t, "systemd-analyze")
	folder, unit := t.TempDir(), example(t, "doudizhu.service", "/usr/local/bin/doudizhu", apitest.Binary(t))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "doudizhu.service"), []byte(unit), 0o644))
	assert.NotContains(t, runIn(t, folder, "systemd-analyze", "verify", "./doudizhu.service"), "doudizhu.service")
	assert.Subset(t, strings.Split(unit, "\n"), []string{"StartLimitIntervalSec=0", "Restart=on-failure"})
}
