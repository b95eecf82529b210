package main_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// springRecords returns n lines of JSON that differ in a name.
func springRecords(t *testing.T, n int) []string {
	record, err := replay.Parse([]byte(springLine))
	require.NoError(t, err)
	lines := make([]string, n)
	for i := range lines {
		record.Seats[0].Name = new(fmt.Sprint("玩家 ", i))
		lines[i] = store.JSON(record) + "\n"
	}
	return lines
}

func TestRecordsFromElsewhereAreImportedAsOverHTTP(t *testing.T) {
	server := apitest.Start(t)
	served := apitest.Start(t).Create(`{"rules": "one-deck", "public": true}`).PlayOut()
	foreign := served
	foreign.ID, foreign.Listing, foreign.Seats[0].Name = "table-9", &replay.Listing{Public: true}, new("小李")
	foreign.CreatedAt = foreign.CreatedAt.AddDate(-1, 0, 0)
	records := []string{springLine, served.Text(), store.JSON(foreign)}
	windows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Join(records, "\r\n"))
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "对局 1.txt")
	require.NoError(t, os.WriteFile(file, []byte(windows), 0o600))

	run := runTransfer(t, strings.Join(records, "\n"), "import", file, "-", "--collection", " "+exportClub, "--db", server.DB)
	require.Zero(t, run.status, run.stderr)
	assert.Equal(t, "3 games imported, 3 there already, 0 refused\n", run.stdout)
	for _, body := range records {
		record := apitest.Read[replay.Record](server.Post("/replays?"+exportClubQuery, "", body), http.StatusOK)
		assert.NotEqual(t, served.ID, record.ID)
		assert.Equal(t, replay.SourceImport, record.Source)
	}
	assert.Len(t, apitest.Read[apitest.List[wire.Summary]](server.Get("/replays?"+exportClubQuery, ""), http.StatusOK).Data, 3)
	assert.Empty(t, apitest.Read[apitest.List[wire.Summary]](server.Get("/replays", ""), http.StatusOK).Data)
}

func TestABadRecordIsReportedByItsLineAndStopsNothing(t *testing.T) {
	db, lines := testdb.New(t), springRecords(t, 150)
	lines[0] = "this is no record\n"
	lines[63] = lines[63][:200] + "\n"
	lines[64] = strings.Replace(springLine, "0,XD", "0,33", 1) + "\n"
	lines[99] = `{"seed": "` + strings.Repeat("x", replay.MaxRecordBytes) + "\"}\n"
	lines[149] = lines[149][:300]

	run := runTransfer(t, strings.Join(lines, ""), "import", "--db", db)
	assert.Equal(t, 1, run.status)
	assert.Equal(t, "145 games imported, 0 there already, 5 refused\n", run.stdout)
	assert.Regexp(t, `(?s)standard input: line 1: .*line 64: .*line 65: move 6: .*line 100: .*at most.*line 150: .*5 of 150 records were refused`, run.stderr)
	assert.Equal(t, 145, strings.Count(exportOf(t, db), "\n"))
}

func TestImportReportsWhatItCannotRestore(t *testing.T) {
	first, second := testdb.New(t), testdb.New(t)
	for _, db := range []string{first, second} {
		require.Zero(t, runTransfer(t, springLine, "import", "--db", db).status)
	}
	line, there := exportOf(t, first), exportOf(t, second)
	record, err := replay.Parse([]byte(there))
	require.NoError(t, err)

	run := runTransfer(t, line, "import", "--db", second)
	assert.Zero(t, run.status)
	assert.Contains(t, run.stderr, "was imported here before, and keeps the id "+record.ID)

	for _, c := range []struct{ old, new, cause string }{
		{`"name":null`, `"name":"Ann"`, "the id " + record.ID + " is taken by a different game"},
		{`"source":"import"`, `"source":"server"`, "seed: it is missing"},
		{`"version":7`, `"version":-1`, "a number is below 0"},
		{`"version":7`, `"version":"7"`, "its table is not as an export writes it"},
		{`"version":7`, `"version":7,"next_game_id":"x"`, "a game's id is"},
		{`"import_hash":"`, `"import_hash":"x`, "a hash is"},
		{`[{},{},{}]`, `[{},{},{},{}]`, "need 3 entries"},
	} {
		run := runTransfer(t, there+strings.Replace(there, c.old, c.new, 1), "import", "--db", second)
		assert.Equal(t, 1, run.status)
		assert.Equal(t, "0 games imported, 1 there already, 1 refused\n", run.stdout)
		assert.Regexp(t, "line 2: .*"+c.cause, run.stderr)
	}
	assert.Equal(t, there, exportOf(t, second))
}

func TestImportChecksItsArgumentsBeforeItMakesADatabase(t *testing.T) {
	folder := t.TempDir()
	db := filepath.Join(folder, "games.db")
	for cause, args := range map[string][]string{
		"missing.txt cannot be read": {"-", filepath.Join(folder, "missing.txt")}, "is a folder": {folder},
		"collection is a secret": {"--collection", ""},
	} {
		run := runTransfer(t, springLine, append([]string{"import", "--db", db}, args...)...)
		assert.Equal(t, 1, run.status)
		assert.Contains(t, run.stderr, cause)
		assert.NoFileExists(t, db)
	}
}

func TestAnInterruptedImportIsFinishedByRunningItAgain(t *testing.T) {
	db, lines := testdb.New(t), springRecords(t, 100)
	command := exec.Command(apitest.Binary(t), "import", "--db", db)
	stdin, err := command.StdinPipe()
	require.NoError(t, err)
	stderr, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	// The bad line is reported once its batch is stored. The input stays open.
	_, err = io.WriteString(stdin, "bad\n"+strings.Join(lines[:70], ""))
	require.NoError(t, err)
	news := bufio.NewReader(stderr)
	_, err = news.ReadString('\n')
	require.NoError(t, err)
	require.NoError(t, command.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(news)
	require.NoError(t, err)
	assert.Contains(t, string(rest), "interrupted; run it again")
	require.Error(t, command.Wait())

	run := runTransfer(t, strings.Join(lines, ""), "import", "--db", db)
	assert.Equal(t, "37 games imported, 63 there already, 0 refused\n", run.stdout)
}

func TestImportTakesAnEncodingAndWarnsWithoutOne(t *testing.T) {
	db, file := testdb.New(t), "Name 0: M\xfcller\nSeed: 1\nResult: abandoned\n"
	guessed := runTransfer(t, file, "import", "--db", db)
	require.Zero(t, guessed.status, guessed.stderr)
	assert.Contains(t, guessed.stderr, "standard input: warning: line 1: the text is not UTF-8, and was taken as GBK")

	stated := runTransfer(t, file, "import", "--db", db, "--encoding", "windows-1252")
	assert.NotContains(t, stated.stderr, "warning")
	assert.Contains(t, runTransfer(t, "", "export", "--db", db).stdout, "Müller")
	assert.Contains(t, runTransfer(t, file, "import", "--db", db, "--encoding", "ansi").stderr, `--encoding: "ansi" is not an encoding`)
}
