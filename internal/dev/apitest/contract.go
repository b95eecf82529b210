package apitest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/doudizhu/doudizhu/docs"
)

// OpenAPI returns the description that the server gives at /openapi.json.
func OpenAPI() (*openapi3.T, error) { return openapi3.NewLoader().LoadFromData([]byte(docs.OpenAPI)) }

// contract finds a request's operation, in a description that allows no field it does not name.
var contract = sync.OnceValues(func() (routers.Router, error) {
	description, err := OpenAPI()
	if err != nil {
		return nil, err
	}
	for _, schema := range description.Components.Schemas {
		if len(schema.Value.Properties) > 0 {
			schema.Value.AdditionalProperties.Has = new(false)
		}
	}
	return legacy.NewRouter(description)
})

func checkAnswer(request *http.Request, response *Response) error {
	router, err := contract()
	if err != nil {
		return err
	}
	route, parameters, err := router.FindRoute(request)
	if err != nil {
		if strings.HasPrefix(request.URL.Path, "/api/") && response.Status < http.StatusBadRequest && request.Method != http.MethodOptions && request.Method != http.MethodHead {
			return fmt.Errorf("the description lacks this route: %w", err)
		}
		return nil
	}
	mediaType := response.Header.Get("Content-Type")
	isJSON := strings.Contains(mediaType, "json") && !strings.Contains(mediaType, "ndjson")
	if isJSON && !bytes.HasSuffix(response.Body, []byte("}\n")) {
		return errors.New("the JSON does not end with a newline")
	}
	input := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route},
		Status:                 response.Status, Header: response.Header,
		Options: &openapi3filter.Options{IncludeResponseStatus: true, ExcludeResponseBody: !isJSON},
	}
	if err := openapi3filter.ValidateResponse(context.Background(), input.SetBodyBytes(response.Body)); err != nil {
		return err
	}
	if response.Status < http.StatusBadRequest {
		return nil
	}
	var refusal struct{ Code, Reason, Detail string }
	if err := json.Unmarshal(response.Body, &refusal); err != nil {
		return err
	}
	if strings.Contains(refusal.Detail, refusal.Reason) && strings.Contains(refusal.Reason, "_") {
		return fmt.Errorf("the params of %s do not fit its sentence", refusal.Reason)
	}
	if listed := *route.Operation.Responses.Status(response.Status).Value.Description; !strings.Contains(listed, refusal.Code) {
		return fmt.Errorf("the description lists %s for this status, not %s", listed, refusal.Code)
	}
	return nil
}
