package replay_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

func wildGame() string { return string(must(os.ReadFile("testdata/wild.txt"))) }

const (
	wildLead = 3 // the seq of 4567T, after two passes of the doubling and the show
	softBomb = 11
)

func TestATypedWildGame(t *testing.T) {
	record := parse(t, wildGame())
	_, plays := fromTheLandlord(record)
	assert.Equal(t, []string{"034567", "245678", "23", "02", "29999", "0KKKK", "03888", "099", "0AA", "02", "0R"}, plays)
	assert.Equal(t, engine.Ten, *record.Deal.WildRank)
	assert.Equal(t, engine.GradeSoft, record.Moves[softBomb].Play.Grade)
	assert.Equal(t, []int{32, -16, -16}, record.Result.Scores, "a show, a soft bomb and a hard one make four doublings")
	for _, written := range []string{`[Options "bidding=grab doubling=true showing=true wild=true"]`, `[Wild "T"]`, "0: show\n", "♥7 ♥T=34567;"} {
		assert.Contains(t, record.Text(), written)
	}
}

func TestWildGamesAsPeopleWriteThem(t *testing.T) {
	want := parse(t, wildGame())
	for old, spellings := range map[string][]string{
		"4567T=34567": {
			"4567T = 34567", "4 5 6 7 10 as 3 4 5 6 7", "4567T AS 34567", "456710当34567", "4567T 当作 顺子3-7", "4567T＝３４５６７", "4567T当3",
			"4567T(34567)", "4567T （3到7）", "4567T [=34567]", "4567T【当34567】", "4567T(as 34567)", "4567T（10当3）", "4567T（癞子当3）", "H4 H5 H6 H7 HT as 34567",
			"34567（10当3）", "顺子3-7(癞子当3)", "34567 (wild as 3)",
		},
		"99TT": {
			"99TT=9999", "99TT=9999炸", "99TT(四个9)", "对9 对10 当 9999(炸弹)", "99TT(TT=99)",
			"99TT炸", "99TT（软炸）", "软炸 99 10 10", "99TT (Soft bomb)", "bomb 99TT", "99TT当9", "99TT(10当9)", "9999(TT当9)", "9999(癞子当99)",
		},
		"88T3":   {"8883(T当8)"},
		"KKKK\n": {"KKKK(炸弹)\n", "KKKK硬炸\n", "KKKK=KKKK\n"},
		"癞子：10":  {"Wild: T", "wild rank: 10", `[Wild "t"]`, "赖子：十", "癩子：♠10。", "癞子：10 # 翻的"},
		"玩法：癞子": {
			"Preset: wild", "Rules: Wild", "Rules: Wild cards", "玩法：癞子斗地主\n规则：一副牌", `[Preset "wild"]`, "周五 癞子场\n玩法：癞子场", "玩法：欢乐",
		},
		"玩法：癞子\n癞子：10\n选项：": {"癞子：10\n选项：bidding=grab doubling=true "},
		"张三：明牌":             {"show", "明牌", "地主：明牌", "Landlord: Show", "张三明牌", "李四：不加倍；王五：不加倍；张三 明牌"},
		"1. 张三：":            {"地主：", "1. "},
	} {
		for _, spelling := range spellings {
			got := read(t, edited(t, wildGame(), old, spelling))
			assert.Equal(t, want, got.Record, spelling)
			assert.Empty(t, got.Warnings, spelling)
		}
	}
	doubled := parse(t, edited(t, wildGame(), "张三：明牌", "王五：加倍\n张三：明牌"))
	assert.Equal(t, []int{48, -16, -32}, doubled.Result.Scores)
}

func TestCardsThatAreCalledABombNeedNoReading(t *testing.T) {
	const deal = "癞子：10\n结果：未完\n地主：<L>\n下家：<N>\n上家：<P>\n地主："
	assert.Equal(t, engine.GradeSoft, parse(t, gameParts.Replace(deal+"KKKT软炸")).Moves[0].Play.Grade)
}

