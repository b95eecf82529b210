package handlers

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/swaggo/swag"
)

func TestSwaggerDescribesExactlyTheRoutes(t *testing.T) {
	var routed []string
	for _, route := range New(Config{}).(*gin.Engine).Routes() {
		if regexp.MustCompile(`^/(api/|healthz|metrics|openapi)`).MatchString(route.Path) && route.Method != "HEAD" {
			routed = append(routed, strings.ToLower(route.Method)+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}"))
		}
	}

	text, err := swag.ReadDoc()
	require.NoError(t, err)
	var description struct {
		Paths map[string]map[string]struct {
			Summary   string
			Responses map[string]struct{ Schema any }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(text), &description))
	var described []string
	for path, methods := range description.Paths {
		for method, operation := range methods {
			described = append(described, method+" "+path)
			assert.NotEmpty(t, operation.Summary, path)
			for status, response := range operation.Responses {
				assert.True(t, response.Schema != nil || status == "204", "%s %s has no type for %s", method, path, status)
			}
		}
	}
	assert.ElementsMatch(t, routed, described)
}
