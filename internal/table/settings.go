package table

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

const (
	minSecret      = 16
	maxSecret      = 255
	maxTurnSeconds = 7 * 24 * 60 * 60
	maxBotPauseMS  = 60_000
)

// Settings are how a table is run, apart from its rules and its cards.
type Settings struct {
	// One entry for each seat. Left out, every seat is the creator's.
	Seats []SeatChoice `json:"seats" validate:"optional"`
	// The time for each move, after which the server makes the easy bot's. Left out, there is no clock.
	TurnSeconds *int64 `json:"turn_seconds" minimum:"1" maximum:"604800" example:"30" validate:"optional"`
	// How long bots wait before each move, for people to follow.
	BotPauseMS int64 `json:"bot_pause_ms" minimum:"0" maximum:"60000" example:"0" validate:"optional"`
	// Whether seats may ask for hints.
	Hints *bool `json:"hints" default:"true" validate:"optional"`
	// Whether anybody can find the game in the lists.
	Public bool `json:"public" validate:"optional"`
	// A secret label, never shown, under which its holders can list and count their games.
	Collection *string `json:"collection" minLength:"16" maxLength:"255" validate:"optional"`
}

// SeatChoice is who is to sit at a seat: the creator, unless it is open or a bot's.
type SeatChoice struct {
	Name string `json:"name" maxLength:"64" example:"Ann" validate:"optional"`
	// Whether it waits for somebody to join.
	Open bool `json:"open" example:"false" validate:"optional"`
	// The built-in bot that plays it.
	Bot *string `json:"bot" enums:"random,easy,strong" validate:"optional"`
}

func (settings *Settings) fill(row *models.Game) error {
	if seconds := settings.TurnSeconds; seconds != nil {
		if *seconds < 1 || *seconds > maxTurnSeconds {
			return problem.New(problem.BadRequest, "turn_seconds must be 1 to %d, not %d", maxTurnSeconds, *seconds)
		}
		row.TurnSeconds = *seconds
	}
	if settings.BotPauseMS < 0 || settings.BotPauseMS > maxBotPauseMS {
		return problem.New(problem.BadRequest, "bot_pause_ms must be 0 to %d, not %d", maxBotPauseMS, settings.BotPauseMS)
	}
	if settings.Collection != nil {
		label, err := CleanCollection(*settings.Collection)
		if err != nil {
			return err
		}
		row.CollectionHash = store.Some(store.Hash(label))
	}
	row.BotPauseMS, row.Public, row.Hints = settings.BotPauseMS, settings.Public, settings.Hints == nil || *settings.Hints
	return nil
}

// CleanCollection returns a collection's label without its outer spaces, or
// refuses it without quoting it.
func CleanCollection(label string) (string, error) {
	label = strings.TrimSpace(label)
	return label, checkSecret("collection", label)
}

func checkSecret(field, secret string) error {
	if length := utf8.RuneCountInString(secret); length < minSecret || length > maxSecret {
		return problem.New(problem.BadRequest, "%s is a secret of %d to %d characters, and this has %d", field, minSecret, maxSecret, length)
	}
	return nil
}

// CleanName returns a player's name without its outer spaces, or refuses it.
func CleanName(field, name string) (string, error) {
	name = strings.TrimSpace(name)
	if length := utf8.RuneCountInString(name); length > replay.MaxName {
		return "", problem.New(problem.BadRequest, "%s has at most %d characters, this has %d", field, replay.MaxName, length)
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", problem.New(problem.BadRequest, "%s must be UTF-8 without control characters", field)
	}
	return name, nil
}

func (s *Service) seatBot(seat *models.Seat, name string) error {
	if _, err := s.config.NewBot(name); err != nil {
		return problem.New(problem.BadRequest, "%v", err)
	}
	seat.Bot, seat.Ready = store.Some(strings.ToLower(strings.TrimSpace(name))), true
	return nil
}
