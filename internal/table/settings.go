package table

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

const (
	maxTurnSeconds = 7 * 24 * 60 * 60
	minAwaySeconds = int64(presenceLasts / time.Second)
	maxAwaySeconds = maxTurnSeconds
	maxBotPauseMS  = 60_000
)

func applySettings(row *models.Game, settings wire.Settings) error {
	if seconds := settings.TurnSeconds; seconds != nil {
		if *seconds < 1 || *seconds > maxTurnSeconds {
			return problem.New(problem.BadRequest, "out_of_range", "field", "turn_seconds", "least", 1, "most", maxTurnSeconds, "given", *seconds)
		}
		row.TurnSeconds = *seconds
	}
	if seconds := settings.AwaySeconds; seconds != nil {
		if *seconds < minAwaySeconds || *seconds > maxAwaySeconds {
			return problem.New(problem.BadRequest, "out_of_range", "field", "away_seconds", "least", minAwaySeconds, "most", maxAwaySeconds, "given", *seconds)
		}
		row.AwaySeconds = *seconds
	}
	if settings.BotPauseMS < 0 || settings.BotPauseMS > maxBotPauseMS {
		return problem.New(problem.BadRequest, "out_of_range", "field", "bot_pause_ms", "least", 0, "most", maxBotPauseMS, "given", settings.BotPauseMS)
	}
	if settings.Collection != nil {
		label, err := wire.CleanCollection(*settings.Collection)
		if err != nil {
			return err
		}
		row.CollectionHash = store.Some(store.Hash(label))
	}
	row.BotPauseMS, row.Public, row.Hints = settings.BotPauseMS, settings.Public, settings.Hints == nil || *settings.Hints
	return nil
}

func (s *Service) seatBot(d *draft, number int, field, name string) error {
	_, err := s.config.NewBot(name)
	if err = cmp.Or(err, bot.Check(name, d.game.Rules())); err != nil {
		return phrase.Of(err).At(field)
	}
	seat := &d.seats[number]
	seat.Bot, seat.Ready = store.Some(strings.ToLower(strings.TrimSpace(name))), true
	return nil
}

func (s *Service) seatPlayers(d *draft, creator *models.Player, choices []wire.SeatChoice) ([]*string, error) {
	if choices == nil {
		choices = make([]wire.SeatChoice, len(d.seats))
	}
	if len(choices) != len(d.seats) {
		return nil, problem.New(problem.BadRequest, "seat_count", "needs", len(d.seats), "rules", d.row.Rules, "has", len(choices)).At("seats")
	}
	tokens := make([]*string, len(choices))
	for i, choice := range choices {
		name, err := wire.CleanName(fmt.Sprintf("seats[%d].name", i), choice.Name)
		if err != nil {
			return nil, phrase.Of(err).At(fmt.Sprintf("seats.%d.name", i))
		}
		store.SetName(&d.seats[i], name)
		switch {
		case choice.Open && (name != "" || choice.Bot != nil || choice.Me):
			return nil, problem.New(problem.BadRequest, "open_seat_taken", "seat", i).At(fmt.Sprint("seats.", i))
		case choice.Me && creator == nil:
			return nil, problem.New(problem.Unauthorized, "sign_in_needed").At(fmt.Sprintf("seats.%d.me", i))
		case choice.Me && (choice.Bot != nil || store.SeatOfPlayer(d.seats, creator.ID) != engine.NoSeat):
			return nil, problem.New(problem.BadRequest, "one_seat_is_me").At(fmt.Sprintf("seats.%d.me", i))
		case choice.Me:
			store.SetPlayer(&d.seats[i], creator)
			tokens[i] = new(issueToken(&d.seats[i]))
		case choice.Bot != nil:
			if err := s.seatBot(d, i, fmt.Sprintf("seats.%d.bot", i), *choice.Bot); err != nil {
				return nil, err
			}
		case !choice.Open:
			tokens[i] = new(issueToken(&d.seats[i]))
		}
	}
	return tokens, nil
}
