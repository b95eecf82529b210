package handlers

import (
	"fmt"
	"net/http"
	"regexp"

	"github.com/gin-gonic/gin"
	swaggerFiles "github.com/swaggo/files"
	ginSwagger "github.com/swaggo/gin-swagger"

	"github.com/doudizhu/doudizhu/docs"
)

// @title doudizhu
// @version 1
// @description Dou Dizhu (斗地主) over HTTP: two decks and four seats, or one deck and three. Every seed and move is kept, so any game can be replayed and checked.
// @description
// @description Make a game with POST /api/v1/games, press Authorize and enter "Bearer " and a seat's token, then read the game and move. Without a token you are a spectator.
// @description
// @description Errors are RFC 9457 problem documents with a stable code and reason. Their sentences are Chinese with Accept-Language: zh. A refused request changes nothing. HEAD works wherever GET does, and a wrong method is 405 method_not_allowed.
// @accept json

// @securityDefinitions.apikey Seat
// @in header
// @name Authorization
// @description "Bearer " and the token of a seat, or of the player who sits there.

// @securityDefinitions.apikey Player
// @in header
// @name Authorization
// @description "Bearer " and the token of a player.

// @securityDefinitions.apikey Entrant
// @in header
// @name Authorization
// @description "Bearer " and the token of a tournament's entrant or organiser, or of the player who is one.
// @securityDefinitions.apikey Operator
// @in header
// @name X-API-Key
// @description The operator's key, where the server has one.

// swaggerFile is what the page loads. gin-swagger takes its prefix from the first
// address that it is shown, so one odd request would break the page for good.
var swaggerFile = regexp.MustCompile(`^/(index\.html|favicon-(16x16|32x32)\.png|swagger-ui(\.css|-bundle\.js|-standalone-preset\.js))$`)

func serveSwagger() handler {
	serve := ginSwagger.WrapHandler(swaggerFiles.NewHandler(), ginSwagger.DefaultModelsExpandDepth(0))
	return func(c *gin.Context) (any, error) {
		switch file := c.Param("file"); {
		case file == "/":
			c.Redirect(http.StatusFound, basePath(c)+"/swagger/index.html")
		case file == "/doc.json":
			sendDescription(c, docs.Swagger, `"basePath": %q`)
		case swaggerFile.MatchString(file):
			c.Request = c.Request.Clone(c.Request.Context()) // the server drops the body of a HEAD by the original
			c.Request.Method, c.Request.RequestURI = http.MethodGet, c.Request.URL.Path
			serve(c)
		default:
			return nil, errNoRoute
		}
		return nil, nil
	}
}

// @Summary Read this description as OpenAPI 3
// @ID openAPI
// @Tags server
// @Success 200 {object} object "For generators of clients."
// @Router /openapi.json [get]
func serveOpenAPI(c *gin.Context) (any, error) {
	sendDescription(c, docs.OpenAPI, `"servers": [{"url": %q}]`)
	return nil, nil
}

// sendDescription adds, under a sub-path, the field that says where the routes are.
func sendDescription(c *gin.Context, description, baseField string) {
	if base := basePath(c); base != "" {
		description = "{" + fmt.Sprintf(baseField, base) + "," + description[1:]
	}
	send(c, http.StatusOK, jsonType, []byte(description))
}
