package replay_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

// The game of testdata/typed.txt, for tests that label it in other ways: <L> is the landlord's
// hand, <N> the next seat's and <P> the previous one's. <plays> has no labels.
var gameParts = strings.NewReplacer(
	"<L>", "34567 88 99 1010 KKK A 2 大王", "<N>", "33445566 7 JJQQAA 2 小王", "<P>", "3456778899 1010 JJQQ 2",
	"<plays>", "1. 34567; pass; 8910JQ\n2. 3; 2; 小王\n3. 33445566\n4. JJ; pass; AA\n5. 88991010\n6. KKKK\n7. 2\n8. 大王",
)

// labelled writes every play with its player's label, and no pass.
func labelled(landlord, next, previous, between string) string {
	return strings.NewReplacer("<l>", landlord, "<n>", next, "<p>", previous, "|", between).Replace(
		"<l>顺子3-7|<p>8到Q|<p>3|<l>2|<n>小王|<n>连对3456|<n>对J|<l>对尖|<l>88991010|<l>KKKK炸|<l>2|<l>大王")
}

func read(t *testing.T, text string) replay.Reading {
	t.Helper()
	reading, err := replay.Encoding{}.Read([]byte(gameParts.Replace(text)))
	require.NoError(t, err, text)
	return reading
}

func warningsOf(reading replay.Reading) (sentences []string) {
	for _, warning := range reading.Warnings {
		sentences = append(sentences, warning.Error())
	}
	return sentences
}

// fromTheLandlord lists the names, and then each move's ranks, from the landlord's seat.
func fromTheLandlord(record *replay.Record) (names string, plays []string) {
	landlord := must(record.Rebuild(len(record.Moves))).Position().Landlord
	for i := range record.Seats {
		if name := record.Seats[(landlord+i)%3].Name; name != nil {
			names += *name
		}
		names += "/"
	}
	for _, move := range record.Moves {
		if move.Play != nil {
			plays = append(plays, string(rune('0'+(move.Seat+3-landlord)%3))+move.Play.Text)
		}
	}
	return names, plays
}

