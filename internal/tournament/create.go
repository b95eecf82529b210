package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

const usualBoards, usualTurnSeconds = 4, 30

var formats = []string{models.Duel, models.Duplicate, models.Solo}

// Create makes a tournament that waits for its start. A caller who is a player becomes its organiser.
func (s *Service) Create(ctx context.Context, caller store.Caller, given *wire.NewTournament, key *idempotency.Key) (*wire.CreatedTournament, error) {
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (*wire.CreatedTournament, error) {
		t, err := readTournament(given, s.now())
		if err != nil {
			return nil, err
		}
		entrants, err := readEntrants(t, given.Entrants, caller.Player)
		if err != nil {
			return nil, err
		}
		created := &wire.CreatedTournament{OrganiserToken: organiserPrefix + rand.Text(), Tokens: make([]*string, len(entrants))}
		t.EntrantCount, t.OrganiserHash = len(entrants), store.Some(store.Hash(created.OrganiserToken))
		if caller.Player != nil {
			t.OrganiserID = store.Some(caller.Player.ID)
		}
		var own *models.Entrant
		for i := range entrants {
			if !entrants[i].Bot.Valid {
				created.Tokens[i] = new(entrantToken(t, &entrants[i]))
			}
			if entrants[i].PlayerID.Valid {
				own = &entrants[i]
			}
		}
		created.Tournament = *viewOf(t, rank(t, entrants, nil, 0), 0, own, maxListed)
		created.IsOrganiser = true
		return created, s.config.Store.CreateTournament(ctx, *t, entrants, key.Seal(created, s.now()))
	})
}

func newTournament(format string, rules engine.Rules, now time.Time) *models.Tournament {
	return &models.Tournament{
		ID: store.NewID(), Format: format, Rules: rules.Name(), Options: store.JSON(rules.Options()), Boards: usualBoards, Rounds: 1,
		Seed: newSecret(), TokenKey: newSecret(), State: models.Waiting, CreatedAt: now.UnixMicro(),
	}
}

func rulesOf(t *models.Tournament) (engine.Rules, error) {
	var options engine.Options
	if err := store.ReadJSON("options", store.Some(t.Options), &options); err != nil {
		return engine.Rules{}, err
	}
	return engine.NewRules(t.Rules, options)
}

func readTournament(given *wire.NewTournament, now time.Time) (*models.Tournament, error) {
	format := strings.ToLower(strings.TrimSpace(given.Format))
	if format == "" {
		return nil, wire.Missing("format")
	} else if !slices.Contains(formats, format) {
		return nil, problem.New(problem.BadRequest, "unknown_word", "field", "format", "allowed", formats, "given", given.Format)
	}
	rules, err := given.ReadRules()
	if err != nil {
		return nil, err
	}
	name, err := wire.CleanName("name", given.Name)
	if err != nil {
		return nil, err
	}
	t := newTournament(format, rules, now)
	if t.Name, t.Public = store.OrNull(name), given.Public; format != models.Solo {
		t.TurnSeconds = usualTurnSeconds
	}
	for _, err := range []error{
		readNumber(&t.Boards, "boards", given.Boards, 1, maxBoards),
		readNumber(&t.Rounds, "rounds", given.Rounds, 1, maxRounds),
		readNumber(&t.TurnSeconds, "turn_seconds", given.TurnSeconds, 1, maxTurnSeconds),
		readNumber(&t.BotPauseMS, "bot_pause_ms", &given.BotPauseMS, 0, maxBotPauseMS),
	} {
		if err != nil {
			return nil, err
		}
	}
	if allBoards(t) > maxBoards {
		return nil, problem.New(problem.BadRequest, "too_many_boards", "most", maxBoards, "given", allBoards(t)).At("boards")
	}
	if end := given.EndsAt; end != nil {
		if !end.After(now) || end.After(now.AddDate(0, 0, maxDays)) {
			return nil, problem.New(problem.BadRequest, "ends_at_out_of_range", "days", maxDays).At("ends_at")
		}
		t.EndsAt, t.DueAt = store.Some(end.UnixMicro()), store.Some(end.UnixMicro())
	}
	return t, nil
}

// readNumber leaves the default where no number is given.
func readNumber[N int | int64](into *N, field string, given *N, least, most N) error {
	if given == nil {
		return nil
	}
	if *into = *given; *given < least || *given > most {
		return problem.New(problem.BadRequest, "out_of_range", "field", field, "least", int64(least), "most", int64(most), "given", int64(*given))
	}
	return nil
}

func readEntrants(t *models.Tournament, listed []wire.NewEntrant, creator *models.Player) ([]models.Entrant, error) {
	if most := min(maxListed, maxEntrants(t)); len(listed) > most {
		return nil, problem.New(problem.BadRequest, "too_many_entrants", "most", most, "has", len(listed)).At("entrants")
	}
	rules, err := rulesOf(t)
	if err != nil {
		return nil, err
	}
	entrants := make([]models.Entrant, len(listed))
	for i, given := range listed {
		field := fmt.Sprint("entrants.", i)
		name, err := wire.CleanName(field+".name", given.Name)
		switch {
		case err != nil:
			return nil, err
		case given.Me && creator == nil:
			return nil, problem.New(problem.Unauthorized, "sign_in_needed").At(field + ".me")
		case given.Me && (given.Bot != nil || slices.ContainsFunc(listed[:i], func(other wire.NewEntrant) bool { return other.Me })):
			return nil, problem.New(problem.BadRequest, "one_entrant_is_me").At(field + ".me")
		case given.Me:
			entrants[i] = newEntrant(t, name, creator)
		case given.Bot != nil:
			_, err := bot.New(*given.Bot)
			if err = cmp.Or(err, bot.Check(*given.Bot, rules)); err != nil {
				return nil, phrase.Of(err).At(field + ".bot")
			}
			entrants[i] = models.Entrant{ID: store.NewID(), TournamentID: t.ID, Name: store.OrNull(name), Bot: store.Some(strings.ToLower(strings.TrimSpace(*given.Bot)))}
		case name == "":
			return nil, wire.Missing(field + ".name")
		default:
			entrants[i] = newEntrant(t, name, nil)
		}
		entrants[i].Number = i
	}
	return entrants, nil
}

// newEntrant names a player, who may be nil, as a seat would.
func newEntrant(t *models.Tournament, name string, player *models.Player) models.Entrant {
	var seat models.Seat
	if store.SetName(&seat, name); player != nil {
		store.SetPlayer(&seat, player)
	}
	entrant := models.Entrant{ID: store.NewID(), TournamentID: t.ID, Name: seat.Name, PlayerID: seat.PlayerID, Account: seat.Account}
	entrant.TokenHash = store.Some(store.Hash(entrantToken(t, &entrant)))
	return entrant
}
