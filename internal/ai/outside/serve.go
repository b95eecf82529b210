package outside

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
)

// maxInput is the most bytes in a line for a [Server].
const maxInput = 1 << 20

// Server is one of our bots as a Botzone program.
type Server struct {
	Bot bot.Bot
	// Rules gives the house rules, once the first request has shown the game and the protocol.
	Rules func(game engine.Rules, protocol Protocol) (engine.Rules, error)
	// Plain ends it after one answer. Otherwise it asks to keep running.
	Plain bool
}

// Serve answers each line of in, which is an envelope or, after one, a request.
func (s Server) Serve(in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxInput)
	var told envelope
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		if err := told.read(line); err != nil {
			return err
		}
		view, err := s.view(&told)
		if err != nil {
			return err
		}
		given := response(s.Bot.Move(view), view.Phase == engine.PhaseBidding)
		told.Responses = append(told.Responses, given)
		text := append(encode(answer{Response: given}), '\n')
		if !s.Plain {
			text = append(text, keepRunning+"\n"...)
		}
		if _, err := out.Write(text); err != nil || s.Plain {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("a line of input is over %d MiB", maxInput>>20)
	case err == nil && told.Requests == nil:
		return errors.New("the input ended before any request")
	}
	return lines.Err()
}

// read starts anew from an envelope, or adds a bare request.
func (e *envelope) read(line []byte) error {
	var input struct {
		envelope
		request
	}
	if err := json.Unmarshal(line, &input, lenient); err != nil {
		return fmt.Errorf("the input is not a Botzone request on one line: %w", err)
	}
	if input.Requests == nil {
		e.Requests = append(e.Requests, input.request)
		return nil
	}
	*e = input.envelope
	if len(e.Requests) != len(e.Responses)+1 {
		return fmt.Errorf("there must be one more request than responses, not %d and %d", len(e.Requests), len(e.Responses))
	}
	return nil
}
