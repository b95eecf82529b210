package handlers

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/web"
)

// addPage gives each file a route of its own, so that any other path is still
// answered with a problem document.
func addPage(router *gin.Engine) {
	for path, file := range web.Routes() {
		router.Match([]string{http.MethodGet, http.MethodHead}, path, gin.WrapH(file))
	}
}
