package limit

import (
	"net/netip"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func numbered(i int) netip.Addr {
	return netip.AddrFrom4([4]byte{10, byte(i >> 16), byte(i >> 8), byte(i)})
}

func TestMemoryIsBoundedAndIdleClientsAreForgotten(t *testing.T) {
	clock := clockwork.NewFakeClock()
	limiter := New(Config{CPUPerMinute: time.Second}, clock)
	streaming, inDebt := limiter.Client(numbered(0)), limiter.Client(numbered(1))
	_, err := streaming.OpenStream()
	require.NoError(t, err)
	finish, err := inDebt.Admit()
	require.NoError(t, err)
	finish(10 * time.Second)
	for i := range maxClients {
		limiter.Client(numbered(i))
	}
	assert.Same(t, limiter.Client(numbered(maxClients)), limiter.Client(numbered(maxClients+1)))

	clock.Advance(forgetAfter)
	assert.Same(t, streaming, limiter.Client(numbered(0)))
	assert.Len(t, limiter.clients, 2)
	_, err = limiter.Client(numbered(1)).Admit()
	assert.ErrorContains(t, err, "1s of computing a minute")
}

func TestABudgetIsLowOnceHalfIsUsed(t *testing.T) {
	clock := clockwork.NewFakeClock()
	limited, free := New(Config{CPUPerMinute: time.Second}, clock).Client(numbered(0)), New(Config{}, clock).Client(numbered(0))
	for _, low := range []bool{false, true} {
		for _, client := range []*Client{limited, free} {
			finish, err := client.Admit()
			require.NoError(t, err)
			finish(300 * time.Millisecond)
		}
		assert.Equal(t, []bool{low, false}, []bool{limited.IsLow(), free.IsLow()})
	}
	clock.Advance(10 * time.Second)
	assert.False(t, limited.IsLow())
}

func TestAClientCannotFillAPoolsBacklog(t *testing.T) {
	client := New(Config{CPUPerMinute: time.Second}, clockwork.NewFakeClock()).Client(numbered(0))
	var finish func(time.Duration)
	for range maxJobs {
		var err error
		finish, err = client.Admit()
		require.NoError(t, err)
	}
	_, err := client.Admit()
	assert.ErrorContains(t, err, "at once")
	finish(time.Millisecond)
	_, err = client.Admit()
	assert.NoError(t, err)
}
