package handlers

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// answer sends value with status 200, unless there is an error.
func answer(c *gin.Context, value any, err error) error {
	if err == nil {
		sendJSON(c, http.StatusOK, value)
	}
	return err
}

// jsonType has no charset: JSON has none, and generated clients compare the type exactly.
const jsonType = "application/json"

// writeTimeout is how long a write may block before the client is dropped, so
// that answers which nobody reads do not pile up in memory.
const writeTimeout = 10 * time.Second

func send(c *gin.Context, status int, contentType string, body []byte) {
	_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Now().Add(writeTimeout)) // the server's own then holds
	c.Data(status, contentType, body)
}

func sendJSON(c *gin.Context, status int, value any) { send(c, status, jsonType, jsonio.Line(value)) }
