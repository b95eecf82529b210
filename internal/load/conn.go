package load

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"time"
)

// answerWithin bounds a run whose server hangs.
const answerWithin = 2 * time.Minute

// conn is one kept-alive connection. The client shares its cores with the server,
// and http.Client would cost more than the bare handler does.
type conn struct {
	socket  net.Conn
	reader  *bufio.Reader
	request []byte
	body    bytes.Buffer
}

// dial returns a connection that lasts until ctx ends.
func dial(ctx context.Context, addr string) (*conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	return &conn{socket: socket, reader: bufio.NewReader(socket)}, nil
}

// request is a POST if it has a body, and otherwise a GET.
type request struct {
	path, token string
	body        []byte
}

// reply is an answer. Its body is good until the connection's next request.
type reply struct {
	status     int
	retryAfter string
	body       []byte
}

// open sends a request, and leaves the answer's body unread.
func (c *conn) open(r request) (*http.Response, error) {
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
	}
	c.request = fmt.Appendf(c.request[:0], "%s %s HTTP/1.1\r\nHost: localhost\r\n", method, r.path)
	if r.token != "" {
		c.request = fmt.Appendf(c.request, "Authorization: Bearer %s\r\n", r.token)
	}
	if r.body != nil {
		c.request = fmt.Appendf(c.request, "Content-Type: application/json\r\nContent-Length: %d\r\n", len(r.body))
	}
	c.request = append(append(c.request, "\r\n"...), r.body...)
	if err := c.socket.SetDeadline(time.Now().Add(answerWithin)); err != nil {
		return nil, err
	}
	if _, err := c.socket.Write(c.request); err != nil {
		return nil, err
	}
	return http.ReadResponse(c.reader, nil)
}

func (c *conn) do(r request) (reply, error) {
	response, err := c.open(r)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	c.body.Reset()
	_, err = c.body.ReadFrom(response.Body)
	return reply{response.StatusCode, response.Header.Get("Retry-After"), c.body.Bytes()}, err
}

// expect is do for a request that must get one status.
func (c *conn) expect(status int, r request) ([]byte, error) {
	got, err := c.do(r)
	if err == nil && got.status != status {
		err = got.unexpected(r)
	}
	return got.body, err
}

func (got reply) unexpected(r request) error {
	return fmt.Errorf("%s was answered %d: %.300s", r.path, got.status, got.body)
}
