package bot

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

// scene is a position as seat 0 sees it. With two other seats it is of the
// one-deck game, and with three of the two-deck game.
type scene struct {
	hand      string
	others    []int // cards left, from seat 1
	landlord  int
	toBeat    string
	playedBy  int
	played    string // cards that are gone, besides toBeat
	options   engine.Options
	phase     engine.Phase // the play, unless set
	bid       int
	bombLimit int
	bombsUsed int
	wild      string // the wild rank
	shown     string // the landlord's cards, if it is another seat and has shown them
}

func (s scene) view(t *testing.T) *engine.View {
	rules, err := engine.NewRules(map[int]string{2: "one-deck", 3: "two-deck"}[len(s.others)], s.options)
	require.NoError(t, err)
	rules = withWildRank(t, rules, s.wild)
	var selections []engine.Selection
	for _, text := range []string{s.hand, s.toBeat, s.played, s.shown} {
		selection, err := engine.ParseCards(text)
		require.NoError(t, err)
		selections = append(selections, selection)
	}
	sets, err := rules.SplitPack(selections...)
	require.NoError(t, err)
	hand, toBeat, played := sets[0], sets[1], sets[2]

	view := &engine.View{Rules: rules, Hand: hand, Phase: engine.PhasePlaying, Landlord: s.landlord, Bid: s.bid}
	if s.phase != "" {
		view.Phase = s.phase
	}
	if s.phase == engine.PhaseBidding {
		view.Landlord = engine.NoSeat
	} else {
		view.Bid = max(s.bid, 1)
	}
	view.Seats = []engine.SeatView{{CardsLeft: hand.Len(), BombLimit: s.bombLimit, BombsPlayed: s.bombsUsed}}
	for _, cards := range s.others {
		view.Seats = append(view.Seats, engine.SeatView{CardsLeft: cards})
	}
	view.Seats[s.playedBy].Played = played.Union(toBeat)
	view.Seats[s.landlord].Shown, view.Seats[s.landlord].Hand = s.shown != "", sets[3]
	if !toBeat.Empty() {
		view.ToBeat = engine.Move{Seat: s.playedBy, Action: engine.ActionPlay, Cards: toBeat, Play: lastReading(t, rules, toBeat)}
	}
	return view
}

// withWildRank makes the rules those of a wild game, unless rank is empty.
func withWildRank(t *testing.T, rules engine.Rules, rank string) engine.Rules {
	if rank == "" {
		return rules
	}
	rules, err := rules.With(engine.Options{Wild: new(true)})
	require.NoError(t, err)
	rules, err = rules.WithWildRank(engine.Rank(strings.Index("3456789TJQKA2", rank)))
	require.NoError(t, err)
	return rules
}

// lastReading is a bomb if the cards can be one.
func lastReading(t *testing.T, rules engine.Rules, cards engine.CardSet) engine.Play {
	readings := rules.Readings(rules.Count(cards))
	require.NotEmpty(t, readings)
	return readings[len(readings)-1]
}

type easyCase struct {
	name string
	scene
	want string
}

func checkEasy(t *testing.T, cases []easyCase) {
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, easy{}.Move(test.view(t)).String())
		})
	}
}

