// Package outside speaks Botzone's protocol, which docs/bring-your-bot.md describes. A
// [Program] is somebody else's bot, run on its owner's machine; a [Server] is the
// reverse. The server runs neither.
package outside

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// The time that a program has for one answer, starting up included.
const (
	DefaultTimeLimit = 10 * time.Second
	MinTimeLimit     = 10 * time.Millisecond
	MaxTimeLimit     = time.Hour
)

// CheckTimeLimit fails if a limit is out of range.
func CheckTimeLimit(limit time.Duration) error {
	if limit < MinTimeLimit || limit > MaxTimeLimit {
		return fmt.Errorf("the time limit must be %v to %v, not %v", MinTimeLimit, MaxTimeLimit, limit)
	}
	return nil
}

// Program is a command that speaks the protocol. It is safe for concurrent use.
type Program struct {
	Protocol Protocol
	path     string
	words    []string

	// What its earlier processes showed of it. See [Seat.ask].
	keepsRunning, readsToEnd atomic.Bool
}

// NewProgram finds the command's first word, as a shell would.
func NewProgram(protocol Protocol, words []string) (*Program, error) {
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("the program's command is empty")
	}
	path, err := exec.LookPath(words[0])
	if cause, ok := errors.AsType[*exec.Error](err); ok {
		if _, err := os.Stat(words[0]); err == nil && errors.Is(cause, exec.ErrNotFound) {
			return nil, fmt.Errorf("cannot run %q: for a file in this folder, write ./%s", words[0], words[0])
		}
		return nil, fmt.Errorf("cannot run %q: %w", words[0], cause.Err)
	}
	return &Program{Protocol: protocol, path: path, words: words}, err
}

// SplitCommand splits at spaces outside single or double quotes. A backslash is an
// ordinary character, as Windows paths need.
func SplitCommand(command string) ([]string, error) {
	var words []string
	var word strings.Builder
	inWord, quote := false, rune(0)
	for _, char := range command + " " {
		switch {
		case quote != 0 && char == quote:
			quote = 0
		case quote == 0 && (char == '"' || char == '\''):
			inWord, quote = true, char
		case quote != 0 || !unicode.IsSpace(char):
			inWord = true
			word.WriteRune(char)
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command %q does not close its %c", command, quote)
	}
	return words, nil
}

// command tells the program the rules, which the protocol cannot. It withholds our
// own variables, since they may hold tokens and keys.
func (p *Program) command(rules engine.Rules) *exec.Cmd {
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(strings.ToUpper(variable), "DOUDIZHU_")
	})
	told := []string{"DOUDIZHU_RULES=" + rules.Name(), "DOUDIZHU_OPTIONS=" + string(jsonio.Bytes(rules.Options()))}
	return &exec.Cmd{Path: p.path, Args: p.words, Env: append(inherited, told...)}
}
