package outside

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

type forfeits struct{}

func (forfeits) Move(view *engine.View) engine.Move { return forfeit(view) }

func serve(plain bool, input string) (string, error) {
	var output strings.Builder
	server := Server{Bot: forfeits{}, Plain: plain, Rules: func(game engine.Rules, _ Protocol) (engine.Rules, error) { return game, nil }}
	err := server.Serve(strings.NewReader(input), &output)
	return output.String(), err
}

const leadRequest = `{"history":[[],[]],"own":[` + low + `],"publiccard":[51,52,53],"landlord":0,"pos":0,"finalbid":1}`

func TestServeKeepsRunningUnlessPlain(t *testing.T) {
	input := `{"requests":[{"own":[` + low + `],"bid":[]}],"responses":[],"time_limit":1}` + "\r\n\n" + leadRequest + "\n" + `{"history":[[],[]]}`
	output, err := serve(false, input)
	require.NoError(t, err)
	assert.Equal(t, []string{`{"response":0}`, keepRunning, `{"response":[0]}`, keepRunning, `{"response":[1]}`, keepRunning}, strings.Fields(output))

	output, err = serve(true, input)
	require.NoError(t, err)
	assert.Equal(t, `{"response":0}`+"\n", output)
}

func TestServeNamesWhatIsWrongWithItsInput(t *testing.T) {
	changed := func(old, instead string) string { return strings.Replace(leadRequest, old, instead, 1) }
	for input, want := range map[string]string{
		``:                                      "ended before any request",
		`hello`:                                 "not a Botzone request",
		strings.Repeat(" ", maxInput+1):         "over 1 MiB",
		`{"requests":[]}`:                       "one more request than responses",
		`{}`:                                    `"own" has 0 cards`,
		`{"own":[` + low + `],"bid":[0,0,0]}`:   "nobody is left to speak",
		`{"own":[` + low + `],"bid":[3]}`:       "turn",
		`{"own":[` + low + `],"bid":[7]}`:       "not 7",
		changed(`[[],[]]`, `[[]]`):              "must have 2 turns",
		changed(`[[],[]]`, `[[],[99]]`):         "turn 0",
		changed(`"pos":0`, `"pos":5`):           "does not fit seat 5",
		changed(`"landlord":0,`, ``):            `needs "landlord"`,
		changed(`"finalbid":1`, `"finalbid":9`): "no deal fits",
		changed(`51,52,53`, `52,53`):            `"publiccard" must have 3 cards`,
		changed(`51,52,53`, `0,52,53`):          "17 cards besides",
		`{"requests":[` + leadRequest + `,{"history":[[],[]]}],"responses":[[17]]}`: "turn 0",
		`{"requests":[` + leadRequest + `,{"history":[[],[]]}],"responses":[1]}`:    `"responses"`,
	} {
		output, err := serve(false, input)
		assert.ErrorContains(t, err, want, "%.200s", input)
		assert.Empty(t, output)
	}
}

func FuzzServe(f *testing.F) {
	f.Add(leadRequest + "\n" + `{"history":[[17],[]]}`)
	f.Add(`{"requests":[{"own":[` + middle + `],"bid":[1]}],"responses":[]}`)
	f.Fuzz(func(t *testing.T, input string) {
		output, err := serve(true, input)
		require.NotEqual(t, err == nil, output == "")
	})
}
