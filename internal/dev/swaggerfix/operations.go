package main

import (
	"net/http"
	"path"
	"slices"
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
		addID(operation, "The game.")
	} else if operation["security"] != nil {
		codes = append(codes, problem.Unauthorized)
	}
	if strings.Contains(route, "/tournaments/{id}") {
		addID(operation, "The tournament.")
	}
	if strings.Contains(route, "/replays/{id}") {
		codes = append(codes, problem.GameNotFinished)
	}
	if method == "post" || method == "patch" {
		codes = append(codes, problem.TooLarge)
	}
	responses := operation["responses"].(object)
	if strings.Contains(route, "/replays/{id}") || method == "get" && strings.Contains(route, "/games/{id}") {
		forbidden := []string{string(problem.BoardInPlay)}
		if own, ok := responses["403"].(object); ok {
			forbidden = append(forbidden, own["description"].(string))
		} else if method != "get" {
			forbidden = append(forbidden, string(problem.Forbidden))
		}
		responses["403"] = object{"description": strings.Join(forbidden, ", "), "schema": object{"$ref": "#/definitions/Problem"}}
	}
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
	// Only a player's, an entrant's or an organiser's own routes, and a change to an existing game, always need a token or the key.
	security, ok := operation["security"].([]any)
	onlyPlayers := ok && len(security) == 1 && security[0].(object)["Player"] != nil && !slices.Contains([]string{"stats", "accuracy"}, path.Base(route))
	onlyEntrants := slices.Contains([]string{"start", "finish", "next"}, path.Base(route))
	anybody := strings.Contains(route, "/puzzles/") || !onlyPlayers && !onlyEntrants
	if ok && anybody && (method == "get" || method == "post" && !strings.Contains(route, "/games/{id}/")) {
		operation["security"] = append(security, object{})
	}
}

func addID(operation object, description string) {
	parameters, _ := operation["parameters"].([]any)
	operation["parameters"] = append([]any{object{"name": "id", "in": "path", "type": "string", "required": true, "description": description}}, parameters...)
}
