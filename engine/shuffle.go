package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits of the shuffle's inputs, in bytes.
const (
	MaxSeed    = 128
	MaxEntropy = 64
)

// CheckSeed fails with [ErrBadSetup] unless seed is 1–128 bytes of UTF-8
// without control characters.
func CheckSeed(seed string) error { return checkKeyPart("seed", seed, MaxSeed) }

// CheckEntropy fails with [ErrBadSetup] unless entropy is 1–64 bytes of UTF-8
// without control characters or |.
func CheckEntropy(entropy string) error {
	if strings.Contains(entropy, "|") {
		return refuse(ErrBadSetup, "entropy_has_bar").At("entropy")
	}
	return checkKeyPart("entropy", entropy, MaxEntropy)
}

// checkKeyPart never quotes the text, which is a secret.
func checkKeyPart(name, text string, limit int) error {
	switch {
	case text == "" || len(text) > limit:
		return refuse(ErrBadSetup, "byte_count", "field", name, "most", limit, "has", len(text))
	case !utf8.ValidString(text):
		return refuse(ErrBadSetup, "not_utf8", "field", name)
	case strings.ContainsFunc(text, unicode.IsControl):
		return refuse(ErrBadSetup, "control_characters", "field", name)
	}
	return nil
}

// Commitment returns the hex SHA-256 of a seed. Published before the deal, it
// proves afterwards that the seed was not changed.
func Commitment(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return hex.EncodeToString(sum[:])
}

// Shuffle returns deal number 0, 1 or 2 of a seed. entropy is what the seats
// added, in seat order; empty strings are skipped. The method is fixed for
// ever, and docs/rules.md states it for other languages.
func (r Rules) Shuffle(seed string, entropy []string, number int) Deal {
	key := append(make([]byte, 0, 96), seed...)
	for _, part := range entropy {
		if part != "" {
			key = append(append(key, '|'), part...)
		}
	}
	words := wordStream{prefix: append(strconv.AppendInt(append(key, ':'), int64(number), 10), ':')}

	deal := Deal{Hands: make([]CardSet, r.seats)}
	if r.clumped {
		r.dealClumped(&deal, &words)
	} else {
		r.dealShuffled(&deal, &words)
	}
	deal.FirstBidder = words.draw(r.Seats())
	if r.wild {
		deal.WildRank = new(Rank(words.draw(int(Two) + 1)))
	}
	return deal
}

func (r *Rules) dealShuffled(deal *Deal, words *wordStream) {
	var cards [108]uint8
	pile := cards[:r.Pack().Len()]
	for i := range pile {
		pile[i] = uint8(i)
	}
	for taken := 0; len(pile) > 0; taken++ {
		into := &deal.Hands[taken%r.Seats()]
		if len(pile) <= r.KittySize() {
			into = &deal.Kitty
		}
		at := words.draw(len(pile))
		*into = into.With(Card(pile[at]))
		pile = append(pile[:at], pile[at+1:]...)
	}
}

// dealClumped lays the ranks out whole, swaps some cards, cuts, and deals each hand in one piece.
func (r *Rules) dealClumped(deal *Deal, words *wordStream) {
	ranks := make([]Rank, NumRanks)
	for i := range ranks {
		ranks[i] = Rank(i)
	}
	pile := make([]Card, 0, 108)
	for len(ranks) > 0 {
		at := words.draw(len(ranks))
		pile = slices.AppendSeq(pile, r.cardsOf(ranks[at], NoSuit).All())
		ranks = slices.Delete(ranks, at, at+1)
	}
	for i := 0; i < len(pile); i += 4 / r.Decks() {
		other := words.draw(len(pile))
		pile[i], pile[other] = pile[other], pile[i]
	}
	cut := words.draw(len(pile))
	pile = slices.Concat(pile[cut:], pile[:cut])
	first := words.draw(r.Seats())
	for i := range r.Seats() {
		deal.Hands[(first+i)%r.Seats()], pile = SetOf(pile[:r.handSize]...), pile[r.handSize:]
	}
	deal.Kitty = SetOf(pile...)
}

// wordStream gives the 32-bit words of SHA-256 of prefix+"0", prefix+"1", ….
type wordStream struct {
	prefix []byte
	block  [sha256.Size]byte
	used   int
}

func (s *wordStream) next() uint32 {
	const wordsInBlock = sha256.Size / 4
	if s.used%wordsInBlock == 0 {
		s.block = sha256.Sum256(strconv.AppendInt(s.prefix, int64(s.used/wordsInBlock), 10))
	}
	word := binary.BigEndian.Uint32(s.block[s.used%wordsInBlock*4:])
	s.used++
	return word
}

// draw skips the few highest words, which would favour small results.
func (s *wordStream) draw(n int) int {
	limit := 1<<32 - 1<<32%uint64(n)
	for {
		if word := uint64(s.next()); word < limit {
			return int(word % uint64(n))
		}
	}
}
