// Package remote seats an outside program at a server, as a plain client of its API.
package remote

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const (
	// longPoll is the query with which a request waits, and answerWithin allows for it.
	longPoll     = "wait=30"
	answerWithin = 45 * time.Second
	maxAnswer    = 16 << 20
	// The pause between tries doubles from the first to the longest.
	firstPause, longestPause = 100 * time.Millisecond, 2 * time.Second
)

// Config is who plays, and where.
type Config struct {
	URL string
	// Token is a player's, a seat's or an entrant's. Without one, it joins as Name.
	Token, Name string
	Key         string // the operator's, if seeks need it
	Program     *outside.Program
	TimeLimit   time.Duration
	// RetryFor is how long one request is repeated to a server that does not answer it.
	RetryFor time.Duration
	// Results gets a line for each game, and Notes the faults and outages.
	Results, Notes io.Writer
}

// Client plays for one program.
type Client struct {
	config  Config
	api     string
	http    *http.Client
	writing sync.Mutex
}

// New checks the configuration. It makes no request.
func New(config Config) (*Client, error) {
	server, err := url.Parse(strings.TrimSpace(config.URL))
	if err != nil || server.Scheme != "http" && server.Scheme != "https" || server.Host == "" || server.RawQuery+server.Fragment != "" {
		return nil, fmt.Errorf("the server's URL must be like http://127.0.0.1:8080, not %q", config.URL)
	}
	config.Token, config.Key = strings.TrimSpace(config.Token), strings.TrimSpace(config.Key)
	if strings.ContainsFunc(config.Token+config.Key, unicode.IsControl) {
		return nil, errors.New("a token or key cannot hold control characters")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = engine.MaxSeats
	return &Client{
		config: config, api: strings.TrimSuffix(strings.TrimRight(server.String(), "/"), "/api/v1") + "/api/v1",
		// A redirect would take the key elsewhere, and turn a move into a GET.
		http: &http.Client{Transport: transport, Timeout: answerWithin, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}, nil
}

// print keeps the lines of several seats apart.
func (c *Client) print(to io.Writer, format string, values ...any) {
	c.writing.Lock()
	defer c.writing.Unlock()
	fmt.Fprintf(to, format+"\n", values...)
}

// request is safe to repeat: a move has its seq, and what creates has a key.
type request struct {
	method, path, token string
	body                any
	idempotencyKey      string
}

func get(path, token string) request {
	return request{method: http.MethodGet, path: path, token: token}
}

func post(path, token string, body any) request {
	return request{method: http.MethodPost, path: path, token: token, body: body}
}

func create(path, token string, body any) request {
	return request{http.MethodPost, path, token, body, rand.Text()}
}

// refusal is the server's final no.
type refusal struct{ wire.Problem }

func (r *refusal) Error() string { return "the server refused: " + plain(r.Detail) }

func refused(err error, codes ...problem.Code) bool {
	no, ok := errors.AsType[*refusal](err)
	return ok && slices.Contains(codes, no.Code)
}

// plain keeps a server's text from driving the terminal.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

// outage is a failure that may pass.
type outage struct {
	error
	retryAfter time.Duration
}

// call repeats a request until the server answers it. An answer with no content is nil.
func call[T any](ctx context.Context, c *Client, asked request) (*T, error) {
	var giveUpAt time.Time
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		var answer *T
		err := c.try(ctx, asked, &answer)
		away, passing := errors.AsType[outage](err)
		switch {
		case ctx.Err() != nil && err != nil:
			return nil, context.Cause(ctx)
		case !passing:
			return answer, err
		case giveUpAt.IsZero():
			giveUpAt = time.Now().Add(c.config.RetryFor)
		}
		if !time.Now().Before(giveUpAt) {
			return nil, fmt.Errorf("gave up after %v: %w", c.config.RetryFor, away.error)
		}
		if pause == firstPause && away.retryAfter == 0 {
			c.print(c.config.Notes, "%v; trying again for up to %v", away.error, c.config.RetryFor)
		}
		select {
		case <-time.After(min(max(pause, away.retryAfter), time.Until(giveUpAt))):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// fetch is [call] for a route that always has content.
func fetch[T any](ctx context.Context, c *Client, asked request) (*T, error) {
	answer, err := call[T](ctx, c, asked)
	if err == nil && answer == nil {
		err = errors.New("the server's answer is empty")
	}
	return answer, err
}

func (c *Client) try(ctx context.Context, asked request, into any) error {
	var body []byte
	if asked.body != nil {
		body = jsonio.Bytes(asked.body)
	}
	sent, err := http.NewRequestWithContext(ctx, asked.method, c.api+asked.path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if asked.token != "" {
		sent.Header.Set("Authorization", "Bearer "+asked.token)
	}
	for name, value := range map[string]string{"Idempotency-Key": asked.idempotencyKey, "X-API-Key": c.config.Key} {
		if value != "" {
			sent.Header.Set(name, value)
		}
	}
	response, err := c.http.Do(sent)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || errors.Is(err, http.ErrSchemeMismatch) {
		return err
	} else if err != nil {
		return outage{error: fmt.Errorf("the server does not answer: %w", errors.Unwrap(err))}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil {
		return outage{error: fmt.Errorf("the server's answer broke off: %w", err)}
	}
	return read(response, text, into)
}

func read(response *http.Response, text []byte, into any) error {
	status, no := response.StatusCode, &refusal{}
	switch {
	case status == http.StatusNoContent:
		return nil
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		_ = json.Unmarshal(text, &no.Problem) // a proxy's page has no detail
		return outage{fmt.Errorf("the server answers %d: %s", status, cmp.Or(plain(no.Detail), http.StatusText(status))), time.Duration(seconds) * time.Second}
	case status < http.StatusMultipleChoices && json.Unmarshal(text, into) == nil:
		return nil
	case response.Header.Get("Location") != "" && status < http.StatusBadRequest && status >= http.StatusMultipleChoices:
		return fmt.Errorf("the server redirects to %q; give its URL from there", response.Header.Get("Location"))
	case json.Unmarshal(text, &no.Problem) == nil && no.Code != "":
		return no
	}
	return fmt.Errorf("%s answers %d, and not as this API does; check the URL", response.Request.URL.Redacted(), status)
}
