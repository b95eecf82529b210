package handlers

import (
	"net/http"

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
//	@produce		json

//	@securityDefinitions.apikey	Seat
//	@in							header
//	@name						Authorization
//	@description				"Bearer " and the token of a seat.

func serveSwagger() gin.HandlerFunc {
	serve := ginSwagger.WrapHandler(swaggerFiles.NewHandler(), ginSwagger.DefaultModelsExpandDepth(0))
	return func(c *gin.Context) {
		if c.Param("file") == "/" {
			c.Redirect(http.StatusFound, "/swagger/index.html")
			return
		}
		serve(c)
	}
}
