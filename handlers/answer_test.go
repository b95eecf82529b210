package handlers

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
)

type deadlineRecorder struct {
	*httptest.ResponseRecorder
	deadline time.Time
}

func (r *deadlineRecorder) SetWriteDeadline(deadline time.Time) error {
	r.deadline = deadline
	return nil
}

// Small answers pile up too, behind a client that sends requests and never reads.
func TestEveryAnswerMustBeReadInTenSeconds(t *testing.T) {
	for _, size := range []int{1, 1 << 20} {
		client, began := &deadlineRecorder{ResponseRecorder: httptest.NewRecorder()}, time.Now()
		c, _ := gin.CreateTestContext(client)
		send(c, http.StatusOK, jsonType, make([]byte, size))
		assert.WithinRange(t, client.deadline, began.Add(10*time.Second), time.Now().Add(10*time.Second))
	}
}