func TestTheWildRankMayStandWhereItWasTurnedUp(t *testing.T) {
	late := edited(t, edited(t, wildGame(), "癞子：10\n", ""), "张三：明牌", "李四：不加倍\n癞子：10\n张三：明牌")
	withoutPreset := edited(t, wildGame(), "玩法：癞子\n", "")
	games := readAll(t, strings.NewReader(late+withoutPreset))
	require.Len(t, games, 2)
	assert.Equal(t, parse(t, wildGame()), games[0].record, games[0].fault)
	assert.Equal(t, parse(t, withoutPreset), games[1].record, games[1].fault)
}

func TestBadTypedWildGames(t *testing.T) {
	assertEditsRefused(t, wildGame(), [][3]string{
		{"4567T=34567", "4567T", `line 11: move 3: "张三:4567T": 4567T can be played as 34567 or 45678; say which, as in 4567T=34567`},
		{"4567T=34567", "4567T=56789", `line 11: move 3: "张三:4567T=56789": 4567T cannot be played as 56789: only a wild card stands for another`},
		{"4567T=34567", "4567T(7当3)", `line 11: move 3: "张三:4567T(7当3)": 7 cannot be played as 3: only a wild card stands for another`},
		{"4567T=34567", "4567T=45678", `line 11: move 5: "王五:45678": 45678 does not beat 45678`},
		{"99TT", "99TT硬炸", `line 12: move 11: "王五:99TT硬炸": 99TT has the grade soft, and is given "hard"`},
		{"99TT", "99T炸", `line 12: move 11: "王五:99T炸": 99T is no bomb, which is four cards of one rank, some of them perhaps wild`},
		{"99TT", "9999(T当9)", `line 12: move 11: "王五:9999(T当9)": you hold two 9s, not three`},
		{"99TT", "99TT变9", `line 12: moves: "王五:99TT变9": "变" is not a card; the ranks are 3 to 10, J, Q, K, A, 2, B and R; a play with wild cards is written as its cards and their reading, as in 333T=3333`},
		{"癞子：10", "癞子：大王", `line 2: deal: "大王" is not a wild rank; give one of 3 to 10, J, Q, K, A and 2`},
		{"癞子：10", "癞子：12", `line 2: deal: "12" is not a wild rank; give one of 3 to 10, J, Q, K, A and 2`},
		{"癞子：10\n", "", "line 1: deal: a game with wild cards needs its wild rank, as in Wild: 7"},
		{"showing=true", "showing=true wild=false", "line 2: options: the header Wild and the option wild contradict each other"},
		{"showing=true", "kickers=distinct", "line 3: options: option wild needs kickers to be standard"},
		{"玩法：癞子", "玩法：上海", "line 3: options: option wild needs one deck"},
		{"玩法：癞子", "玩法：癞子\n规则：两副牌", `line 1: rules: preset wild is a one-deck game, so rules cannot be "two-deck"`},
		{"选项：showing=true", "", `line 10: moves: "张三:明牌": this game is played without showing; to allow it, add the header Options: showing=true`},
		{"玩法：癞子\n癞子：10", "玩法：欢乐", `line 10: moves: "张三:4567T=34567": only wild cards are played as other cards; if the game has them, name their rank, as in Wild: 7`},
	})
	assertRefused(t, "3456789TJQKA222XD;33344455566677788;8999TTTJJJQQQKKKA;AA2;0,33X=333",
		`line 1: moves: "0,33X=333": only wild cards are played as other cards; if the game has them, name their rank, as in Wild: 7`)
}

