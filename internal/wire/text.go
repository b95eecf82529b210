package wire

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

// The limits of a secret that a client chooses, in characters.
const minSecret, maxSecret = 16, 255

// CleanCollection returns a collection's label without its outer spaces, or refuses it.
func CleanCollection(label string) (string, error) {
	label = strings.TrimSpace(label)
	return label, CheckSecret("collection", label)
}

// CheckSecret refuses a secret of the wrong length, without quoting it.
func CheckSecret(field, secret string) error {
	if length := utf8.RuneCountInString(secret); length < minSecret || length > maxSecret {
		return problem.New(problem.BadRequest, "secret_length", "field", field, "least", minSecret, "most", maxSecret, "has", length)
	}
	return nil
}

// CleanName returns a player's name without its outer spaces, or refuses it.
func CleanName(field, name string) (string, error) {
	name = strings.TrimSpace(name)
	if length := utf8.RuneCountInString(name); length > replay.MaxName {
		return "", problem.New(problem.BadRequest, "name_too_long", "field", field, "most", replay.MaxName, "has", length)
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", problem.New(problem.BadRequest, "name_not_text", "field", field)
	}
	return name, nil
}