func TestSeatsAsPeopleCallThem(t *testing.T) {
	_, want := fromTheLandlord(parse(t, typedGame()))
	const nobody, chinese, english = "///", "张三/李四/王五/", "Mary Ann/Bob/Cy/"
	for _, test := range []struct {
		landlord    int
		names, text string
	}{
		{0, nobody, "Landlord: 1\nHand 1: <L>\nHand 2: <N>\nHand 3: <P>\n" + labelled("1: ", "2: ", "3: ", " ")},
		{2, chinese, "玩家1：李四\n玩家2：王五\n姓名3：张三\n地主：3号\n手牌1：<N>\n手牌2：<P>\n手牌3：<L>\n" + labelled("玩家3：", "玩家1：", "玩家2：", "\n")},
		{1, nobody, "玩家1：<P>\n玩家2：<L>\n玩家3：<N>\n地主：玩家2\n" + labelled("玩家2：", "玩家3：", "玩家1：", "\n")},
		{0, nobody, "1: <L>\n2: <N>\n3: <P>\n" + labelled("1号 ", "2号", "3号位：", "\n")},
		{1, chinese, "玩家：王五、张三、李四\n地主：张三\n张三：<L>\n李四：<N>\n王五：<P>\n" + labelled("张三：", "李四：", "王五：", "\n") + "\n赢家：张三"},
		{1, chinese, "地主：张三\n王五的手牌：<P>\n张三手牌：<L>\n手牌 李四：<N>\n" + labelled("张三出", "李四 ", "王五", "，") + "\n结果：李四、王五输"},
		{1, chinese, "王五（农民）：<P>\n张三（地主）：<L>\n农民 李四：<N>\n<plays>\n结果：地主胜"},
		{0, chinese, "玩家：张三（地主） 李四 王五\n手牌：\n上家：<P>\n下家：<N>\n地主：<L>\n出牌：\n<plays>"},
		{0, chinese, "地主：张三\n下家：李四\n上家：王五\n张三：<L>\n王五：<P>\n李四：<N>\n<plays>\nWinner: 地主"},
		{0, nobody, "地主：<L>\n下家：<N>\n上家：<P>\n" + labelled("地主：", "下家：", "上家：", "\n")},
		{0, nobody, "地主：<L>\n下家：<N>\n上家：<P>\n" + labelled("地主：出", "下家：出了 ", "上家：打", "\n")},
		{1, nobody, "上家手牌：<P>\n地主手牌：<L>\n下家手牌：<N>\n" + labelled("地主 ", "下家出 ", "上家", "；")},
		{0, nobody, "手牌一（17张）：<L>\n手牌二：<N>\n手牌三：<P>\n底牌(3张)：KA2\n地主：一号\n<plays>"},
		{0, nobody, "地主：<L>\n农民：<N>\n农民：<P>\n<plays>"},
		{0, nobody, "landlord: <L>\nlandlord_down: <N>\nlandlord_up: <P>\n" + labelled("Landlord: ", "farmer 1: ", "landlord_up ", "\n")},
		{2, nobody, "叫分：不叫，1分，叫两分\n手牌0：<N>\n手牌1：<P>\n手牌2：<L>\n" + labelled("地主：", "下家：", "上家：", "\n")},
		{0, chinese, "地主：张三\n张三：<L>\n李四：<N>\n王五：<P>\n叫牌：王五 不叫，张三 3分\n<plays>"},
		{1, english, "Players: Cy, Mary Ann, Bob\nHand Bob: <N>\nCy's hand: <P>\nmary ann: <L>\nLandlord: Mary Ann\n" + labelled("Mary Ann: ", "Bob: ", "Cy ", " ") + "\nResult: Mary Ann wins"},
		{0, chinese, "地主：张三#房主\n农民：李四、王五＃ 新手\n张三：<L>\n李四：<N>\n王五：<P>\n" + labelled("张三：出", "李四出了", "王五： 打出 ", "！\n") + "\n结果：张三赢了！"},
		{0, english, "Landlord: Mary Ann\nFarmers: Bob, Cy\nMary Ann: <L>\nBob: <N>\nCy: <P>\n<plays>"},
		{2, "Cy/Mary Ann/Bob/", "Landlord: Cy\nFarmer: Mary Ann\nMary Ann: <N>\nBob: <P>\nCy: <L>\n<plays>"},
		{0, "小王/老K/Ann#1/", "地主：小王\n小王：<L>\n老K：<N>\nAnn#1：<P>\n" + labelled("小王：", "老K：", "Ann#1：", "\n")},
	} {
		reading := read(t, test.text)
		names, plays := fromTheLandlord(reading.Record)
		assert.Equal(t, want, plays, test.text)
		assert.Equal(t, test.names, names, test.text)
		assert.Positive(t, reading.Record.Result.Scores[test.landlord], test.text)
		assert.Empty(t, reading.Warnings, test.text)

		twice := readAll(t, strings.NewReader(gameParts.Replace("第一局\n"+test.text+"\n\n第二局\nBid: 1\n"+typedGame()[strings.Index(typedGame(), "Hand"):]+"Result: landlord")))
		require.Len(t, twice, 2, test.text)
		assert.Equal(t, reading.Record, twice[0].record, twice[0].fault)
	}
}

