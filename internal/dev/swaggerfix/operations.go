package main

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// fixOperation adds the id and the errors that follow from a route's shape.
func fixOperation(method, route string, operation object) {
	codes := []problem.Code{problem.Internal, problem.Unavailable}
	if strings.HasPrefix(route, "/api/") {
		codes = append(codes, problem.BadRequest, problem.RateLimited)
	}
	if strings.Contains(route, "{id}") {
		codes = append(codes, problem.Unauthorized, problem.NotFound)
		parameters, _ := operation["parameters"].([]any)
		operation["parameters"] = append([]any{object{"name": "id", "in": "path", "type": "string", "required": true, "description": "The game."}}, parameters...)
	} else if operation["security"] != nil {
		codes = append(codes, problem.Unauthorized)
	}
	if strings.Contains(route, "/replays/{id}") {
		codes = append(codes, problem.GameNotFinished)
	}
	if method == "post" {
		codes = append(codes, problem.TooLarge)
	}
	responses := operation["responses"].(object)
	for _, code := range codes {
		response := object{"description": code, "schema": object{"$ref": "#/definitions/Problem"}}
		if status := code.Status(); status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
			response["headers"] = object{"Retry-After": object{"type": "integer", "description": "Seconds to wait."}}
		}
		responses[strconv.Itoa(code.Status())] = response
	}

	// Converters to OpenAPI 3 look only at the operation's own list.
	produces, ok := operation["produces"].([]any)
	if !ok {
		produces = []any{"application/json"}
	}
	operation["produces"] = append(produces, "application/problem+json")
	// Only a change to an existing game always needs a token or the key.
	if security, ok := operation["security"].([]any); ok && (method == "get" || method == "post" && !strings.Contains(route, "/games/{id}/")) {
		operation["security"] = append(security, object{})
	}
}
