package handlers_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/replay"
)

// uploadsForAClient of the largest size fill its allowance, and uploadsForAll the server's.
const uploadsForAClient, uploadsForAll = 8, 128

// holdUpload returns once the server waits for the body of an import, which never comes.
func holdUpload(t *testing.T, server *apitest.Server, from, lengthHeader string) net.Conn {
	socket, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { socket.Close() })
	_, err = fmt.Fprintf(socket, "POST /api/v1/replays HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: %s\r\nExpect: 100-continue\r\n%s\r\n\r\n", from, lengthHeader)
	require.NoError(t, err)
	status, err := bufio.NewReader(socket).ReadString('\n')
	require.NoError(t, err)
	require.Contains(t, status, "100 Continue")
	return socket
}

var largestLength = fmt.Sprint("Content-Length: ", replay.MaxRecordBytes)

func postFrom(server *apitest.Server, from, path, body string) *apitest.Response {
	return server.Do(apitest.Request{Method: http.MethodPost, Path: path, Body: body, Header: map[string]string{"X-Forwarded-For": from}})
}

func TestAClientsUnfinishedUploadsAreBounded(t *testing.T) {
	const ann, bo = "192.0.2.1", "192.0.2.2"
	server := limited(t, limit.Config{RequestsPerSecond: 100_000}, localProxy)
	ofUnknownLength := holdUpload(t, server, ann, "Transfer-Encoding: chunked")
	for range uploadsForAClient - 1 {
		holdUpload(t, server, ann, largestLength)
	}
	assert.Equal(t, "too_many_uploads", reasonOf(postFrom(server, ann, "/games", "{}"), http.StatusTooManyRequests))
	postFrom(server, bo, "/games", "{}").Expect(http.StatusCreated)

	require.NoError(t, ofUnknownLength.Close())
	require.Eventually(t, func() bool { return postFrom(server, ann, "/games", "{}").Status == http.StatusCreated }, time.Minute, 2*time.Millisecond)
}

func TestAllUnfinishedUploadsAreBoundedAndLeaveRoomForMoves(t *testing.T) {
	server := limited(t, limit.Config{RequestsPerSecond: 50}, localProxy)
	game := server.Create(inPlay)
	for i := range uploadsForAll {
		holdUpload(t, server, fmt.Sprint("192.0.2.", i/uploadsForAClient), largestLength)
	}
	refused := postFrom(server, "192.0.2.99", "/replays", strings.Repeat("x", 20_000))
	assert.Equal(t, "uploads_full", reasonOf(refused, http.StatusServiceUnavailable))
	assert.Equal(t, "1", refused.Header.Get("Retry-After"))
	assert.Equal(t, 1, game.Step().Seq)
}