func TestTypedGamesWithTheMarksThatPeopleAdd(t *testing.T) {
	want := parse(t, typedGame())
	for about, edits := range map[string][]string{
		"titles":         {"# Friday night, second game", "===\n周五牌局 第2局\n2026-01-31 19:30\n"},
		"a bid in 分":     {"Bid: 2", "叫分：2分\n地点：老李家\n规则：一副牌\n春天：否\n得分：+8分 −4分 −4分"},
		"tricks as 1、":   {"1. ", "1、", "2. ", "2、", "3. ", "3、", "4. ", "4、", "5. ", "5、", "6. ", "6、", "7. ", "7、", "8. ", "8、", "8 9 10 J Q", "8、9、10、J、Q"},
		"other numbers":  {"1. ", "第一轮：", "2. ", "（2）", "3. ", "③ ", "4. ", "Trick 4: ", "5. ", "第5轮\n"},
		"full stops":     {"\n", "。\n", "\n。\n", "\n", "KKKK。", "KKKK."},
		"comments":       {"Ann\n", "Ann # the host\n", "Bid: 2", "Bid: 2#low", "KKKK", "KKKK #1: a bomb; at last", "小李", `"小李"# new`, "8. 大王", "8. 大王＃完"},
		"x and X":        {"大王", "X", "小王", "x"},
		"RLCard's names": {"大王", "RJ", "小王", "BJ"},
	} {
		assert.Equal(t, want, read(t, edited(t, typedGame(), edits...)).Record, about)
	}
	for _, name := range []string{"Player #1", "C#", `"A # B"`} {
		assert.Equal(t, strings.Trim(name, `"`), *parse(t, edited(t, typedGame(), "Ann", name)).Seats[0].Name)
	}
	assert.Equal(t, want, parse(t, "[Friday night]\n"+edited(t, typedGame(), "Bid: 2", "Bid: 2 points")))
	assert.True(t, parse(t, shortGame+"结果：地主赢（春天）").Result.Spring)
	assert.Equal(t, want, parse(t, edited(t, typedGame(), "1. 34567", "3、4、5、6、7")), "without a 1、, these are cards")
}

func TestABidMayFollowTheLandlord(t *testing.T) {
	for _, landlord := range []string{"张三（2分）", "张三，叫2分", "张三叫两分", "张三 ２分"} {
		record := read(t, "地主："+landlord+"\n地主：<L>\n下家：<N>\n上家：<P>\n<plays>").Record
		assert.Equal(t, "张三", *record.Seats[0].Name, landlord)
		assert.Equal(t, 2, *record.Deal.Bid, landlord)
	}
}

func TestDatesAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string]string{
		"2026-01-31 00:00:00": "2026/1/31|2026年1月31日|２０２６．１．３１|2026年01月31号 星期六|20260131|31 Jan 2026|January 31, 2026",
		"2026-01-31 19:30:00": "2026-01-31 19:30|2026/1/31 19:30:00|2026年1月31日19点30分|2026年1月31日 晚上7:30|2026-01-31 7:30 PM|2026/1/31 晚上7点半|2026/1/31\n时间：19:30",
		"2026-01-31 11:30:00": "2026-01-31 19:30 +08:00|2026/1/31 11:30 UTC|2026/1/31 中午11:30 UTC",
	} {
		for date := range strings.SplitSeq(spellings, "|") {
			reading := read(t, "日期："+date+"\n"+typedGame())
			assert.Equal(t, want, reading.Record.CreatedAt.Format(time.DateTime), date)
			assert.Equal(t, strings.Contains(want, "19:30"), len(reading.Warnings) == 1, date)
		}
	}
	for _, date := range []string{"1/2/2026", "2026/2/30", "2026-01-31 25:00", "1月31日", "2026/1/31 晚上12点", "2026/1/31 晚上1点", "2026/1/31 上午12点"} {
		assertRefused(t, "Date: "+date+"\n"+typedGame(), `line 1: created_at: "`+date+`" is not a time such as 2026-01-31T19:30:00Z`)
	}
}

