// Package docs embeds the API's description, as Swagger 2 and as OpenAPI 3, which
// go generate makes from the comments on the handlers.
package docs

import (
	_ "embed"

	"github.com/swaggo/swag"
)

//go:generate go tool swag init --quiet --generalInfo swagger.go --dir ../handlers,../internal,../replay,../engine --parseInternal --useStructName --requiredByDefault --output . --outputTypes json
//go:generate go run ../internal/dev/swaggerfix swagger.json openapi.json

// Swagger is the description as Swagger 2.
//
//go:embed swagger.json
var Swagger string

// OpenAPI is the description as OpenAPI 3.
//
//go:embed openapi.json
var OpenAPI string

type embedded struct{}

func (embedded) ReadDoc() string { return Swagger }

func init() { swag.Register(swag.Name, embedded{}) }
