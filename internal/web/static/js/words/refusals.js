// The server refuses in English. Its sentences about cards are translated by pattern, and any other by its code.

/** @type {Record<string, string>} */
const BY_CODE = {
  bad_request: '请求有误',
  unauthorized: '身份验证失败',
  forbidden: '没有权限',
  hints_off: '这一桌不允许提示',
  not_found: '找不到这个牌局',
  too_large: '内容太大',
  game_over: '牌局已经结束',
  not_your_turn: '还没轮到你',
  game_not_finished: '牌局还没结束',
  table_full: '这一桌已经坐满',
  bad_cards: '无法识别这些牌',
  not_in_hand: '你手里没有这些牌',
  not_a_play: '不是合法的牌型',
  does_not_beat: '压不过上一手',
  must_lead: '轮到你先出，不能不出',
  bad_bid: '叫分必须比前面的高',
  bomb_limit: '你的炸弹次数已经用完',
  wrong_phase: '现在不能这样操作',
  bad_record: '牌谱有误',
  rate_limited: '操作太频繁，请稍后再试',
  unavailable: '服务器正忙，请稍后再试',
  internal: '服务器出错了',
};

/** For these the code says too little, so the English is kept beside it. */
const NEEDS_DETAIL = ['bad_request', 'unauthorized', 'forbidden', 'too_large', 'bad_cards', 'not_a_play', 'bad_record'];

/** @type {Record<string, string>} */
const TERMS = {
  single: '单张', pair: '对子', triple: '三张', straight: '顺子', 'pair chain': '连对', 'triple chain': '飞机',
  'triple with single': '三带一', 'triple with pair': '三带二', 'airplane with singles': '飞机带单', 'airplane with pairs': '飞机带对',
  'four with singles': '四带二', 'four with pairs': '四带两对', 'small joker': '小王', 'big joker': '大王', joker: '王',
  cards: '张', pairs: '对', triples: '组三张', 'one-deck': '一副牌', 'two-deck': '两副牌',
};

/** Each $n is filled with that group, translated if it is a term. @type {[RegExp, string][]} */
const PATTERNS = [
  [/^\S+ does not beat \S+$/, '点数不够大，压不过'],
  [/: nothing beats the rocket$/, '王炸最大，压不过'],
  [/: only a longer bomb, /, '要用张数更多或点数更大的炸弹，或者王炸'],
  [/: play a higher (.+) of (\d+) cards, or a bomb$/, '要出更大的$1（$2 张），或者炸弹'],
  [/: play a higher (.+), or a bomb$/, '要出更大的$1，或者炸弹'],
  [/a play has at most (\d+) cards, this has (\d+)$/, '一手最多 $1 张，这里有 $2 张'],
  [/the rocket needs all four jokers$/, '王炸需要四张王'],
  [/(\w+ joker|\w+) and (\w+ joker|\w+) are not a pair$/, '$1 和 $2 不成对'],
  [/singles and pairs cannot be played together$/, '单张和对子不能一起出'],
  [/a (2|joker) cannot be in a (.+)$/, '$2里不能有$1'],
  [/a ([a-z ]+) cannot skip a rank, and this has no (.+)$/, '$1必须连续，缺少 $2'],
  [/a ([a-z ]+) needs (\d+) (\w+), this has (\d+)$/, '$1至少要 $2 $3，现在只有 $4 $3'],
  [/an airplane's pairs must run in a row/, '本桌规则：飞机带的对子必须在 3 到 A 之间相连'],
  [/attached pairs must be of different ranks$/, '带的对子点数不能相同'],
  [/a triple takes one single card or one pair, not /, '三张只能带一张单牌或一对'],
  [/a triple takes one pair, not /, '三张只能带一对'],
  [/triples take \w+ single cards or \w+ pairs, not /, '飞机的每组三张要各带一张单牌，或各带一对'],
  [/triples take \w+ pairs, not /, '飞机的每组三张要各带一对'],
  [/a bomb cannot be played with other cards$/, '炸弹不能带牌'],
  [/two bombs cannot be played together$/, '两个炸弹不能一起出'],
  [/four of a kind takes two single cards or two pairs/, '四张只能带两张单牌或两对'],
  [/the two jokers cannot both be attached$/, '不能同时带大小王'],
  [/attached cards must all differ in rank$/, '本桌规则：带的单牌点数必须各不相同'],
  [/at most three cards of one rank can be attached$/, '同一点数最多带三张'],
  [/(".+?") is not a card; /, '$1 不是一张牌；请用 3 到 10、J、Q、K、A、2、小王、大王'],
  [/(one-deck|two-deck) has \w+ (.+?)s?, not \w+$/, '$1里没有这么多张 $2'],
  [/^you hold /, '手里没有这些牌'],
  [/^you lead, /, BY_CODE.must_lead],
  [/X-API-Key/, '这台服务器需要正确的管理员密钥。'],
];

/** @param {string} detail */
function byPattern(detail) {
  for (const [pattern, sentence] of PATTERNS) {
    const groups = pattern.exec(detail);
    if (groups) return sentence.replace(/\$(\d)/g, (_, n) => TERMS[groups[n]] ?? groups[n]);
  }
  return undefined;
}

/** A record's bad move, with its line and its text. @param {string} detail */
function badMove(detail) {
  const parts = /^line (\d+): move(?:s| \d+): (".*?"): (.+)$/.exec(detail);
  return parts && `${BY_CODE.bad_record}：第 ${parts[1]} 行 ${parts[2]}：${byPattern(parts[3]) ?? parts[3]}`;
}

/** @param {string} code @param {string} detail */
export function refusalInChinese(code, detail) {
  const translated = code === 'bad_record' ? badMove(detail) : byPattern(detail);
  if (translated) return translated;
  if (!BY_CODE[code]) return detail;
  return NEEDS_DETAIL.includes(code) ? `${BY_CODE[code]}：${detail}` : BY_CODE[code];
}
