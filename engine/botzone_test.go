package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

var botzone, botzone1 = must(engine.ChooseRules("botzone", "", engine.Options{})), must(engine.ChooseRules("botzone-1", "", engine.Options{}))

func TestPlaysUnderBotzonesPresets(t *testing.T) {
	for text, want := range map[string][2]engine.Kind{
		"3333BR": {"four_singles", "four_singles"}, "333444BR": {"airplane_singles", "airplane_singles"},
		"333355": {}, "33344455": {}, "33344435": {}, "3334446666": {}, "33335555": {}, "333BR": {},
		"333444555777": {}, "QQQKKKAAA222": {}, "AAAA2222": {}, "3333444455": {}, "33334444556": {},
		"333444555666": {"triple_chain", "triple_chain"}, "33334444": {"shuttle", "shuttle"},
		"3333444456": {"shuttle_singles", ""}, "333344445566": {"shuttle_pairs", ""},
		"333344445678": {"", "shuttle_singles"}, "3333444456BR": {"", "shuttle_singles"}, "3333444455667788": {"", "shuttle_pairs"},
	} {
		for game, rules := range []engine.Rules{botzone1, botzone} {
			read, _ := rules.Classify(counts(text))
			assert.Equal(t, want[game], read.Kind(), "%s in game %d", text, game+1)
		}
	}
	shuttle := play(botzone, "33334444")
	assert.Equal(t, engine.Play{Counts: counts("33334444"), Type: 8, Chain: 2, Size: 8}, shuttle)
	assert.True(t, play(botzone, "44445555").Beats(shuttle))
	assert.True(t, play(botzone, "3333").Beats(play(botzone, "KKKKAAAA")))
	assert.False(t, play(botzone, "444455556666").Beats(shuttle))
	assert.False(t, shuttle.Beats(play(botzone, "3")) || botzone.Doubles(shuttle))
}

// shuttleKind reads the rule as it is written, on text.
func shuttleKind(text string, wings int, jokers bool) engine.Kind {
	var byCount [5]string
	for _, rank := range "3456789TJQKA2BR" {
		byCount[strings.Count(text, string(rank))] += string(rank)
	}
	singles, pairs, fours := byCount[1], byCount[2], byCount[4]
	switch {
	case len(text) > 20 || len(fours) < 2 || !strings.Contains("3456789TJQKA", fours) || byCount[3] != "":
	case singles+pairs == "":
		return engine.KindShuttle
	case pairs == "" && len(singles) == wings*len(fours) && (jokers || !strings.Contains(singles, "BR")):
		return engine.KindShuttleSingles
	case singles == "" && len(pairs) == wings*len(fours):
		return engine.KindShuttlePairs
	}
	return ""
}

func TestShuttlesAgreeWithBruteForce(t *testing.T) {
	seen := map[engine.Kind]bool{}
	enginetest.Check(t, func(t *rapid.T) {
		random := enginetest.Rand(t)
		wings, jokers := 1+random.IntN(2), random.IntN(2) == 0
		without := must(oneDeck.With(engine.Options{JokerKickers: &jokers, Kickers: []string{"standard", "distinct"}[random.IntN(2)]}))
		rules := must(without.With(engine.Options{Shuttles: []string{1: "one_wing", 2: "two_wings"}[wings]}))
		hand, first := rules.Rocket().Counts, random.IntN(13)
		for i, held := range []int{4, 4, 2 + random.IntN(3), 2, 2, 1 + random.IntN(2)} {
			hand += engine.CountsOf(engine.Rank((first+i)%13), held)
		}

		leads := playsAmongSubHands(rules, hand, 0, engine.Three)
		requireSamePlays(t, leads, rules.AppendPlays(nil, hand, engine.Play{}))
		isShuttle := func(play engine.Play) bool { return play.Type == engine.Shuttle }
		requireSamePlays(t, without.AppendPlays(nil, hand, engine.Play{}), slices.DeleteFunc(slices.Clone(leads), isShuttle))

		for range 300 {
			part := hand
			for rank := range engine.Rank(engine.NumRanks) {
				if held := hand.Of(rank); held < 4 || random.IntN(8) == 0 {
					part -= engine.CountsOf(rank, random.IntN(held+1))
				}
			}
			read, _ := rules.Classify(part)
			if !isShuttle(read) {
				require.Empty(t, shuttleKind(part.String(), wings, jokers), "%s", part)
				continue
			}
			seen[read.Kind()] = true
			require.Equal(t, shuttleKind(part.String(), wings, jokers), read.Kind(), "%s", part)
			read.Rank = engine.Rank(random.IntN(int(read.Rank) + 1))
			beating := slices.DeleteFunc(slices.Clone(leads), func(lead engine.Play) bool { return !lead.Beats(read) })
			requireSamePlays(t, beating, rules.AppendPlays(nil, hand, read))
		}
	})
	assert.Len(t, seen, 3)
}

