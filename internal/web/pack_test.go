package web_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestImportingAPackOfBotzonesMatches(t *testing.T) {
	var allPassed *engine.Game
	for seed := uint64(0); allPassed == nil; seed++ {
		if game := enginetest.BotzoneGame(t, "botzone", seed, 1000); game.Moves()[3].Seat == 0 && game.View(0).Seats[0].Bid == 0 {
			allPassed = game
		}
	}
	log, file := enginetest.BotzoneLog(allPassed), filepath.Join(t.TempDir(), "1-100.matches")
	require.NoError(t, os.WriteFile(file, []byte(log+log+`{"log": []}`), 0o600))
	p := newTab(t, serve(t).URL)
	p.open("")
	p.click("#import")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#record-file"), []string{file}))
	p.sees("#pack-counts", "1 imported, 1 there already, 1 refused.")
	p.sees("dialog .problem", "does not end with the judge's finish")
	p.click("#show-imported")
	p.click("#replays .game")
	p.until(`$('#moves')?.textContent.split('No bid').length === 4`)
}
