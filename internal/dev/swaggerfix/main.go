// Command swaggerfix adds to swag's output what its comments cannot say, or would
// have to repeat on every route. go generate runs it on docs/swagger.json.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
)

type object = map[string]any

func main() {
	if err := fix(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "swaggerfix:", err)
		os.Exit(1)
	}
}

func fix(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var description object
	if err := json.Unmarshal(packageInReference.ReplaceAll(text, []byte("#/definitions/")), &description); err != nil {
		return err
	}
	if description["definitions"], err = fixDefinitions(description["definitions"].(object)); err != nil {
		return err
	}
	for route, methods := range description["paths"].(object) {
		for method, operation := range methods.(object) {
			fixOperation(method, route, operation.(object))
		}
	}
	if text, err = json.MarshalIndent(description, "", "  "); err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}

// Go's package names mean nothing to a client.
var packageInReference = regexp.MustCompile(`#/definitions/[a-z]+\.`)
