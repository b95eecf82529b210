package handlers_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/oapi-codegen/oapi-codegen/v2/pkg/codegen"
	_ "github.com/oapi-codegen/runtime" // the generated client needs it in go.mod
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func TestTheSwaggerPageNeedsNoNetwork(t *testing.T) {
	server := apitest.Start(t)
	for _, odd := range []string{"swagger/other/index.html", "swagger/otherindex.html", "swagger/other?index.html"} {
		server.Get(odd, "").Expect(http.StatusNotFound)
	}
	page := server.Get("swagger/", "").Expect(http.StatusOK)
	links := regexp.MustCompile(`(?:src|href)="([^"#]+)"`).FindAllStringSubmatch(string(page.Body), -1)
	require.NotEmpty(t, links)
	for _, link := range links {
		assert.NotEmpty(t, server.Get("swagger/"+strings.TrimPrefix(link[1], "./"), "").Expect(http.StatusOK).Body, link[1])
	}
	assert.Contains(t, string(page.Body), "validatorUrl: null")
	assert.Contains(t, string(server.Get("swagger/doc.json", "").Body), `"/api/v1/games"`)
}

func TestTheExampleBodiesWork(t *testing.T) {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	server, tried := apitest.Start(t), 0
	for route, item := range description.Paths.Map() {
		if item.Post == nil || strings.Contains(route, "{id}") {
			continue
		}
		if body := item.Post.RequestBody.Value.Content.Get("application/json"); body != nil && body.Schema.Value.Example != nil {
			response := server.Post(strings.TrimPrefix(route, "/api/v1"), "", body.Schema.Value.Example)
			assert.Less(t, response.Status, 300, "%s: %s", route, response.Body)
			tried++
		}
	}
	assert.GreaterOrEqual(t, tried, 6)
}

func TestAGeneratedClientPlaysAWholeGame(t *testing.T) {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	client, err := codegen.Generate(description, codegen.Configuration{
		PackageName: "main", Generate: codegen.GenerateOptions{Client: true, Models: true},
	})
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("testdata/client")))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "client.go"), []byte(client), 0o600))

	output, err := exec.Command("go", "run", filepath.Join(folder, "main.go"), filepath.Join(folder, "client.go"), apitest.Start(t).URL).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, "played_out true\n", string(output))
}

func TestHeadWorksWhereverGetDoes(t *testing.T) {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	server := apitest.Start(t)
	live, finished := server.Create(dealtToSeat0), server.Create(dealtToSeat0).PlayOut()
	ann := server.Guest("Ann")
	cup := server.Organise(ann.Token, fields{"format": "solo", "entrants": []fields{{"me": true}}}).Start()
	over := server.Organise("", fields{"format": "solo"})
	over.Post(over.Organiser, "/finish", nil).Expect(http.StatusOK)
	fill := strings.NewReplacer("tournaments/{id}/boards", "tournaments/"+over.ID+"/boards", "tournaments/{id}", "tournaments/"+cup.ID,
		"games/{id}", "games/"+live.ID, "replays/{id}", "replays/"+finished.ID, "players/{id}", "players/"+ann.Player.ID,
		"puzzles/{id}", "puzzles/"+server.Puzzle("daily", "").ID,
		"seeks/{id}", "seeks/"+server.Seek(ann, nil).ID, "{n}", "1")
	paths := []string{"/", "/swagger/index.html", "/swagger/doc.json", "/swagger/swagger-ui.css", "/assets/icon.svg"}
	for route, item := range description.Paths.Map() {
		if item.Get != nil {
			paths = append(paths, fill.Replace(route))
		}
	}
	require.Greater(t, len(paths), 20)
	for _, path := range paths {
		get, err := server.Open(apitest.Request{Method: http.MethodGet, Path: path[1:], Token: ann.Token})
		require.NoError(t, err)
		require.NoError(t, get.Body.Close())
		head := server.Do(apitest.Request{Method: http.MethodHead, Path: path[1:], Token: ann.Token}).Expect(http.StatusOK)
		assert.Equal(t, get.Header.Get("Content-Type"), head.Header.Get("Content-Type"), path)
		assert.Empty(t, head.Body, path)
	}
}

func TestATypeScriptClientOfTheServedDescriptionCompilesStrictlyAndPlays(t *testing.T) {
	modules, err := filepath.Abs("../internal/web/node_modules")
	require.NoError(t, err)
	if _, err := os.Stat(filepath.Join(modules, "openapi-typescript")); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs Node.js, and npm ci --prefix internal/web")
	}
	example, err := os.ReadFile("../docs/client.ts")
	require.NoError(t, err)
	folder, url := t.TempDir(), apitest.Start(t).URL
	require.NoError(t, os.Symlink(modules, filepath.Join(folder, "node_modules")))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "client.mts"), example, 0o600))
	run := func(arguments ...string) string {
		command := exec.Command("node", arguments...)
		command.Dir = folder
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	run("node_modules/.bin/openapi-typescript", url+"/openapi.json", "-o", "doudizhu.d.ts")
	run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "client.mts")
	output := run("--input-type=module", "-e", `console.log(await (await import('./client.mjs')).play(process.argv[1]))`, url)
	assert.Regexp(t, `^all 3 seats of \w+ are yours\n(straight\n){3}played_out\n$`, output)
}
