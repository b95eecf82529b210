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

const (
	// answerWithin bounds a run whose server hangs.
	answerWithin = 2 * time.Minute
	// trustIdle is well within the time for which the server keeps an idle connection.
	trustIdle = time.Minute
)

// conn is one kept-alive connection. The client shares its cores with the server,
// and http.Client would cost more than the bare handler does.
type conn struct {
	ctx  context.Context
	addr string
	// from, if set, is the client that X-Forwarded-For names.
	from string

	socket   net.Conn
	reader   *bufio.Reader
	lastUsed time.Time
	request  []byte
	body     bytes.Buffer
}

// newConn returns a connection that opens with its first request, and lasts until ctx ends.
func newConn(ctx context.Context, addr string) *conn { return &conn{ctx: ctx, addr: addr} }

// prepare makes sure of a socket, and gives it the time for one request.
func (c *conn) prepare() error {
	now := time.Now()
	if now.Sub(c.lastUsed) > trustIdle {
		socket, err := new(net.Dialer).DialContext(c.ctx, "tcp", c.addr)
		if err != nil {
			return err
		}
		context.AfterFunc(c.ctx, func() { _ = socket.Close() })
		c.socket, c.reader = socket, bufio.NewReader(socket)
	}
	c.lastUsed = now
	return c.socket.SetDeadline(now.Add(answerWithin))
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
	if c.from != "" {
		c.request = fmt.Appendf(c.request, "X-Forwarded-For: %s\r\n", c.from)
	}
	if r.token != "" {
		c.request = fmt.Appendf(c.request, "Authorization: Bearer %s\r\n", r.token)
	}
	if r.body != nil {
		c.request = fmt.Appendf(c.request, "Content-Type: application/json\r\nContent-Length: %d\r\n", len(r.body))
	}
	c.request = append(append(c.request, "\r\n"...), r.body...)
	if err := c.prepare(); err != nil {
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
