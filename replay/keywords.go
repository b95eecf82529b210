package replay

import (
	"regexp"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

// The tables of this file are the words of a typed game, which docs/rules.md and docs/records.md
// list. An entry lists spellings with spaces between, and is looked up by [squeeze].

var headerKeys = bySpelling(map[string]string{
	"format": "format", "id": "id", "source": "source", "seed": "seed 种子", "commitment": "commitment", "entropy": "entropy",
	"forkedfrom": "forkedfrom", "public": "public", "collectionhash": "collectionhash", "deal": "deal", "bot": "bot",
	"rules":       "rules 规则 規則 玩法",
	"preset":      "preset 预设 預設",
	"wild":        "wild wildrank wildcard wildcards 癞子 癩子 赖子 賴子 癞子牌 癩子牌",
	"options":     "options 选项",
	"created":     "created date time 日期 时间 時間 开始时间",
	"finished":    "finished 结束时间",
	"name":        "name names 姓名 名字 昵称",
	"player":      "player players 玩家 选手 選手",
	"hand":        "hand hands 手牌",
	"seat":        "seat 座位",
	"kitty":       "kitty 底牌 地主牌",
	"landlord":    "landlord 地主 地主姓名",
	"firstbidder": "firstbidder 先叫",
	"bid":         "bid 叫分 底分",
	"result":      "result winner 结果 結果 胜者 胜方 获胜 赢家 贏家",
	"scores":      "scores score 得分 比分 分数 分數",
	"spring":      "spring 春天",
	"note":        "note notes title event site 备注 備註 标题 地点 地點",
	"bidding":     "bidding 叫牌",
	"moves":       "moves play plays 出牌 出牌记录 出牌过程",
})

var actionWords = bySpelling(map[engine.Move]string{
	{Action: engine.ActionPass}:        "pass p 过 過 过牌 過牌 不出 不要 要不起 不叫 不抢 不搶 不加倍",
	{Action: engine.ActionDouble}:      "double 加倍",
	{Action: engine.ActionShow}:        "show 明牌",
	{Action: engine.ActionBid, Bid: 1}: "叫地主 抢地主 搶地主",
})

// role is a seat as seen from the landlord's.
type role int

const (
	noRole role = iota
	roleLandlord
	roleNext
	roleSecond // after the landlord; only with four seats is it opposite
	roleThird
	roleOpposite
	rolePrevious
	roleFarmer // which is not said
)

// roleSpellings has a role's name in English first, and then in Chinese.
var roleSpellings = map[role]string{
	roleLandlord: "landlord 地主",
	roleNext:     "landlord_down 下家 地主下家 农民1 农民一 农民甲 farmer1",
	roleSecond:   "farmer2 农民2 农民二 农民乙",
	roleThird:    "farmer3 农民3 农民三 农民丙",
	roleOpposite: "opposite 对家 對家 地主对家",
	rolePrevious: "landlord_up 上家 地主上家",
	roleFarmer:   "farmer 农民 農民 farmers peasant peasants",
}

var roleWords = bySpelling(roleSpellings)

var (
	// outcomeWords follow a side or a player in a result, and say whether they won.
	outcomeWords = map[string]bool{
		"获胜": true, "胜利": true, "胜": true, "勝": true, "赢了": true, "赢": true, "贏": true, " wins": true, " win": true, " won": true,
		"输了": false, "输": false, "輸": false, "负": false, " loses": false, " lose": false, " lost": false,
	}
	endWords   = bySpelling(map[engine.Reason]string{engine.AllPassed: "allpassed 流局", engine.Abandoned: "abandoned 未完 中止 放弃"})
	truthWords = bySpelling(map[bool]string{true: "true yes 是 有", false: "false no 否 无 無 没有"})
	rulesWords = bySpelling(map[string]string{"one-deck": "onedeck 一副牌 一副 三人", "two-deck": "twodeck 两副牌 两副 兩副牌 四人"})
	noneWords  = bySpelling(map[bool]string{true: "none null 无 無"})
	digitWords = bySpelling(map[int]string{1: "一", 2: "二 两 兩", 3: "三", 4: "四"})
)

// presetWords has the presets' names besides the engine's own.
var presetWords = bySpelling(map[string]string{
	"happy": "欢乐 歡樂", "wild": "wildcards 癞子 癩子 赖子 賴子", "no-shuffle": "noshuffle 不洗牌", "shanghai": "上海",
})

// afterPreset may follow a preset's name, as in 欢乐斗地主.
var afterPreset = regexp.MustCompile(`(?:斗地主|鬥地主|玩法|模式|场|場)$`)

// presetNamed returns "" if the word names none.
func presetNamed(word string) string {
	word = afterPreset.ReplaceAllString(squeeze(word), "")
	if slices.ContainsFunc(engine.Presets(), func(preset engine.Preset) bool { return preset.Name == word }) {
		return word
	}
	return presetWords[word]
}

// bombWord calls some cards a bomb, perhaps of a grade. Its groups are named as the grades are.
var bombWord = regexp.MustCompile(`(?i)[(\[【]?(?:(?P<soft>soft ?|[软軟])|(?P<hard>hard ?|硬)|(?P<pure>pure ?|[纯純][癞癩]子))?(?:bomb|炸[弹彈]?)[)\]】]?`)

// beforeReading parts a play's cards from their reading, in the syntax of regexp.
const beforeReading = `=|\b(?i:as)\b|[当當][作做成]?`

// The words round a seat's label, in the syntax of regexp.
const (
	beforeNumber = `seat|player|座位|玩家|选手|姓名`
	afterNumber  = `号位|号玩家|号|號`
	beforeHand   = `hand of |hand |手牌`
	afterHand    = `['’]s hand| hand|的手牌|手牌|的牌`
	afterMover   = `出牌|打出|出了?|打了?`
)

func bySpelling[T comparable](table map[T]string) map[string]T {
	meanings := map[string]T{}
	for meaning, spellings := range table {
		for spelling := range strings.FieldsSeq(spellings) {
			meanings[squeeze(spelling)] = meaning
		}
	}
	return meanings
}

var keySpacing = strings.NewReplacer(" ", "", "\t", "", "_", "")

// squeeze is [foldWord] without the spaces and underscores inside.
func squeeze(word string) string { return keySpacing.Replace(foldWord(word)) }
