export const guideWords = {
  guide: ['How to play', '玩法说明'],
  'guide.bid': ['Bid.', '叫地主'],
  'guide.bid.text': [
    'Each gets {cards} cards. The highest bid, 1 to 3, makes the landlord, who takes {kitty} more and plays alone against {farmers} farmers.',
    '每人 {cards} 张牌，轮流叫 1 到 3 分。叫分最高的当地主，拿走 {kitty} 张底牌，独自对抗 {farmers} 位农民。',
  ],
  'guide.play': ['Play.', '出牌'],
  'guide.play.text': [
    'The landlord leads. Beat a play with a higher one of the same shape, or pass. When all pass, its player leads. Ranks rise from 3 to A, 2 and the jokers; chains end at A. A bomb beats any other shape, and the rocket beats all.',
    '地主先出。轮到你时，出牌型、张数相同而更大的牌，或者不出；其他人都不出，就由你重新出。从小到大是 3 到 A、2、小王、大王，连牌最大到 A。炸弹能压其他牌型，王炸最大。',
  ],
  'guide.score': ['Win.', '胜负'],
  'guide.score.one-deck': [
    'The first empty hand wins for its side. Each farmer wins or loses the bid, doubled by each bomb or rocket, and by a spring: shutting the other side out.',
    '谁先出完，谁的一方获胜。每位农民输赢所叫的分数；每个炸弹、王炸翻一倍，春天（让对方出不了牌）再翻一倍。',
  ],
  'guide.score.two-deck': [
    'The first empty hand wins for its side. Each farmer wins or loses the bid, doubled by each bomb of 6 or more cards, the rocket, and a spring: shutting the other side out. Bombs have 4 to 8 cards, and the longer wins.',
    '谁先出完，谁的一方获胜。每位农民输赢所叫的分数；每个 6 张及以上的炸弹、王炸翻一倍，春天（让对方出不了牌）再翻一倍。炸弹有 4 到 8 张，张数多的大。',
  ],

  'guide.variants': ['Variants', '特殊玩法'],
  'guide.wild': ['Wild cards.', '癞子'],
  'guide.wild.text': [
    'Once there is a landlord, one rank is turned up: tens in the examples. Its cards stand for any rank but a joker. On their own, or as a single kicker, they keep their rank.',
    '确定地主后翻出一个点数作癞子（例子中是 10），可以当王以外的任何牌。只出癞子，或把癞子作为带的单牌时，按原来的点数算。',
  ],
  'guide.grades': ['Their bombs.', '软炸、硬炸'],
  'guide.grades.text': [
    'A soft bomb has a wild card, and doubles. Any hard bomb beats it, then come the four wild cards and the rocket. These double twice.',
    '带癞子的是软炸，2 倍。硬炸大过任何软炸，再往上是纯癞子炸和王炸，都是 4 倍。',
  ],
  'guide.clumped': ['No shuffle.', '不洗牌'],
  'guide.clumped.text': ['The pack is hardly mixed, so bombs are common.', '牌几乎不洗就发，炸弹特别多。'],
  'guide.showing': ['Showing.', '明牌'],
  'guide.showing.text': ['Before the first lead the landlord may lay the hand open, which doubles.', '地主出第一手牌之前可以亮出手牌，输赢翻一倍。'],
  'guide.ceiling': ['Ceiling.', '封顶'],
  'guide.ceiling.text': ['A table may limit what a farmer wins or loses.', '牌桌可以规定每位农民输赢的上限。'],
};
