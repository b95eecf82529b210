package player

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/secure/precis"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

const minPassword, maxPassword = 8, 256

// The cost of Argon2id. Each hash begins with it, in the PHC form, so that a later version can raise it.
const (
	argonKiB, argonPasses, argonLanes = 19 << 10, 2, 1
	saltBytes, keyBytes               = 16, 32
)

var hashPrefix = fmt.Sprintf("$argon2id$v=%d$m=%d,t=%d,p=%d$", argon2.Version, argonKiB, argonPasses, argonLanes)

func hashWith(salt []byte, password string) string {
	key := argon2.IDKey([]byte(password), salt, argonPasses, argonKiB, argonLanes, keyBytes)
	return hashPrefix + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key)
}

// saltOf returns nil for what is not one of our hashes.
func saltOf(hash string) []byte {
	rest, ours := strings.CutPrefix(hash, hashPrefix)
	encoded, key, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(encoded)
	if !ours || err != nil || len(key) != base64.RawStdEncoding.EncodedLen(keyBytes) {
		return nil
	}
	return salt
}

func (s *Service) setPassword(ctx context.Context, player *models.Player, password string) error {
	if length := utf8.RuneCountInString(password); length < minPassword || length > maxPassword {
		return problem.New(problem.BadRequest, "secret_length", "field", "password", "least", minPassword, "most", maxPassword, "has", length)
	}
	// Two keyboards may write one accent in two ways.
	password, err := precis.OpaqueString.String(password)
	if err != nil {
		return problem.New(problem.BadRequest, "password_not_text").At("password")
	}
	salt := make([]byte, saltBytes)
	rand.Read(salt)
	return s.config.Hashing.Offer(ctx, func() error {
		player.PasswordHash = store.Some(hashWith(salt, password))
		return nil
	})
}

// checkPassword returns ifWrong unless the password has the hash. It takes as long for the hash "",
// which stands for a name that nobody has.
func (s *Service) checkPassword(ctx context.Context, nameKey, hash, password string, ifWrong error) error {
	client := pool.BudgetOf(ctx)
	allow := func() error { return cmp.Or(s.clientGuesses.Allow(client), s.nameGuesses.Allow(nameKey)) }
	if err := allow(); err != nil {
		return err
	}
	return s.config.Hashing.Offer(ctx, func() error {
		if err := allow(); err != nil { // guesses ahead in the queue may have been wrong
			return err
		}
		password, _ := precis.OpaqueString.String(password) // what it refuses is nobody's password, and nor is ""
		if subtle.ConstantTimeCompare([]byte(hashWith(saltOf(hash), password)), []byte(hash)) == 1 {
			return nil
		}
		s.clientGuesses.Wrong(client)
		s.nameGuesses.Wrong(nameKey)
		return ifWrong
	})
}
