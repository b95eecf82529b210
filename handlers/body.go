package handlers

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

const maxBody = 64 << 10

var strictJSON = json.JoinOptions(json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))

func readBody(c *gin.Context, limit int64) ([]byte, error) {
	tooLarge := func() error { return problem.New(problem.TooLarge, "body_too_large", "most", limit) }
	if c.Request.ContentLength > limit {
		return nil, tooLarge()
	}
	done, err := countUpload(c, limit)
	if err != nil {
		return nil, err
	}
	defer done()
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge()
	}
	if err != nil {
		return nil, problem.New(problem.BadRequest, "body_cut_short")
	}
	return body, nil
}

// readText also returns the encoding that the charset of Content-Type states.
func readText(c *gin.Context, limit int64) ([]byte, replay.Encoding, error) {
	_, parameters, _ := mime.ParseMediaType(c.GetHeader("Content-Type")) // the type itself says nothing here
	encoding, err := replay.EncodingNamed(parameters["charset"])
	if err != nil {
		return nil, encoding, &problem.Error{Code: problem.BadRequest, Why: phrase.Of(err).InField("Content-Type")}
	}
	body, err := readBody(c, limit)
	return body, encoding, err
}

// decode reads the body as one JSON object, whatever its Content-Type, and
// returns its text. An empty body is {}.
func decode(c *gin.Context, into any) (jsontext.Value, error) {
	body, err := readBody(c, maxBody)
	if err != nil {
		return nil, err
	}
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	switch {
	case len(body) == 0:
		return jsontext.Value("{}"), nil
	case bytes.IndexByte(body[:min(len(body), 4)], 0) >= 0:
		return nil, problem.New(problem.BadRequest, "body_not_utf8")
	case body[0] != '{':
		return nil, problem.New(problem.BadRequest, "body_not_an_object")
	}
	if err := json.Unmarshal(body, into, strictJSON); err != nil {
		return nil, explainJSON(err)
	}
	return body, nil
}

// withBody gives a handler the decoded body.
func withBody[Body any](handler func(*gin.Context, *Body) (any, error)) handler {
	return func(c *gin.Context) (any, error) {
		var body Body
		if _, err := decode(c, &body); err != nil {
			return nil, err
		}
		return handler(c, &body)
	}
}

func explainJSON(err error) error {
	why, offset := jsonio.Explain(err)
	switch {
	case why.Unwrap() != nil: // a field's own reader refused it, with a kind
		return why
	case why.Params["syntax"] != nil:
		return problem.New(problem.BadRequest, "body_not_json", "syntax", why.Params["syntax"], "offset", offset)
	case why.Params["type"] == "integer":
		why = why.Within("within_limits")
	}
	return &problem.Error{Code: problem.BadRequest, Why: why}
}
