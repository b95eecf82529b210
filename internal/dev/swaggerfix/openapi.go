package main

import (
	"fmt"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-json-experiment/json"
)

// toOpenAPI converts a Swagger description, and adds what only OpenAPI 3 can say.
func toOpenAPI(swaggerText []byte) (*openapi3.T, error) {
	var swagger openapi2.T
	if err := json.Unmarshal(swaggerText, &swagger); err != nil {
		return nil, err
	}
	description, err := openapi2conv.ToV3(&swagger)
	if err != nil {
		return nil, err
	}
	schemas, text, integer := description.Components.Schemas, openapi3.NewStringSchema(), openapi3.NewIntegerSchema()
	listOf := func(item *openapi3.Schema) *openapi3.Schema { return openapi3.NewArraySchema().WithItems(item) }
	schemas["Cards"].Value.AnyOf = openapi3.NewAnyOfSchema(listOf(integer), text, listOf(text)).AnyOf
	seed := schemas["NewGame"].Value.Properties["seed"].Value
	seed.Type, seed.AnyOf = nil, openapi3.NewAnyOfSchema(text, integer).AnyOf

	for _, schema := range schemas {
		for _, property := range schema.Value.Properties {
			describeDefault(property.Value)
		}
	}
	for _, path := range description.Paths.Map() {
		for _, operation := range path.Operations() {
			if operation.RequestBody != nil {
				keepFittingTypes(operation.RequestBody.Value.Content, false)
			}
			for status, response := range operation.Responses.Map() {
				keepFittingTypes(response.Value.Content, status >= "400")
			}
		}
	}
	return description, nil
}

// describeDefault moves a default into the description, since generators of
// TypeScript take a field that has one for required.
func describeDefault(field *openapi3.Schema) {
	if field != nil && field.Default != nil {
		field.Description, field.Default = strings.TrimSpace(fmt.Sprintf("%s The default is %v.", field.Description, field.Default)), nil
	}
}

// keepFittingTypes undoes Swagger's one list of media types and one schema for
// all of an operation: a refusal is only a problem, and text is a string.
func keepFittingTypes(content openapi3.Content, isRefusal bool) {
	for mediaType := range content {
		if isRefusal != (mediaType == "application/problem+json") {
			delete(content, mediaType)
		} else if strings.HasPrefix(mediaType, "text/") {
			content[mediaType] = openapi3.NewMediaType().WithSchema(openapi3.NewStringSchema())
		}
	}
}
