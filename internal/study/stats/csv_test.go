package stats_test

import (
	"bytes"
	"encoding/csv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/study/stats"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestANameNeverBecomesAFormula(t *testing.T) {
	for name, cell := range map[string]string{
		"Ann": "Ann", "小李": "小李", "Mary-Ann": "Mary-Ann", "a=b": "a=b", `a, "b"`: `a, "b"`, "$1": "$1",
		"=1+1": "'=1+1", "+86": "'+86", "-2": "'-2", "@SUM(A1)": "'@SUM(A1)", "＝1＋1": "'＝1＋1",
		"\u200b =1": "'\u200b =1", `"=1`: `'"=1`, "a;=1+1;-2": "a;'=1+1;'-2", ";;=1": ";;'=1",
	} {
		figures := wire.Stats{Players: []wire.PlayerStats{{Name: &name}, {Bot: &name}}}
		rows, err := csv.NewReader(bytes.NewReader(stats.CSV(&figures))).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, []string{"person", cell}, rows[len(rows)-4][:2])
		assert.Equal(t, []string{"bot", cell}, rows[len(rows)-1][:2])
	}
}
