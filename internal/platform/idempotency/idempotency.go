// Package idempotency answers a repeated request as it was answered the first time.
// The answer may hold tokens, so it is stored sealed under the client's key.
package idempotency

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

const keepAnswers = 24 * time.Hour

// Key is a request's Idempotency-Key, reduced to what may be stored and what
// seals its answer. A nil *Key is a request without one.
type Key struct {
	hash, bodyMAC string
	sealer        cipher.AEAD
}

// NewKey returns the key of one request. Each part is derived from the client's
// secret separately, so the stored ones tell nothing of the one that seals.
func NewKey(secret, path string, body []byte) (*Key, error) {
	derived, err := hkdf.Key(sha256.New, []byte(secret), nil, "idempotency "+path, 96)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(derived[:32])
	if err != nil {
		return nil, err
	}
	sealer, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, err
	}
	// A plain hash of the body would let a chosen seed be guessed.
	mac := hmac.New(sha256.New, derived[32:64])
	mac.Write(body)
	return &Key{hash: hex.EncodeToString(derived[64:]), bodyMAC: hex.EncodeToString(mac.Sum(nil)), sealer: sealer}, nil
}

// Seal returns the row that keeps an answer, or nil without a key.
func (k *Key) Seal(answer any, now time.Time) *models.SealedAnswer {
	if k == nil {
		return nil
	}
	return &models.SealedAnswer{
		KeyHash: k.hash, BodyMAC: k.bodyMAC, Sealed: k.sealer.Seal(nil, nil, jsonio.Bytes(answer), nil),
		CreatedAt: now.UnixMicro(), ExpiresAt: now.Add(keepAnswers).UnixMicro(),
	}
}

// Answers finds the sealed answer that holds under a key's hash, or nil.
type Answers interface {
	Answer(ctx context.Context, keyHash string, now time.Time) (*models.SealedAnswer, error)
}

// Once returns the answer that key was given before, or else calls do, which
// must commit its sealed answer together with its change.
func Once[T any](ctx context.Context, answers Answers, key *Key, now time.Time, do func() (*T, error)) (*T, error) {
	if key == nil {
		return do()
	}
	if earlier, err := recall[T](ctx, answers, key, now); earlier != nil || err != nil {
		return earlier, err
	}
	answer, doErr := do()
	if doErr != nil {
		// The same request, sent twice at once, may have just won.
		if earlier, err := recall[T](ctx, answers, key, now); earlier != nil || problem.Is(err, problem.KeyReused) {
			return earlier, err
		}
	}
	return answer, doErr
}

func recall[T any](ctx context.Context, answers Answers, key *Key, now time.Time) (*T, error) {
	stored, err := answers.Answer(ctx, key.hash, now)
	if stored == nil {
		return nil, err
	}
	if stored.BodyMAC != key.bodyMAC {
		return nil, problem.New(problem.KeyReused, "key_reused").At("Idempotency-Key")
	}
	opened, err := key.sealer.Open(nil, nil, stored.Sealed, nil)
	if err != nil {
		return nil, err
	}
	answer := new(T)
	return answer, json.Unmarshal(opened, answer)
}
