package main

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/doudizhu/doudizhu/internal/problem"
)

const problemType = "application/problem+json"

// fixOperation adds the errors that follow from a route's shape.
func fixOperation(method, route string, operation object) {
	codes := []problem.Code{problem.Internal, problem.Unavailable}
	if strings.HasPrefix(route, "/api/") {
		codes = append(codes, problem.BadRequest, problem.RateLimited)
	}
	if strings.Contains(route, "{id}") {
		codes = append(codes, problem.Unauthorized, problem.NotFound)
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

	if produces, ok := operation["produces"].([]any); ok {
		operation["produces"] = append(produces, problemType)
	}
	// A token is needed only to change a live game.
	if security, ok := operation["security"].([]any); ok && (method == "get" || method == "post" && !strings.Contains(route, "/games/{id}/")) {
		operation["security"] = append(security, object{})
	}
}
