package replay_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The landlord wins this game after two bombs and a spring, so the stake is eight times the bid.
const (
	lordsHand, nextHand, lastHand = "3456789TJQKA222XD", "33344455566677788", "8999TTTJJJQQQKKKA"
	lineHands, lineMoves          = lordsHand + ";" + nextHand + ";" + lastHand + ";AA2", "0,3456789TJQKA;0,AA;0,2222;0,XD"
	lineBySeat                    = lastHand + ";" + lordsHand + ";" + nextHand + ";AA2; lord=1; point=3; first_call=2; "
)

func TestScoresTellTheBid(t *testing.T) {
	for scores, want := range map[string]struct {
		bid    int
		warned bool
	}{
		"[16 -8 -8]": {1, false}, ";[32, -16, -16];": {2, false}, " [48 -24 -24] # a spring; [1]": {3, false},
		"[24 -12 -12]": {3, true}, "[8 -4 -4]": {1, true}, "[96 -48 -48]": {3, true}, "[48 -16 -32]": {2, true},
	} {
		reading := read(t, lineHands+";"+lineMoves+scores)
		assert.Equal(t, want.bid, *reading.Record.Deal.Bid, scores)
		assert.Equal(t, []int{16 * want.bid, -8 * want.bid, -8 * want.bid}, reading.Record.Result.Scores, scores)
		assert.Equal(t, want.warned, len(reading.Warnings) == 1, scores)
	}
	assert.Equal(t, []string{"line 1: the scores [18 -9 -9] count the doublings another way, so the game has ours: [24 -12 -12], at a bid of 3"},
		warningsOf(read(t, lineHands+";0,AA;1,P;0,3;1,4;0,2222;0,XD;0,456789TJQKA[18 -9 -9]")))
}

func TestMovesCountFromTheLandlord(t *testing.T) {
	record := parse(t, lineBySeat+"0,3;1,4;2,8;0,2222;0,456789TJQKA;0,AA;0,XD; [-12, 24, -12]; # AA,P;[5.5, 1.5];")
	assert.Equal(t, []int{1, 3, 2}, []int{*record.Deal.Landlord, *record.Deal.Bid, record.Deal.FirstBidder})
	assert.Equal(t, []int{1, 2, 0, 1}, []int{record.Moves[0].Seat, record.Moves[1].Seat, record.Moves[2].Seat, record.Moves[3].Seat})
	assert.Equal(t, []int{-12, 24, -12}, record.Result.Scores)

	want := parse(t, lineBySeat+lineMoves)
	assert.Equal(t, want, parse(t, edited(t, lineBySeat, "first_call", "learn=0; first")+lineMoves))
	assert.Len(t, read(t, lineBySeat+lineMoves+";[-12, 24, -12]").Warnings, 1, "the point stands, whatever the scores")
}

func TestLabelledLines(t *testing.T) {
	want := parse(t, lineHands+";"+lineMoves)
	labelled := strings.ReplaceAll("Cards:"+lineHands+" Game process:"+lineMoves, "T", "10")
	assert.Equal(t, want, parse(t, labelled))
	assert.Equal(t, want.Result, parse(t, lordsHand+"AA2;"+nextHand+";"+lastHand+";"+lineMoves).Result, "the kitty is in the first hand")

	outcomes := readAll(t, strings.NewReader(typedGame()+labelled+"\n"+typedGame()+lineBySeat+lineMoves))
	require.Len(t, outcomes, 4)
	for _, read := range outcomes {
		assert.Empty(t, read.fault)
	}
}

func TestSlipsInScoredLines(t *testing.T) {
	assertEditsRefused(t, lineBySeat+lineMoves+"; [-24, 48, -24]", [][3]string{
		{"0,AA", "0,KK", `line 1: move 3: "0,KK": you hold no K`},
		{"0,3456789TJQKA", "1,33", `line 1: move 0: "1,33": it is seat 0's turn, not seat 1's`},
		{";0,XD", "", `line 1: move 6: "0,2222": the moves do not finish the game: seat 1 is still to move`},
		{"[-24, 48, -24]", "[48, -24, -24]", "line 1: result: the moves give [-24 48 -24] at a bid of 3, and no way of counting doublings makes that [48 -24 -24]"},
		{"[-24, 48, -24]", "[-25, 50, -25]", "line 1: result: the moves give [-24 48 -24] at a bid of 3, and no way of counting doublings makes that [-25 50 -25]"},
		{", -24]", "]", `line 1: result: "[-24, 48]" is not 3 scores at the end of the line, as in [12 -6 -6]`},
		{"lord=1", "lord=3", "line 1: deal: the seats are numbered 0 to 2, and there is no seat 3"},
		{"point", "points", `line 1: deal: "points" is no setting; they are lord, point, first_call, first and learn`},
		{lordsHand, lordsHand[1:], "line 1: deal: hand 1 needs 17 cards as dealt, and has 16"},
	})
}
