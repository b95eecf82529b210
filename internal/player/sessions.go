package player

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

const (
	// SessionLasts is how long a session holds after its last use.
	SessionLasts = 365 * 24 * time.Hour
	// renewEvery keeps a session's use from costing a write each time.
	renewEvery = 24 * time.Hour
	// tokenPrefix tells a player's token from a seat's, which needs no query.
	tokenPrefix = "ddz_"
)

// ErrSignedOut is a player's token that is unknown or has ended.
var ErrSignedOut = problem.New(problem.Unauthorized, "session_ended")

var errWrongSignIn = problem.New(problem.Unauthorized, "wrong_name_or_password")

// Identify returns who holds a token. Whether a seat's token is good only its game can tell.
func (s *Service) Identify(ctx context.Context, token string) (store.Caller, error) {
	if !strings.HasPrefix(token, tokenPrefix) {
		return store.Caller{Token: token}, nil
	}
	found, err := s.config.Store.SignedIn(ctx, token, s.now())
	switch {
	case err != nil:
		return store.Caller{}, err
	case found == nil:
		return store.Caller{}, ErrSignedOut
	case s.now().Sub(store.Time(found.UsedAt)) >= renewEvery:
		_ = s.config.Store.RenewSession(ctx, token, s.now(), s.now().Add(SessionLasts)) // reads go on while the database is read-only
	}
	return store.Caller{Token: token, Player: &found.Player, SessionID: found.SessionID}, nil
}

// SignIn opens a session for an account. Its refusal does not tell which of name and password was wrong.
func (s *Service) SignIn(ctx context.Context, given wire.SignIn, key *idempotency.Key) (*wire.SignedIn, error) {
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (*wire.SignedIn, error) {
		name, err := wire.CleanName("name", given.Name)
		if err != nil {
			return nil, err
		}
		account, err := s.config.Store.Account(ctx, nameKey(name))
		if errors.Is(err, store.ErrNoPlayer) {
			account = &models.Player{}
		} else if err != nil {
			return nil, err
		}
		session, token, err := s.newSession(account.ID, given.Label)
		if err != nil {
			return nil, err
		}
		if err := s.checkPassword(ctx, nameKey(name), account.PasswordHash.V, given.Password, errWrongSignIn); err != nil {
			return nil, err
		}
		if account.ClosedAt.Valid {
			return nil, problem.New(problem.Unauthorized, "account_closed")
		}
		profile, err := s.Profile(ctx, account.ID)
		if err != nil {
			return nil, err
		}
		answer := &wire.SignedIn{Player: *profile, Token: token}
		return answer, changedMeanwhile(s.config.Store.CreateSession(ctx, *account, session, key.Seal(answer, s.now())))
	})
}

// IssueToken opens a session that never expires, for a program.
func (s *Service) IssueToken(ctx context.Context, player *models.Player, label string, key *idempotency.Key) (*wire.IssuedToken, error) {
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (*wire.IssuedToken, error) {
		session, token, err := s.newSession(player.ID, label)
		if err != nil {
			return nil, err
		}
		session.ExpiresAt = sql.Null[int64]{}
		answer := &wire.IssuedToken{Session: wire.SessionOf(&session, ""), Token: token}
		return answer, changedMeanwhile(s.config.Store.CreateSession(ctx, *player, session, key.Seal(answer, s.now())))
	})
}

func (s *Service) newSession(playerID, label string) (session models.Session, token string, err error) {
	label, err = wire.CleanName("label", label)
	token, now := tokenPrefix+rand.Text(), s.now()
	return models.Session{
		TokenHash: store.Hash(token), ID: store.NewID(), PlayerID: playerID, Label: store.OrNull(label),
		CreatedAt: now.UnixMicro(), UsedAt: now.UnixMicro(), ExpiresAt: store.Some(now.Add(SessionLasts).UnixMicro()),
	}, token, err
}

// Sessions lists the caller's sessions and long-lived tokens, newest first.
func (s *Service) Sessions(ctx context.Context, caller store.Caller) (wire.SessionList, error) {
	rows, err := s.config.Store.Sessions(ctx, caller.Player.ID, s.now())
	list := wire.SessionList{Data: make([]wire.Session, len(rows))}
	for i := range rows {
		list.Data[i] = wire.SessionOf(&rows[i], caller.SessionID)
	}
	return list, err
}