func TestASeedGivesTheWildRank(t *testing.T) {
	const seeded = "Seed: 42\nPreset: wild\nResult: abandoned\n"
	want := parse(t, seeded)
	dealt := *must(want.Setup()).Rules.Shuffle("42", nil, 0).WildRank
	other := (dealt + 1) % engine.Ten
	assert.Equal(t, dealt, *want.Deal.WildRank)
	assert.Equal(t, want, parse(t, seeded+"Wild: "+dealt.String()))
	assert.Equal(t, want.Deal, parse(t, "Seed: 42\nWild: yes\nResult: abandoned").Deal)
	assert.Equal(t, want, parse(t, `{"seed": "42", "preset": "wild", "result": {"reason": "abandoned"}}`))
	_, err := replay.Parse([]byte(seeded + "Wild: " + other.String()))
	assert.ErrorContains(t, err, "line 4: deal: the shuffle makes")

	want.Deal.WildRank = &other
	requireFault(t, want.Verify(), "deal", "the wild rank, not "+other.String())
	want.Deal.WildRank = nil
	requireFault(t, want.Verify(), "deal", "needs its wild rank")
}

func TestPresetsAndOptionsInText(t *testing.T) {
	optionsOf := func(headers string) engine.Options { return parse(t, "Seed: 1\nResult: abandoned\n"+headers).Options }
	for _, preset := range engine.Presets() {
		assert.Equal(t, preset.Rules.RecordedOptions(), optionsOf("Preset: "+preset.Name))
	}
	for headers, same := range map[string]string{
		"玩法：不洗牌": "Preset: No Shuffle", "玩法：欢乐斗地主": "Preset: happy", "规则：上海": "Preset: shanghai", "癞子：无": "",
		"Preset: shanghai\nOptions: max_doublings=none": "Options: kitty=hidden kickers=consecutive bomb_limit=true max_doublings=null",
		"Options: banned=none":                          "Options: banned=[] max_doublings=无",
	} {
		assert.Equal(t, optionsOf(same), optionsOf(headers), headers)
	}
	for _, list := range []string{"triple_pair,airplane_pairs", "airplane_pairs triple_pair", `["triple_pair", "airplane_pairs"]`, "triple_pair+airplane_pairs"} {
		options := optionsOf("Options: banned=" + list + ", max_doublings=3")
		assert.Equal(t, &[]engine.Kind{engine.KindTriplePair, engine.KindAirplanePairs}, options.Banned, list)
		assert.Equal(t, engine.CeilingOf(3), options.MaxDoublings)
	}
}

func TestTheWordsOfVariantsMayStillBeNamesAndTitles(t *testing.T) {
	_, want := fromTheLandlord(parse(t, typedGame()))
	for names, text := range map[string]string{
		"癞子/Wild/Preset/": "癞子：<L>\nWild: <N>\nPreset: <P>\n" + labelled("癞子：", "Wild: ", "Preset: ", "\n"),
		"Wild/Bo/Cy/":     "Players: Wild, Bo, Cy\nHand 0: <L>\nHand 1: <N>\nHand 2: <P>\n" + labelled("Wild: ", "Bo: ", "Cy: ", "\n"),
		"Show/明牌/Cy/":     "Landlord: Show\nShow: <L>\n明牌：<N>\nCy: <P>\n" + labelled("Show ", "明牌 ", "Cy ", "\n"),
		"/Show//":         "地主：<L>\n下家：<N>\n上家：<P>\n下家：Show\n<plays>",
		"///":             "Wild: Friday night\n癞子斗地主\n地主：<L>\n下家：<N>\n上家：<P>\n<plays>",
	} {
		record := read(t, text).Record
		gotNames, plays := fromTheLandlord(record)
		assert.Equal(t, names, gotNames)
		assert.Equal(t, want, plays)
		assert.Nil(t, record.Options.Wild)
	}
	for _, title := range []string{"明牌", "Show", "2026(2)"} {
		games := readAll(t, strings.NewReader(typedGame()+title+"\n"+wildGame()))
		require.Len(t, games, 2)
		assert.Equal(t, parse(t, typedGame()), games[0].record, games[0].fault)
		assert.Equal(t, parse(t, wildGame()), games[1].record, games[1].fault)
	}
	for _, name := range []string{"show", "wild", "♥T", "♥T=34567", "=", "as"} {
		record := parse(t, wildGame())
		record.Seats[1].Name = &name
		assert.Equal(t, record, parse(t, record.Text()), name)
	}
}

