package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func TestWhyCardsAreNoPlay(t *testing.T) {
	distinct := must(oneDeck.With(engine.Options{Kickers: engine.KickersDistinct}))
	consecutive := must(twoDeck.With(engine.Options{Kickers: engine.KickersConsecutive}))
	for _, test := range []struct {
		rules           engine.Rules
		cards, sentence string
	}{
		{oneDeck, "", "a play needs at least one card"},
		{oneDeck, "3456", "a straight needs 5 cards, this has 4"},
		{oneDeck, "JQKA2", "a 2 cannot be in a straight"},
		{oneDeck, "A2345", "a 2 cannot be in a straight"},
		{oneDeck, "JQKAB", "a joker cannot be in a straight"},
		{oneDeck, "789JQ", "a straight cannot skip a rank, and this has no 10"},
		{oneDeck, "3344", "a pair chain needs 3 pairs, this has 2"},
		{oneDeck, "KKAA22", "a 2 cannot be in a pair chain"},
		{oneDeck, "333555", "a triple chain cannot skip a rank, and this has no 4"},
		{oneDeck, "AAA222", "a 2 cannot be in a triple chain"},
		{oneDeck, "3T", "3 and 10 are not a pair"},
		{oneDeck, "334", "singles and pairs cannot be played together"},
		{oneDeck, "33345", "a triple takes one single card or one pair, not 45"},
		{oneDeck, "333BR", "a triple takes one single card or one pair, not BR"},
		{oneDeck, "3334445", "two triples take two single cards or two pairs, not 5"},
		{oneDeck, "333444BR", "the two jokers cannot both be attached"},
		{oneDeck, "3334447777", "attached pairs must be of different ranks"},
		{oneDeck, "3334445556669999", "at most three cards of one rank can be attached"},
		{oneDeck, "3334445556667779", "five triples take five single cards or five pairs, not 9"},
		{oneDeck, "3333BR", "the two jokers cannot both be attached"},
		{oneDeck, "33334", "four of a kind takes two single cards or two pairs, not 4"},
		{oneDeck, "33334444", "two bombs cannot be played together"},
		{oneDeck, "333444555666777888999", "a play has at most 20 cards, this has 21"},
		{twoDeck, "BR", "the rocket needs all four jokers"},
		{twoDeck, "BBR", "the rocket needs all four jokers"},
		{twoDeck, "3334", "a triple takes one pair, not 4"},
		{twoDeck, "333344", "a bomb cannot be played with other cards"},
		{distinct, "33344455", "in this game attached cards must all differ in rank"},
		{distinct, "333355", "in this game attached cards must all differ in rank"},
		{consecutive, "3334447799", "in this game an airplane's pairs must run in a row, within 3 to A"},
	} {
		t.Run(test.cards, func(t *testing.T) {
			_, err := test.rules.Classify(counts(test.cards))
			requireRefusal(t, err, engine.ErrNotAPlay, test.sentence)
		})
	}
	_, err := oneDeck.Classify(counts("33333"))
	requireRefusal(t, err, engine.ErrBadCards, "one-deck does not have the cards 33333")
}

func TestBeating(t *testing.T) {
	for _, test := range []struct {
		rules   engine.Rules
		weakest []string
	}{
		{oneDeck, []string{"3", "A", "2", "B", "R", "3333", "2222", "BR"}},
		{oneDeck, []string{"333A", "4443", "3333"}},
		{oneDeck, []string{"3333AA", "444435", "3333"}},
		{twoDeck, []string{"22", "BB", "RR", "2222", "33333", "22222", "33333333", "22222222", "BBRR"}},
		{twoDeck, []string{"34567", "45678", "TJQKA"}},
	} {
		for i, first := range test.weakest {
			for j, second := range test.weakest {
				assert.Equal(t, i > j, play(test.rules, first).Beats(play(test.rules, second)), "%s on %s", first, second)
			}
		}
	}
}

func TestWhyAPlayDoesNotBeat(t *testing.T) {
	for _, test := range [][3]string{
		{"99", "JJ", ""},
		{"JJ", "JJ", ""},
		{"3333", "4444", ""},
		{"A", "33", ": play a higher pair, or a bomb"},
		{"456789", "34567", ": play a higher straight of 5 cards, or a bomb"},
		{"44455", "3334", ": play a higher triple with single, or a bomb"},
		{"44445566", "333356", ": play a higher four with singles, or a bomb"},
		{"444456", "3333", ": only a longer bomb, a higher one as long, or the rocket does"},
		{"2222", "BR", ": nothing beats the rocket"},
	} {
		err := play(oneDeck, test[0]).CheckBeats(play(oneDeck, test[1]))
		requireRefusal(t, err, engine.ErrDoesNotBeat, test[0]+" does not beat "+test[1]+test[2])
	}
	require.NoError(t, play(oneDeck, "3").CheckBeats(engine.Play{}))
}

func TestBodyAndKickers(t *testing.T) {
	for text, want := range map[string][2]string{
		"34567": {"34567", ""}, "3444": {"444", "3"}, "33555666JJ": {"555666", "33JJ"},
		"QQQKKKAAA222": {"QQQKKKAAA", "222"}, "337777": {"7777", "33"},
	} {
		read := play(oneDeck, text)
		assert.Equal(t, want, [2]string{read.Body().String(), read.Kickers().String()})
	}
}
