package load

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPercentilesAndRate(t *testing.T) {
	measured := timing{elapsed: 4 * time.Second}
	for took := time.Duration(200); took > 0; took-- {
		measured.took = append(measured.took, took)
	}
	assert.EqualValues(t, 100, measured.percentile(0.5))
	assert.EqualValues(t, 198, measured.percentile(0.99))
	assert.Equal(t, 50.0, measured.perSecond())
}

func TestContendersTakeTurnsAndTheWarmUpIsNotCounted(t *testing.T) {
	var order string
	named := func(name string) contender {
		return func(t *timing, duration time.Duration) error {
			order += name
			t.elapsed += duration
			return nil
		}
	}
	timings, err := alternate(time.Second, named("a"), named("b"))
	require.NoError(t, err)
	assert.Equal(t, "abababababab", order)
	assert.Equal(t, []timing{{elapsed: time.Second}, {elapsed: time.Second}}, timings)
}