func TestAsIsStillTheAceOfSpades(t *testing.T) {
	const deal = "Landlord: 0\nResult: abandoned\nHand 0: ♠T♠J♠Q♠K♠A 3333 4444 5555\nHand 1: 6666 7777 8888 9999 T\nHand 2: TT JJJ QQQ KKK AAA 222\n"
	for _, game := range []string{deal + "10 J as Q K", "Wild: 3\n" + deal + "TS JS AS QS KS"} {
		assert.Equal(t, "TJQKA", parse(t, game).Moves[0].Play.Text)
	}
}

func TestReadingsInJSON(t *testing.T) {
	const game = `{"options": {"wild": true, "showing": true}, "result": {"reason": "abandoned"},
		"deal": {"hands": ["<L>", "<N>", "<P>"], "wild_rank": 7},
		"moves": [{"seat": 0, "action": "show"}, {"action": "play", "cards": "4567T", "as": "45678"}]}`
	text := gameParts.Replace(game)
	want := parse(t, text)
	assert.Equal(t, "45678", want.Moves[1].Play.Text)
	const play = `"play": {"kind": "straight", "type": 1, "rank": 1, "chain": 5, "size": 5, "text": "45678", "grade": null}`
	assert.Equal(t, want, parse(t, edited(t, text, `"as": "45678"`, play)))
	assertEditsRefused(t, text, [][3]string{
		{`, "as": "45678"`, "", `move 1: 4567T can be played as 34567 or 45678; say which, as in "as": "34567"`},
		{`"45678"`, `"4567B"`, "move 1: a wild card cannot be a joker"},
		{`"45678"`, `"34567", ` + play, "move 1: its cards are 34567 (straight: type 1, rank 0, chain 5, size 5), not 45678 (straight: type 1, rank 1, chain 5, size 5)"},
		{`, "wild_rank": 7`, "", "deal: a game with wild cards needs its wild rank"},
		{`"wild_rank": 7`, `"wild_rank": 263`, "deal: the wild rank is a number, from 0 (for 3) to 12 (for 2), and never a joker"},
		{`"wild_rank": 7`, `"wild_rank": "T"`, "line 2: deal.wild_rank must be a whole number"},
		{`"wild": true, `, "", "deal: a wild rank needs the option wild"},
		{`, "showing": true`, "", "move 0: this game is played without showing"},
	})
}

func TestTamperingWithWildCardsIsNamed(t *testing.T) {
	for cause, tamper := range map[string]func(moves []replay.Move){
		"move 3: its cards are 45678 (straight: type 1, rank 1": func(moves []replay.Move) { moves[wildLead].Play.Text = "45678" },
		"move 11: 99TT cannot be played as JJJJ":                func(moves []replay.Move) { moves[softBomb].Play.Text = "JJJJ" },
		`move 11: 99TT has the grade soft, and is given "hard"`: func(moves []replay.Move) { moves[softBomb].Play.Grade = engine.GradeHard },
		"move 11: 99TT has the grade soft, and is given none":   func(moves []replay.Move) { moves[softBomb].Play.Grade = "" },
		`move 3: 4567T has no grade, and is given "soft"`:       func(moves []replay.Move) { moves[wildLead].Play.Grade = engine.GradeSoft },
	} {
		record := parse(t, wildGame())
		tamper(record.Moves)
		requireFault(t, record.Verify(), "moves", cause)
		_, err := replay.Parse([]byte(asJSON(record)))
		requireFault(t, err, "moves", cause)
	}
}
