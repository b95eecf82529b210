package handlers

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

const maxBody = 64 << 10

var strictJSON = json.JoinOptions(json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))

func readBody(c *gin.Context, limit int64) ([]byte, error) {
	tooLarge := func() error {
		return problem.New(problem.TooLarge, "this route takes a body of at most %d bytes", limit)
	}
	if c.Request.ContentLength > limit {
		return nil, tooLarge()
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge()
	}
	if err != nil {
		return nil, problem.New(problem.BadRequest, "the body did not arrive whole")
	}
	return body, nil
}

// decode reads the body as one JSON object, whatever its Content-Type, and
// returns its text. An empty body is {}.
func decode(c *gin.Context, into any) (jsontext.Value, error) {
	body, err := readBody(c, maxBody)
	if err != nil {
		return nil, err
	}
	return decodeJSON(body, into)
}

func decodeJSON(body []byte, into any) (jsontext.Value, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	switch {
	case len(body) == 0:
		return jsontext.Value("{}"), nil
	case bytes.IndexByte(body[:min(len(body), 4)], 0) >= 0:
		return nil, problem.New(problem.BadRequest, "the body looks like UTF-16 or UTF-32; send JSON as UTF-8")
	case body[0] != '{':
		return nil, problem.New(problem.BadRequest, "the body must be one JSON object")
	}
	if err := json.Unmarshal(body, into, strictJSON); err != nil {
		return nil, explainJSON(err)
	}
	return body, nil
}

// explainJSON names the field at fault, and never quotes its value.
func explainJSON(err error) error {
	if refusal := problem.From(err); refusal.Code != problem.Internal {
		if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
			refusal = problem.From(semantic.Err)
			return problem.New(refusal.Code, "%.80s: %s", fieldName(semantic.JSONPointer), refusal.Detail)
		}
		return refusal
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return problem.New(problem.BadRequest, "the field %.80q is given twice", fieldName(syntax.JSONPointer))
		}
		return problem.New(problem.BadRequest, "the body is not one JSON object in UTF-8: %.120v, at byte %d", syntax.Err, syntax.ByteOffset)
	}
	semantic, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return problem.New(problem.BadRequest, "the body is not one JSON object")
	case errors.Is(err, json.ErrUnknownName):
		return problem.New(problem.BadRequest, "unknown field %.80q", fieldName(semantic.JSONPointer))
	}
	return problem.New(problem.BadRequest, "%.80s must be %s", fieldName(semantic.JSONPointer), describeType(semantic.GoType))
}

func fieldName(pointer jsontext.Pointer) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(pointer), "/"), "/", ".")
}

func describeType(goType reflect.Type) string {
	switch kind := goType.Kind(); {
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.String:
		return "text"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Float64:
		return "a number"
	case kind >= reflect.Int && kind <= reflect.Int64:
		return "a whole number, within its limits"
	}
	return "an object"
}