func TestEasyKeepsItsHandInShape(t *testing.T) {
	checkEasy(t, []easyCase{
		{"attaches the smallest pair that it does not need",
			scene{hand: "33 44 55 99 JJ KKK", others: []int{20, 20, 20}, toBeat: "QQQ66", playedBy: 3}, "99KKK"},
		{"does so with one deck too",
			scene{hand: "33 44 55 99 JJ KKK", others: []int{12, 12}, toBeat: "QQQ66", playedBy: 2}, "99KKK"},
		{"and on a lead",
			scene{hand: "555 88 JJ Q A", others: []int{20, 20, 20}}, "55588"},
		{"attaches the smallest loose single",
			scene{hand: "34567 9 Q KKK", others: []int{12, 12}, toBeat: "8883", playedBy: 2}, "9KKK"},
		{"attaches pairs in a row where the house wants them",
			scene{hand: "33 77 88 JJJ QQQ A", others: []int{20, 20, 20}, toBeat: "44455599TT", playedBy: 3,
				options: engine.Options{Kickers: engine.KickersConsecutive}}, "7788JJJQQQ"},
		{"attaches different singles where the house wants them",
			scene{hand: "33 JJJ QQQ K", others: []int{9, 9}, toBeat: "44455569", playedBy: 2,
				options: engine.Options{Kickers: engine.KickersDistinct}}, "3JJJQQQK"},
		{"answers with a loose card, not one of a straight",
			scene{hand: "56789 Q KK", others: []int{12, 12}, toBeat: "4", playedBy: 2}, "Q"},
		{"passes rather than wreck a straight",
			scene{hand: "3 4 6789T", others: []int{15, 15}, toBeat: "5", playedBy: 2}, "pass"},
		{"leads low", scene{hand: "4 99 Q 2", others: []int{12, 12}}, "4"},
		{"leads a long play before a short one", scene{hand: "4 667788 J K", others: []int{12, 12}}, "667788"},
	})
}

func TestEasyGoesOut(t *testing.T) {
	checkEasy(t, []easyCase{
		{"on a lead", scene{hand: "3333 5 9", others: []int{12, 12}}, "333359"},
		{"over its partner", scene{hand: "2", others: []int{5, 1}, landlord: 1, toBeat: "A", playedBy: 2}, "2"},
		{"with a bomb", scene{hand: "55555", others: []int{20, 20, 20}, toBeat: "3", playedBy: 3}, "55555"},
		{"by keeping its one weak play for last", scene{hand: "3 22", others: []int{12, 12}}, "22"},
		{"by taking the lead from its partner",
			scene{hand: "34567 R", others: []int{9, 9}, landlord: 1, toBeat: "K", playedBy: 2}, "R"},
	})
}

func TestEasyHelpsItsPartner(t *testing.T) {
	checkEasy(t, []easyCase{
		{"leaves a play that the landlord has passed",
			scene{hand: "3 6 9 K 2", others: []int{9, 9}, landlord: 2, toBeat: "5", playedBy: 1}, "pass"},
		{"spends no high card on it",
			scene{hand: "3 4 6 2", others: []int{9, 9}, landlord: 1, toBeat: "Q", playedBy: 2}, "pass"},
		{"never bombs it",
			scene{hand: "3 9999", others: []int{2, 9}, landlord: 1, toBeat: "QQ", playedBy: 2}, "pass"},
		{"sheds a loose card before the landlord's turn",
			scene{hand: "3 9 JJ 2", others: []int{9, 9}, landlord: 1, toBeat: "5", playedBy: 2}, "9"},
		{"but not on a partner who is nearly out",
			scene{hand: "3 9 JJ 2", others: []int{9, 1}, landlord: 1, toBeat: "5", playedBy: 2}, "pass"},
		{"feeds one last card, even from a chain",
			scene{hand: "334455 9 Q", others: []int{1, 9}, landlord: 2}, "3"},
		{"feeds two last cards a pair",
			scene{hand: "3 66 9 QQ", others: []int{2, 9}, landlord: 2}, "66"},
		{"feeds across another farmer",
			scene{hand: "334455 9 Q", others: []int{9, 1, 9}, landlord: 3}, "3"},
		{"does not feed past a landlord who has one card too",
			scene{hand: "3 66 9", others: []int{1, 1}, landlord: 1}, "66"},
	})
}

func TestEasyBlocks(t *testing.T) {
	checkEasy(t, []easyCase{
		{"leads no single to one last card", scene{hand: "3 5 99", others: []int{1, 9}, landlord: 1}, "99"},
		{"leads singles from the top if it must", scene{hand: "3 5 K", others: []int{1, 9}, landlord: 1}, "K"},
		{"splits pairs against two last cards", scene{hand: "44 99", others: []int{2, 9}, landlord: 1}, "4"},
		{"answers with its highest single",
			scene{hand: "3 7 9 A", others: []int{9, 1}, landlord: 2, toBeat: "5", playedBy: 2}, "A"},
		{"covers its partner's low single",
			scene{hand: "3 7 9 A", others: []int{1, 9}, landlord: 1, toBeat: "5", playedBy: 2}, "A"},
		{"as the landlord too", scene{hand: "3 5 99", others: []int{9, 9, 1}}, "99"},
	})
}

