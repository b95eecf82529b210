package limit

import (
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

func TestSmallUploadsAreBoundedTooAndARefusalHoldsNothing(t *testing.T) {
	limiter := New(Config{RequestsPerSecond: 1}, clockwork.NewFakeClock())
	var done func()
	for range allUploads / smallBody {
		var err error
		done, err = limiter.Upload(nil, 1)
		require.NoError(t, err)
	}
	client := limiter.Client(numbered(0))
	_, err := limiter.Upload(client, 1)
	assert.ErrorIs(t, err, problem.Unavailable)
	assert.True(t, client.isIdle())

	done()
	_, err = limiter.Upload(client, 1)
	assert.NoError(t, err)
	assert.False(t, client.isIdle())
}
