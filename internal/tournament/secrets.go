package tournament

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

const entrantPrefix, organiserPrefix = "ent_", "org_"

var errWrongToken = problem.New(problem.Unauthorized, "wrong_tournament_token")

// IsToken reports whether a token has the form of an entrant's or an organiser's.
func IsToken(token string) bool {
	return strings.HasPrefix(token, entrantPrefix) || strings.HasPrefix(token, organiserPrefix)
}

// Identify returns who holds an entrant's or an organiser's token.
func (s *Service) Identify(ctx context.Context, token string) (store.Caller, error) {
	if strings.HasPrefix(token, organiserPrefix) {
		t, err := s.config.Store.TournamentOfToken(ctx, token)
		if errors.Is(err, store.ErrNoTournament) {
			return store.Caller{}, errWrongToken
		} else if err != nil {
			return store.Caller{}, err
		}
		return store.Caller{Token: token, Organises: t.ID}, nil
	}
	switch entrant, err := s.config.Store.EntrantOfToken(ctx, token); {
	case err != nil:
		return store.Caller{}, err
	case entrant == nil:
		return store.Caller{}, errWrongToken
	default:
		return store.Caller{Token: token, EntrantID: entrant.ID}, nil
	}
}

func isOrganiser(t *models.Tournament, caller store.Caller) bool {
	return caller.Organises == t.ID || caller.Player != nil && t.OrganiserID.V == caller.Player.ID
}

// refusedFor is 401 for a caller who has not said who they are, and otherwise 403.
func refusedFor(caller store.Caller) problem.Code {
	if caller.Player == nil && caller.EntrantID == "" && caller.Organises == "" {
		return problem.Unauthorized
	}
	return problem.Forbidden
}

func newSecret() string {
	var secret [32]byte
	rand.Read(secret[:])
	return hex.EncodeToString(secret[:])
}

// boardSeed is the published rule. A hash, so that one board's seed tells nothing of another's.
func boardSeed(t *models.Tournament, board int) string {
	return store.Hash(fmt.Sprintf("%s:%d", t.Seed, board))
}

func entrantToken(t *models.Tournament, entrant *models.Entrant) string {
	return entrantPrefix + deriveToken(t, "entrant "+entrant.ID)
}

func seatToken(t *models.Tournament, gameID string, seat int) string {
	return deriveToken(t, fmt.Sprintf("seat %s %d", gameID, seat))
}

func deriveToken(t *models.Tournament, purpose string) string {
	const length = 26 // as rand.Text has it
	mac := hmac.New(sha256.New, []byte(t.TokenKey))
	mac.Write([]byte(purpose))
	return base32.StdEncoding.EncodeToString(mac.Sum(nil))[:length]
}
