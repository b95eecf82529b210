// Package engine plays Dou Dizhu with one deck and three seats, or two decks
// and four.
//
// A game is its [Setup] and its moves: [NewGame] deals, [Game.Apply] checks and
// makes a move, and [Game.View] gives what one seat may know. [Rules] reads and
// compares plays without a game. Search code uses [Position], which knows only
// ranks, trusts its caller and never allocates.
//
// An error is a [Refusal], which has a reason and a text that a player can read,
// and matches one of the Err values under [errors.Is].
package engine
