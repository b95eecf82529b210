// Command swaggerfix adds to swag's output what its comments cannot say, or would
// have to repeat on every route, and writes the result as OpenAPI 3 too. go generate
// runs it on docs/swagger.json and docs/openapi.json.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/internal/jsonio"
)

type object = map[string]any

func main() {
	if err := fix(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "swaggerfix:", err)
		os.Exit(1)
	}
}

func fix(swaggerPath, openAPIPath string) error {
	text, err := os.ReadFile(swaggerPath)
	if err != nil {
		return err
	}
	var description object
	if err := json.Unmarshal(text, &description); err != nil {
		return err
	}
	fixDefinitions(description["definitions"].(object))
	for route, methods := range description["paths"].(object) {
		for method, operation := range methods.(object) {
			fixOperation(method, route, operation.(object))
		}
	}
	converted, err := toOpenAPI(jsonio.Bytes(description))
	if err != nil {
		return err
	}
	return errors.Join(write(swaggerPath, description), write(openAPIPath, converted))
}

func write(path string, description any) error {
	text := jsontext.Value(jsonio.Bytes(description))
	if err := text.Indent(jsontext.WithIndent("  ")); err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}
