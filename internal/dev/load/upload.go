package load

import (
	"fmt"
	"net"
	"net/http"
)

// cutOff stands for the status of an answer that never came.
const cutOff = 0

// upload is an import whose body is sent while its answer is read, since a server
// that refuses it reads no more.
type upload struct{ conn *conn }

// startUpload sends body as the start of length bytes. The server answers 100
// first if it begins to read them.
func startUpload(c *conn, body []byte, length int) (upload, error) {
	if err := c.prepare(); err != nil {
		return upload{}, err
	}
	head := fmt.Appendf(nil, "POST /api/v1/replays HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: %s\r\n"+
		"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n", c.from, length)
	go func() { _, _ = (&net.Buffers{head, body}).WriteTo(c.socket) }() // a failure shows in the answer
	return upload{c}, nil
}

func (u upload) nextStatus() int {
	response, err := http.ReadResponse(u.conn.reader, nil)
	if err != nil {
		return cutOff
	}
	defer response.Body.Close()
	return response.StatusCode
}

func (u upload) close() { _ = u.conn.socket.Close() }
