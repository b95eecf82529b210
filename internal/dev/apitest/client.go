package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// Client talks to one server.
type Client struct {
	URL  string
	HTTP *http.Client
	t    testing.TB
}

// NewClient returns a client of the server at url.
func NewClient(t testing.TB, url string) *Client {
	return &Client{URL: url, HTTP: &http.Client{Transport: &http.Transport{}, Timeout: 2 * time.Minute}, t: t}
}

// In returns the same client, reporting to a subtest.
func (c *Client) In(t testing.TB) *Client { return &Client{URL: c.URL, HTTP: c.HTTP, t: t} }

// Request is one call. A Path that starts with / is under /api/v1; any other is
// under the root.
type Request struct {
	Method, Path, Token string
	// Body is sent as it is if it is a string, and otherwise as JSON.
	Body   any
	Header map[string]string
}

// Response is an answer, read whole.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	t      testing.TB
}

// Get asks as the seat that token proves, or as a spectator for "".
func (c *Client) Get(path, token string) *Response {
	c.t.Helper()
	return c.Do(Request{Method: http.MethodGet, Path: path, Token: token})
}

// Post is [Client.Get] with a body.
func (c *Client) Post(path, token string, body any) *Response {
	c.t.Helper()
	return c.Do(Request{Method: http.MethodPost, Path: path, Token: token, Body: body})
}

// Do makes a request, and fails the test if Swagger does not describe the answer.
// It may be called from any goroutine.
func (c *Client) Do(request Request) *Response {
	c.t.Helper()
	response, err := c.Try(request)
	assert.NoError(c.t, err)
	return response
}

// Try is [Client.Do] for a server that may be gone.
func (c *Client) Try(request Request) (*Response, error) {
	c.t.Helper()
	response := &Response{t: c.t}
	raw, err := c.Open(request)
	if err != nil {
		return response, err
	}
	defer raw.Body.Close()
	response.Status, response.Header = raw.StatusCode, raw.Header
	if response.Body, err = io.ReadAll(raw.Body); err != nil {
		return response, err
	}
	assert.NoError(c.t, checkAnswer(raw.Request, response), "%s %s", request.Method, request.Path)
	return response, nil
}

// Open makes a request, and leaves its answer unread.
func (c *Client) Open(request Request) (*http.Response, error) {
	var body []byte
	if text, ok := request.Body.(string); ok {
		body = []byte(text)
	} else if request.Body != nil {
		var err error
		if body, err = json.Marshal(request.Body); err != nil {
			return nil, err
		}
	}
	url := c.URL + "/" + request.Path
	if strings.HasPrefix(request.Path, "/") {
		url = c.URL + "/api/v1" + request.Path
	}
	raw, err := http.NewRequest(request.Method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if request.Token != "" {
		raw.Header.Set("Authorization", "Bearer "+request.Token)
	}
	for name, value := range request.Header {
		raw.Header.Set(name, value)
	}
	return c.HTTP.Do(raw)
}

// Expect stops the test unless the answer has the status.
func (r *Response) Expect(status int) *Response {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, "%s", r.Body)
	return r
}

// Refused stops the test unless the answer is a problem with the code. It returns the detail.
func (r *Response) Refused(code problem.Code) string {
	r.t.Helper()
	document := Read[struct {
		Code   problem.Code
		Detail string
	}](r, code.Status())
	require.Equal(r.t, code, document.Code, document.Detail)
	require.Equal(r.t, "application/problem+json", r.Header.Get("Content-Type"))
	return document.Detail
}

// Read decodes an answer, which must have the status.
func Read[T any](r *Response, status int) (value T) {
	r.t.Helper()
	require.NoError(r.t, json.Unmarshal(r.Expect(status).Body, &value))
	return value
}

// List is a page of any list.
type List[T any] struct {
	Data       []T
	NextCursor *string `json:"next_cursor"`
}
