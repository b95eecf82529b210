//go:build unix

package outside

import (
	"context"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/doudizhu/doudizhu/engine"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// In a script, hear reads a line and logs it, and keep answers and asks to keep running.
const prelude = `hear() { read -r line && printf '%s\n' "$line" >> heard; }
keep() { printf '%s\n\n%s\n' "$1" '` + keepRunning + `'; }
`

// sit runs a script in a folder of its own.
func sit(t *testing.T, limit time.Duration, script string) *Seat {
	t.Chdir(t.TempDir())
	program, err := NewProgram(EitherGame, []string{"sh", "-c", prelude + script})
	require.NoError(t, err)
	seat := program.Sit(limit)
	t.Cleanup(seat.Close)
	return seat
}

// sitPatiently is [sit] with no early end to the input, which a busy machine would bring about.
func sitPatiently(t *testing.T, script string) *Seat {
	seat := sit(t, time.Minute, script)
	seat.program.keepsRunning.Store(true)
	return seat
}

func heard(t *testing.T) []string {
	text, err := os.ReadFile("heard")
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func move(t *testing.T, seat *Seat, game *engine.Game) string {
	made, err := seat.Move(t.Context(), turnOf(game))
	require.NoError(t, err)
	_, err = game.Apply(made)
	require.NoError(t, err)
	return made.String()
}

// farmersTurn is seat 1's turn number n, when the landlord leads its cards one by one and all pass.
func farmersTurn(t *testing.T, n int) *engine.Game {
	moves := []any{[]int{0}}
	for card := 1; card <= n; card++ {
		moves = append(moves, []int{}, []int{}, []int{card})
	}
	return sortedGame(t, engine.OneDeck(), 0, false, moves...)
}

const firstRequest = `{"requests":[{"history":[[],[0]],"own":[` + middle + `],"publiccard":[51,52,53]}`

func TestAPlainProgramGetsItsDataBackForOneTurn(t *testing.T) {
	seat := sitPatiently(t, `hear; case $line in *data*) echo '{"response":[]}';; *) echo '{"response":[],"data":{"a": "é"},"globaldata":"g"}';; esac`)
	for turn := range 3 {
		assert.Equal(t, "pass", move(t, seat, farmersTurn(t, turn)))
	}
	assert.Nil(t, seat.Fault())
	assert.Equal(t, []string{
		firstRequest + `],"responses":[]}`,
		firstRequest + `,{"history":[[],[1]]}],"responses":[[]],"data":{"a":"é"},"globaldata":"g"}`,
		firstRequest + `,{"history":[[],[1]]},{"history":[[],[2]]}],"responses":[[],[]],"globaldata":"g"}`,
	}, heard(t))
}

func TestAProgramKeepsRunningWhileItAsksTo(t *testing.T) {
	for name, leaves := range map[string]string{"by not asking": `hear; echo []`, "quietly": `hear; keep []`} {
		t.Run(name, func(t *testing.T) {
			seat := sitPatiently(t, `hear; keep []; `+leaves)
			for turn := range 3 {
				move(t, seat, farmersTurn(t, turn))
			}
			assert.Nil(t, seat.Fault())
			assert.Equal(t, []string{
				firstRequest + `],"responses":[]}`,
				`{"history":[[],[1]]}`,
				firstRequest + `,{"history":[[],[1]]},{"history":[[],[2]]}],"responses":[[],[]]}`,
			}, heard(t))
		})
	}
}

func TestAProgramStartsAnewWhenAClockHasMovedForIt(t *testing.T) {
	for answer, nextTurn := range map[string]int{"[17]": 1, "[]": 2} {
		seat := sitPatiently(t, `while hear; do keep `+answer+`; done`)
		move(t, seat, farmersTurn(t, 0))
		move(t, seat, farmersTurn(t, nextTurn))
		assert.Contains(t, heard(t)[1], `"responses":[[]`, answer)
	}
}

func TestAProgramStartsAnewAfterARedeal(t *testing.T) {
	seat := sitPatiently(t, `while hear; do keep '{"response":0,"data":"old"}'; done`)
	game, err := engine.NewGame(engine.Setup{Rules: engine.OneDeck(), Seed: "1"})
	require.NoError(t, err)
	for game.Phase() != engine.PhaseFinished {
		if game.Turn() == 0 {
			move(t, seat, game)
		} else {
			_, err = game.Apply(forfeit(turnOf(game)))
			require.NoError(t, err)
		}
	}
	require.Len(t, heard(t), 3)
	for _, line := range heard(t) {
		assert.Regexp(t, `^\{"requests":\[\{"own":[^{]*\}\],"responses":\[\]\}$`, line)
	}
}

func TestAProgramMayReadToTheEndOfItsInput(t *testing.T) {
	seat := sit(t, time.Minute, `cat >> heard; echo []`)
	for turn := range 2 {
		move(t, seat, farmersTurn(t, turn))
		assert.True(t, seat.program.readsToEnd.Load(), "so later turns do not wait")
	}
	assert.Nil(t, seat.Fault())
	assert.Len(t, heard(t), 2)
}

func TestASlowStarterStillKeepsRunning(t *testing.T) {
	seat := sit(t, time.Minute, `[ -e heard ] || sleep 1.5; while hear; do keep []; done`)
	move(t, seat, farmersTurn(t, 0))
	move(t, seat, farmersTurn(t, 1))
	assert.Nil(t, seat.Fault())
	assert.Equal(t, `{"history":[[],[1]]}`, heard(t)[len(heard(t))-1])
}

func TestAProgramIsToldTheRulesAndNoSecrets(t *testing.T) {
	t.Setenv("DOUDIZHU_TOKEN", "secret")
	t.Setenv("ITS_OWN", "kept")
	move(t, sitPatiently(t, `echo "$DOUDIZHU_TOKEN,$ITS_OWN,$DOUDIZHU_RULES,$DOUDIZHU_OPTIONS" > heard; echo []`), farmersTurn(t, 0))
	assert.Regexp(t, `^,kept,one-deck,\{"bidding":"points",`, heard(t)[0])
}

func TestEasyMovesWhereTheProtocolHasNoRequest(t *testing.T) {
	seat := sitPatiently(t, `hear; exit 1`)
	game := sortedGame(t, preset(t, "botzone", engine.Options{Bidding: engine.BiddingGrab, Doubling: new(true)}), 0, true)
	for game.Phase() != engine.PhasePlaying {
		move(t, seat, game)
	}
	assert.NoFileExists(t, "heard")
}

// leavesAChild starts a script whose processes all hold a pipe, which ends when the last of them has gone.
const leavesAChild = `exec 9> alive; sleep 600 & echo >&9; `

func watchProcesses(t *testing.T) (started func(), gone func()) {
	require.NoError(t, syscall.Mkfifo("alive", 0o600))
	running, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		pipe, err := os.Open("alive")
		if assert.NoError(t, err) {
			defer pipe.Close()
			_, _ = pipe.Read(make([]byte, 1))
			close(running)
			_, _ = io.Copy(io.Discard, pipe)
		}
	}()
	return func() { <-running }, func() {
		select {
		case <-ended:
		case <-time.After(time.Minute):
			t.Fatal("a process was left behind")
		}
	}
}

func TestFaults(t *testing.T) {
	for name, test := range map[string]struct {
		script string
		want   Fault
	}{
		"a crash":              {`printf 'oh\033[2J\r\nno' >&2; exit 3`, Fault{Kind: Crash, Detail: "exit status 3", LastWords: "oh\uFFFD[2J\nno"}},
		"a crash on leaving":   {`echo [0]; kill -9 $$`, Fault{Kind: Crash, Detail: "signal: killed", Output: "[0]"}},
		"no answer":            {`true`, Fault{Kind: NotJSON, Detail: "it wrote no answer"}},
		"an illegal move":      {`echo oops >&2; keep []; wait`, Fault{Kind: IllegalMove, Detail: "you lead, so you must play", Output: "[]", LastWords: "oops"}},
		"endless output":       {`yes abcd`, Fault{Kind: TooMuchOutput, Detail: "it wrote over 1 MiB in one turn", Output: strings.Repeat("abcd\n", 99) + "abcd…"}},
		"very many last words": {`yes abcd | head -n 100000 >&2; exit 1`, Fault{Kind: Crash, Detail: "exit status 1", LastWords: "…" + strings.Repeat("abcd\n", 99) + "abcd"}},
	} {
		t.Run(name, func(t *testing.T) {
			seat := sitPatiently(t, leavesAChild+`hear; `+test.script)
			_, gone := watchProcesses(t)
			game := sortedGame(t, engine.OneDeck(), 2, false)
			assert.Equal(t, "3", move(t, seat, game))
			gone()
			want := test.want
			want.Seat, want.Hand, want.Instead = 2, "333344445555666672BR", "3"
			want.Request = `{"history":[[],[]],"own":[` + low + `,51,52,53],"publiccard":[51,52,53]}`
			assert.Equal(t, &want, seat.Fault())

			assert.Equal(t, "pass", move(t, seat, farmersTurn(t, 0)))
			assert.Len(t, heard(t), 1, "it is not asked again")
		})
	}
}

func TestATimeOutInTheBiddingIsAPass(t *testing.T) {
	for _, script := range []string{`sleep 600`, `exec >&- 2>&- <&-; sleep 600`, `yes >&2`, `echo 3; sleep 600`} {
		seat := sit(t, 50*time.Millisecond, script)
		assert.Equal(t, "pass", move(t, seat, sortedGame(t, engine.OneDeck(), 0, true)))
		assert.Equal(t, TimeOut, seat.Fault().Kind, script)
	}
}

func TestAProgramThatReadsNothingHoldsNobodyUp(t *testing.T) {
	seat := sit(t, 50*time.Millisecond, `sleep 600`)
	seat.data = encode(strings.Repeat("x", maxData))
	move(t, seat, farmersTurn(t, 0))
	assert.Equal(t, TimeOut, seat.Fault().Kind)
}

func TestNoProcessOutlivesItsSeat(t *testing.T) {
	for _, script := range []string{`echo []`, `trap '' TERM; keep []; wait`} {
		seat := sitPatiently(t, leavesAChild+script)
		_, gone := watchProcesses(t)
		move(t, seat, farmersTurn(t, 0))
		seat.Close()
		gone()
		assert.Nil(t, seat.Fault())
	}
}

func TestAnInterruptionIsNoFault(t *testing.T) {
	seat := sitPatiently(t, leavesAChild+`wait`)
	started, gone := watchProcesses(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		started()
		cancel()
	}()
	_, err := seat.Move(ctx, turnOf(farmersTurn(t, 0)))
	assert.ErrorIs(t, err, context.Canceled)
	assert.Nil(t, seat.Fault())
	gone()
}

func TestAProgramThatCannotStartIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("mybot", []byte("print()"), 0o600))
	for command, want := range map[string]string{"": "is empty", "./mybot": "permission denied", "mybot": "write ./mybot", "./other": "no such file"} {
		_, err := NewProgram(EitherGame, []string{command})
		assert.ErrorContains(t, err, want)
	}
	require.NoError(t, os.Chmod("mybot", 0o700))
	program, err := NewProgram(EitherGame, []string{"./mybot"})
	require.NoError(t, err)
	_, err = program.Sit(time.Minute).Move(t.Context(), turnOf(farmersTurn(t, 0)))
	assert.ErrorContains(t, err, `cannot start "./mybot"`)
}
