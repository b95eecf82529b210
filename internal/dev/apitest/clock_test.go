package apitest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestATickerFiresOnceForALeapAndKeepsItsBeat(t *testing.T) {
	clock := newClock(time.Unix(0, 0))
	ticker := clock.NewTicker(time.Second)
	ticksAfter := func(by time.Duration) (ticks int) {
		for clock.Advance(by); len(ticker.Chan()) > 0; ticks++ {
			<-ticker.Chan()
		}
		return ticks
	}
	assert.Equal(t, 1, ticksAfter(100*365*24*time.Hour+400*time.Millisecond))
	assert.Equal(t, []int{0, 1}, []int{ticksAfter(599 * time.Millisecond), ticksAfter(time.Millisecond)})
	ticker.Stop()
	assert.Zero(t, ticksAfter(time.Hour))
}