func TestALandlordsHandMayIncludeTheKitty(t *testing.T) {
	const hands = "Hand 0: <P>\nHand 1: <L> KA2\nHand 2: <N>\n"
	kittyOf := func(reading replay.Reading) string {
		rules := engine.OneDeck()
		assert.Equal(t, []int{-2, 4, -2}, reading.Record.Result.Scores)
		return rules.Count(must(rules.FromPack(engine.Indices(reading.Record.Deal.Kitty...)))).String()
	}
	for _, header := range []string{"", "Landlord: 1\n", "Bidding: pass; bid 1; pass\n"} {
		named, unnamed := read(t, hands+"Kitty: KA2\n"+header+"<plays>"), read(t, hands+header+"<plays>")
		assert.Equal(t, []string{"KA2", "345"}, []string{kittyOf(named), kittyOf(unnamed)})
		assert.Empty(t, named.Warnings)
		assert.Equal(t, []string{"line 2: the landlord's hand includes the kitty, which is not given, so its lowest cards, 345, were taken as the kitty"}, warningsOf(unnamed))
	}
	seeded := read(t, "Seed: 42\nHand 0: 333445578 8TTJQKAB 4Q2\nHand 1: 45677999TJQKKKA2R\nHand 2: 356667889TJJQAA22\nRules: one-deck\nLandlord: 0\nResult: abandoned")
	assert.Equal(t, []int{4, 38, 49}, seeded.Record.Deal.Kitty)
}

func TestWhatIsAssumedIsSaid(t *testing.T) {
	assert.Equal(t, []string{`line 2: nothing says who "地主" is, so it was taken to be "张三", by the order of the names`},
		warningsOf(read(t, "玩家：张三 李四 王五\n地主：<L>\n下家：<N>\n上家：<P>\n<plays>")))
	assert.Equal(t, []string{`line 1: "Rule: two-deck" was taken as a title, and left out`}, warningsOf(read(t, "Rule: two-deck\n"+typedGame())))
	assert.Equal(t, []string{`line 1: "第1局：" was taken as a title, and left out`}, warningsOf(read(t, "第1局：\n"+typedGame())))
}

func TestAHeaderBelowTheMovesIsToldWhereToStand(t *testing.T) {
	outcomes := readAll(t, strings.NewReader(gameParts.Replace("地主：<L>\n下家：<N>\n上家：<P>\n<plays>\n叫分：2分")))
	require.Len(t, outcomes, 2)
	assert.Contains(t, outcomes[1].fault, "line 12: deal: there are no hands here")
}

