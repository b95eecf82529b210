package replay_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/replay"
)

func botzoneLog(t require.TestingT, preset string, mostMoves int) string {
	return enginetest.BotzoneLog(enginetest.BotzoneGame(t, preset, 7, mostMoves))
}

func TestBotzoneLogsGiveTheGameThatWasPlayed(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		preset := rapid.SampledFrom([]string{"botzone", "botzone-1"}).Draw(t, "preset")
		game := enginetest.BotzoneGame(t, preset, rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]int{1000, 1000, 1000, 0, 2, 9}).Draw(t, "moves"))
		record := parse(t, enginetest.BotzoneLog(game))
		game.Abandon()
		deal, _ := game.Deal()
		want := must(replay.New(engine.Setup{Rules: game.Rules(), Deal: &deal}, game))
		want.Source = replay.SourceImport
		require.Equal(t, want, record)
	})
}

func TestABotzoneLogIsReadHoweverItWasSaved(t *testing.T) {
	log := botzoneLog(t, "botzone", 1000)
	edited := func(edit func(match map[string]any)) string {
		var match map[string]any
		require.NoError(t, json.Unmarshal([]byte(log), &match))
		edit(match)
		return string(must(json.Marshal(match)))
	}
	dropDisplay := func(match map[string]any) {
		delete(match["log"].([]any)[0].(map[string]any)["output"].(map[string]any), "display")
	}
	var indented bytes.Buffer
	require.NoError(t, json.Indent(&indented, []byte(log), "", " "))
	for about, text := range map[string]string{
		"indented":              indented.String(),
		"with empty initdata":   edited(func(match map[string]any) { match["initdata"] = "" }),
		"dealt in a string":     edited(dropDisplay),
		"with half a character": strings.Replace(log, `"debug":"`, `"debug":"\ud83d`, 1),
		"dealt in an object": edited(func(match map[string]any) {
			dropDisplay(match)
			match["initdata"] = json.RawMessage(match["initdata"].(string))
		}),
	} {
		assert.Equal(t, parse(t, log), parse(t, text), about)
	}
}

func TestTheJudgesMovesForASeatAreTheClocks(t *testing.T) {
	game := enginetest.BotzoneGame(t, "botzone", 7, 1000)
	record := parse(t, strings.ReplaceAll(enginetest.BotzoneLog(game), "[null,null,null]", `["INVALID_BID",null,null]`))
	assert.Equal(t, engine.PlayedOut, record.Result.Reason)
	for _, move := range record.Moves {
		assert.Equal(t, move.Seat == 0, move.By != nil && *move.By == replay.ByClock, move.Seq)
	}
}

func TestABadBotzoneLogIsRefusedWithItsCause(t *testing.T) {
	log := botzoneLog(t, "botzone", 1000)
	changed := func(pattern, to string) string { return regexp.MustCompile(pattern).ReplaceAllString(log, to) }
	for reason, text := range map[phrase.Reason]string{
		"botzone_unfinished": changed(`"finish"`, `"request"`),
		"botzone_no_deal":    changed(`allocation`, `board`),
		"botzone_scores":     changed(`"content":\{"0":-?\d+`, `"content":{"0":0.5`),
		"wrong_result":       changed(`"content":\{"0":-?\d+`, `"content":{"0":1000`),
		"no_such_card":       changed(`"action":\[\d+`, `"action":[54`),
		"not_your_turn":      changed(`"player":\d`, `"player":-1`),
		"record_hand_size":   changed(`"allocation":\[\[\d+,`, `"allocation":[[`),
		"botzone_cards":      changed(`"action":\[\]`, `"action":["33"]`),
		"wrong_type":         `{"log": 1}`,
		"json_broken":        log[:len(log)/2],
	} {
		_, err := replay.Parse([]byte(text))
		require.ErrorIs(t, err, replay.ErrBadRecord, reason)
		assert.Equal(t, reason, phrase.Of(err).Reason, err)
	}
}

func TestALogThatIsCutShortSparesTheRestOfItsPack(t *testing.T) {
	log := botzoneLog(t, "botzone-1", 1000)
	var read []bool
	for chunk, err := range replay.Split(strings.NewReader(log + log[:strings.Index(log, `"log":[`)+7] + "\n" + log)) {
		require.NoError(t, err)
		_, err := chunk.Parse()
		read = append(read, err == nil)
	}
	assert.Equal(t, []bool{true, false, true}, read)
}
