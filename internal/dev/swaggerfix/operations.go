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
		codes = append(codes, problem.NotFound)
	}
	if strings.Contains(route, "/games/{id}") || strings.Contains(route, "/replays/{id}") {
		codes = append(codes, problem.Unauthorized)
		parameters, _ := operation["parameters"].([]any)
		operation["parameters"] = append([]any{object{"name": "id", "in": "path", "type": "string", "required": true, "description": "The game."}}, parameters...)
	} else if operation["security"] != nil {
		codes = append(codes, problem.Unauthorized)
	}
	if strings.Contains(route, "/replays/{id}") {
		codes = append(codes, problem.GameNotFinished)
	}
	if method == "post" || method == "patch" {
		codes = append(codes, problem.TooLarge)
	}
	responses := operation["responses"].(object)
	// The page's cookie is refused from another origin.
	if method != "get" && responses["403"] == nil && !strings.Contains(route, "/hands/") {
		codes = append(codes, problem.Forbidden)
	}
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
	// Only a player's own routes, and a change to an existing game, always need a token or the key.
	security, ok := operation["security"].([]any)
	onlyPlayers := ok && len(security) == 1 && security[0].(object)["Player"] != nil && route != "/api/v1/stats"
	if ok && !onlyPlayers && (method == "get" || method == "post" && !strings.Contains(route, "/games/{id}/")) {
		operation["security"] = append(security, object{})
	}
}