func TestAFaultIsToldInTheWritersTerms(t *testing.T) {
	const numbered, named, roles = "Landlord: 1\nHand 1: <L>\nHand 2: <N>\nHand 3: <P>\n", "地主：张三\n张三：<L>\n李四：<N>\n王五：<P>\n", "地主：<L>\n下家：<N>\n上家：<P>\n"
	for text, sentence := range map[string]string{
		"Seed: 1\nLandlord: Ann": `line 2: seats: no seat is called "Ann"; say whose it is, as in Name 0: Ann, or label its hand with the name`,
		numbered + "2: 33":       `line 5: move 0: "2: 33": it is seat 1's turn, not seat 2's`,
		numbered + "0: 33":       `line 5: moves: "0: 33": the seats are numbered 1 to 3, and there is no seat 0`,
		numbered + "3; pass":     "line 5: result: the moves do not finish the game: seat 3 is still to move",
		named + "李四：33":          `line 5: move 0: "李四:33": it is 张三's turn, not 李四's`,
		roles + "上家：3":           `line 4: move 0: "上家:3": it is 地主's turn, not 上家's`,
		named + "赵六：33":          `line 5: moves: "赵六:33": "赵六" is not a header, and no seat is called that; label a move as its hand is labelled, as in 0: 33`,
		named + "1: 3":           `line 5: moves: "1: 3": nothing says whether seat 1 counts from 0 or from 1; write the name, or number the hands, as in Hand 1`,
		roles + "3\n农民：4":        `line 5: moves: "农民:4": "农民" does not say which farmer; write a name, or 下家 for the one after the landlord and 上家 for the one before`,
		roles + "3, 4, 5":        `line 4: move 0: "3, 4, 5": commas and spaces only part the cards of one play; put ; between plays, as in "3; 4; 5"`,
		roles + "88，99":          `line 4: move 0: "88,99": a pair chain needs 3 pairs, this has 2; commas only part the cards of one play, so put ; between plays`,

		strings.Replace(numbered, "<N>", "<N>3", 1):                         "line 3: deal: hand 2 needs 17 cards as dealt, and has 18",
		strings.Replace(named, "<N>", "<N>3", 1):                            "line 3: deal: 李四's hand needs 17 cards as dealt, and has 18",
		strings.Replace(named, "<N>", "<N>W", 1):                            `line 3: deal: "W" is not a card; the ranks are 3 to 10, J, Q, K, A, 2, B and R`,
		strings.Replace(named, "地主：张三", "地主：张山", 1):                         `line 1: seats: no seat is called "张山"; say whose it is, as in Name 0: Ann, or label its hand with the name`,
		strings.Replace(named, "地主：张三", "地主：上家", 1):                         `line 1: deal: "上家" is counted from the landlord, so it cannot say who that is; give a name or a number`,
		strings.Replace(numbered, "Hand 3: <P>\n", "", 1):                   "line 3: deal: one-deck needs 3 hands, for seats 1 to 3, and this has 2",
		strings.Replace(numbered, "Landlord: 1", "Landlord: 0", 1):          "line 1: deal: the seats are numbered 1 to 3, and there is no seat 0",
		"地主：张三 叫分：2分\n" + roles:                                             `line 1: the header "叫分" needs a line of its own; if it is part of a name, put the name in quotes`,
		"Name 1: Ann, Name 2: Bob\n" + numbered:                             `line 1: the header "Name 2" needs a line of its own; if it is part of a name, put the name in quotes`,
		"日期：2026/1/31\n时间：2026/2/1\n" + roles:                               `line 2: the header "时间" is given twice`,
		"地主：<L>\n上家：<P>":                                                    "line 2: deal: there is no hand for 下家",
		"玩家：张三 李四 王武\n" + named:                                             `line 5: deal: every seat is taken, so there is none for "王五"; check how the name is spelled`,
		"玩家：张三 李四\n" + named:                                                "line 1: seats: it needs 3 names with commas between, and has 2",
		"玩家：张三 张三 王五\n" + named:                                             `line 2: deal: two seats are called "张三"; write the number of the seat`,
		"玩家：张三 李四 王五\n上家：李四\n" + named:                                      `line 5: deal: "李四" does not fit where the landlord sits; list the players in the order of play`,
		"Name 1: Ann\nName 3: " + strings.Repeat("安", 65) + "\n" + numbered: "line 2: seats: seat 3's name has at most 64 characters",
		named + "叫牌：不叫；3分\n3\n结果：未完":                                        "line 1: deal: the bidding makes 李四 the landlord; if another seat bid first, label the bids, as in 1: bid 2",
		named + "<plays>\n结果：赵六胜":                                           `line 13: result: it must be landlord, farmers, a player, all_passed or abandoned, not "赵六胜"`,
		named + "<plays>\n结果：地主胜\n得分：2 -1 -1":                               "line 14: result: the moves give played_out (winner landlord, scores [4 -2 -2], spring false), not played_out (winner landlord, scores [2 -1 -1], spring false)",
	} {
		assertRefused(t, gameParts.Replace(text), sentence)
	}
}

func TestARefusedGameIsKeptUpToItsFault(t *testing.T) {
	for _, slip := range []string{"99", "W"} {
		reading, err := replay.Encoding{}.Read([]byte(edited(t, typedGame(), "JJ; pass; AA", "JJ; pass; "+slip)))
		require.ErrorContains(t, err, "line 14")
		assert.Nil(t, reading.Record)
		assert.Equal(t, parse(t, typedGame()).Moves[:15], reading.Partial.Moves)
	}
}
