package handlers

import (
	"net/http"
	"regexp"

	"github.com/gin-gonic/gin"
	swaggerFiles "github.com/swaggo/files"
	ginSwagger "github.com/swaggo/gin-swagger"

	_ "github.com/doudizhu/doudizhu/docs" // registers the description
)

//	@title			doudizhu
//	@version		1
//	@description	Dou Dizhu (斗地主) over HTTP: two decks and four seats, or one deck and three. Every seed and move is kept, so any game can be replayed and checked.
//	@description
//	@description	Make a game with POST /api/v1/games, press Authorize and enter "Bearer " and a seat's token, then read the game and move. Without a token you are a spectator.
//	@description
//	@description	Errors are RFC 9457 problem documents with a stable code. A refused request changes nothing. A wrong method is 405 method_not_allowed on every route.
//	@accept			json

//	@securityDefinitions.apikey	Seat
//	@in							header
//	@name						Authorization
//	@description				"Bearer " and the token of a seat.

//	@securityDefinitions.apikey	Operator
//	@in							header
//	@name						X-API-Key
//	@description				The operator's key, where the server has one.

// swaggerFile is what the page loads. gin-swagger takes its prefix from the first
// address that it is shown, so one odd request would break the page for good.
var swaggerFile = regexp.MustCompile(`^/(index\.html|doc\.json|favicon-(16x16|32x32)\.png|swagger-ui(\.css|-bundle\.js|-standalone-preset\.js))$`)

func serveSwagger() handler {
	serve := ginSwagger.WrapHandler(swaggerFiles.NewHandler(), ginSwagger.DefaultModelsExpandDepth(0))
	return func(c *gin.Context) error {
		switch file := c.Param("file"); {
		case file == "/":
			c.Redirect(http.StatusFound, "/swagger/index.html")
		case swaggerFile.MatchString(file):
			c.Request.RequestURI = c.Request.URL.Path
			serve(c)
		default:
			return errNoRoute
		}
		return nil
	}
}