func TestJokerKickersOnlyAddPlaysWithBothJokers(t *testing.T) {
	plays := allPlays(must(oneDeck.With(engine.Options{JokerKickers: new(true)})))
	attachesBoth := func(play engine.Play) bool { return play.Kickers().Contains(counts("BR")) }
	assert.True(t, slices.ContainsFunc(plays, attachesBoth))
	requireSamePlays(t, allPlays(oneDeck), slices.DeleteFunc(plays, attachesBoth))
}

func TestGeneratingShuttlesAllocatesNothing(t *testing.T) {
	hand, room := counts("333344445555667788BR"), make([]engine.Play, 0, 4096)
	against := play(botzone, "3333444456BR")
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		room = botzone.AppendPlays(botzone.AppendPlays(room[:0], hand, engine.Play{}), hand, against)
	}))
}

func TestWhyCardsAreNoShuttle(t *testing.T) {
	noJokers := must(botzone.With(engine.Options{JokerKickers: new(false)}))
	for text, sentence := range map[string]string{
		"3333444456":   "a shuttle of 2 fours takes nothing, 4 single cards or 4 pairs, all of different ranks, not 56",
		"333344445567": "a shuttle of 2 fours takes nothing, 4 single cards or 4 pairs, all of different ranks, not 5567",
		"3333444456BR": "the two jokers cannot both be attached",
	} {
		_, err := noJokers.Classify(counts(text))
		requireRefusal(t, err, engine.ErrNotAPlay, sentence)
	}
	for text, reason := range map[string]string{"33335555": "chain_has_gap", "AAAA2222": "two_in_chain", "33344455566BR5": "airplane_kickers"} {
		_, err := botzone.Classify(counts(text))
		var refusal *engine.Refusal
		require.ErrorAs(t, err, &refusal)
		assert.EqualValues(t, reason, refusal.Reason, text)
	}
}

func TestTheFirstBidderTakesADealThatAllPass(t *testing.T) {
	for _, bidding := range []string{engine.BiddingPoints, engine.BiddingGrab} {
		rules := must(botzone.With(engine.Options{Bidding: bidding}))
		view := run(t, must(engine.NewGame(engine.Setup{Rules: rules, Seed: "42"})), "- - -").View(1)
		assert.Equal(t, []int{1, 1, 1, 0, 20}, []int{view.Landlord, view.Turn, view.Bid, view.DealNumber, view.Hand.Len()})
	}
	game := run(t, dealt(botzone, "33334444BR"), "- - - 33334444 - - BR")
	assert.Equal(t, []int{8, -4, -4}, runAway(t, game).Scores, "the rocket and the spring double, and the shuttle does not")
}

func TestASeedWithALandlordSkipsTheBidding(t *testing.T) {
	view := must(engine.NewGame(engine.Setup{Rules: oneDeck, Seed: "42", Landlord: 2, Bid: 3})).View(2)
	deal := oneDeck.Shuffle("42", nil, 0)
	assert.Equal(t, deal.Hands[2].Union(deal.Kitty), view.Hand)
	assert.Equal(t, []any{engine.PhasePlaying, 2, 3}, []any{view.Phase, view.Turn, view.Bid})
	assert.ErrorIs(t, engine.Setup{Rules: oneDeck, Deal: &deal, Bid: 1}.Check(), engine.ErrBadSetup)
}

func TestPresets(t *testing.T) {
	options := engine.Options{Kickers: "distinct", JokerKickers: new(true), Shuttles: "two_wings", AllPass: "first_bidder"}
	assert.Equal(t, must(oneDeck.With(options)), botzone)
	assert.Equal(t, botzone1, must(engine.ChooseRules(" Botzone ", "One-Deck", engine.Options{Shuttles: "one_wing"})))
	undone := engine.Options{Kickers: "standard", JokerKickers: new(false), Shuttles: "none", AllPass: "redeal"}
	assert.Equal(t, oneDeck, must(engine.ChooseRules("botzone", "", undone)))
	assert.Equal(t, twoDeck, must(engine.ChooseRules("", "", engine.Options{})))

	_, err := engine.ChooseRules("vegas", "", engine.Options{})
	requireRefusal(t, err, engine.ErrBadSetup, `preset must be botzone or botzone-1 or happy or wild or no-shuffle or shanghai, not "vegas"`)
	_, err = engine.ChooseRules("botzone", "two-deck", engine.Options{})
	requireRefusal(t, err, engine.ErrBadSetup, `preset botzone is a one-deck game, so rules cannot be "two-deck"`)
}

func TestAPlainGamesOptionsAreWrittenAsReleased(t *testing.T) {
	const released = `{"bidding":"points","doubling":false,"kitty":"shown","kickers":"standard","smallest_doubling_bomb":4,"spring":true,"bomb_limit":false}`
	assert.JSONEq(t, released, string(jsonio.Bytes(oneDeck.RecordedOptions())))
}
