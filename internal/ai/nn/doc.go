// Package nn runs the two networks of each game on positions of the card play.
//
// The player network sees only the [engine.View] of the seat to move. [Decide]
// asks it for the best play, for the probability of any play, and for likely
// deals of the unseen cards. The judge sees a [State], in which every hand is
// open, and [Judge] asks it how such states will end.
//
// Neither network ever saw a position with one legal action, so this package
// plays forced actions through before it asks. docs/networks.md gives the
// computation and the inputs.
//
// It panics in a game that has no networks: ask [tuning.CheckNetworks] first.
package nn

//go:generate go run -C asm . -pkg nn -out ../avx_amd64.s -stubs ../avx_amd64.go