func TestEasySavesBombs(t *testing.T) {
	checkEasy(t, []easyCase{
		{"early in the game",
			scene{hand: "3 4 6 8 9999 J", others: []int{15, 15}, toBeat: "AA", playedBy: 2}, "pass"},
		{"the rocket too",
			scene{hand: "3 4 6 8 J BR", others: []int{15, 15}, toBeat: "22", playedBy: 2}, "pass"},
		{"on a lead", scene{hand: "3333 8 J K", others: []int{15, 15}}, "8"},
		{"until an opponent is nearly out",
			scene{hand: "3 4 6 8 9999 J", others: []int{15, 2}, toBeat: "AA", playedBy: 2}, "9999"},
		{"or the lead wins the game",
			scene{hand: "34567 9999", others: []int{15, 15}, toBeat: "AA", playedBy: 2}, "9999"},
		{"and then uses the weakest that will do",
			scene{hand: "3 6 5555 9999 44444", others: []int{20, 20, 2}, toBeat: "7777", playedBy: 3}, "9999"},
		{"but sheds a bomb that it may no longer play",
			scene{hand: "4444 66 9 K", others: []int{20, 20, 20}, landlord: 1, bombLimit: 1, bombsUsed: 1}, "44466"},
	})
}

func TestEasyBidsByStrength(t *testing.T) {
	const weak, fair, great = "333 44 5 77 8 99 JJ QQ K A", "34567 88 99 JJJ KK A 2 B", "34567 9999 KK AA 22 BR"
	const weakOfTwo, greatOfTwo = "33 44 5 66 77 8 99 TT J QQ KK AA 2 2 B 5", "333444 777777 99999 KKKK 2222"
	oneDeck, twoDecks := []int{17, 17}, []int{25, 25, 25}
	grab, doubling := engine.Options{Bidding: engine.BiddingGrab}, engine.Options{Doubling: new(true)}
	bidding := func(hand string, others []int, bid int, options engine.Options) scene {
		return scene{hand: hand, others: others, phase: engine.PhaseBidding, bid: bid, options: options}
	}
	doubles := func(hand string, landlord int) scene {
		return scene{hand: hand, others: oneDeck, phase: engine.PhaseDoubling, landlord: landlord, options: doubling}
	}
	checkEasy(t, []easyCase{
		{"passes a weak hand", bidding(weak, oneDeck, 0, engine.Options{}), "pass"},
		{"bids 1 with a fair hand", bidding(fair, oneDeck, 0, engine.Options{}), "bid 1"},
		{"is outbid with it", bidding(fair, oneDeck, 1, engine.Options{}), "pass"},
		{"bids 3 with a great hand", bidding(great, oneDeck, 0, engine.Options{}), "bid 3"},
		{"passes a weak hand of two decks", bidding(weakOfTwo, twoDecks, 0, engine.Options{}), "pass"},
		{"bids 3 with long bombs", bidding(greatOfTwo, twoDecks, 2, engine.Options{}), "bid 3"},
		{"calls with a fair hand", bidding(fair, oneDeck, 0, grab), "bid 1"},
		{"does not grab with it", bidding(fair, oneDeck, 1, grab), "pass"},
		{"grabs with a great hand", bidding(great, oneDeck, 1, grab), "bid 1"},
		{"doubles with a great hand", doubles(great, 2), "double"},
		{"does not double with a weak one", doubles(weak, 2), "pass"},
		{"redoubles with a great hand", doubles(great+" QQQ", 0), "double"},
		{"does not redouble with a weak one", doubles(weak+" 589", 0), "pass"},
	})
}
