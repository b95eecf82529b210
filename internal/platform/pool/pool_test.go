package pool_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
)

// served gives a pool of one core the jobs in turn while the first is running, and
// returns their clients in the order in which they ran.
func served(t *testing.T, tickets ...pool.Ticket) (clients []any) {
	synctest.Test(t, func(t *testing.T) {
		p, proceed := pool.New(1, 0), make(chan struct{})
		for _, ticket := range tickets {
			go func() {
				assert.NoError(t, p.Run(t.Context(), ticket, func() error {
					<-proceed
					clients = append(clients, ticket.Client)
					return nil
				}))
			}()
			synctest.Wait()
		}
		close(proceed)
		synctest.Wait()
	})
	return clients
}

func TestClientsTakeTurns(t *testing.T) {
	ann, bo, cy := pool.Ticket{Client: "Ann"}, pool.Ticket{Client: "Bo"}, pool.Ticket{Client: "Cy"}
	assert.Equal(t, []any{"Ann", "Bo", "Cy", "Ann", "Bo", "Ann", "Ann"}, served(t, ann, ann, ann, ann, bo, bo, cy))
}

func TestJobsThatAPersonWaitsForGoFirst(t *testing.T) {
	bots, more := pool.Ticket{Client: "bots", Unattended: true}, pool.Ticket{Client: "more bots", Unattended: true}
	ann := pool.Ticket{Client: "Ann"}
	assert.Equal(t, []any{"bots", "Ann", "Ann", "more bots", "bots"}, served(t, bots, bots, more, ann, ann))
}

func TestOnlyAWaitingPersonPressesThePool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, proceed := pool.New(1, 0), make(chan struct{})
		var pressed []bool
		for _, unattended := range []bool{false, true, false} {
			go func() {
				assert.NoError(t, p.Run(t.Context(), pool.Ticket{Unattended: unattended}, func() error { <-proceed; return nil }))
			}()
			synctest.Wait()
			pressed = append(pressed, p.IsPressed(t.Context()))
		}
		close(proceed)
		synctest.Wait()
		assert.Equal(t, []bool{false, false, true}, pressed)
	})
}

// account is a budget that adds up what it is charged.
type account struct{ paid time.Duration }

func (a *account) IsLow() bool { return false }

func (a *account) Admit() (func(time.Duration), error) {
	return func(took time.Duration) { a.paid += took }, nil
}

func lasting(duration time.Duration, result error) func() error {
	return func() error {
		time.Sleep(duration)
		return result
	}
}

func TestAClientPaysForItsJobEvenIfItFailsButNotForItsWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, client, failure := pool.New(1, 1), &account{}, errors.New("refused")
		go func() { assert.NoError(t, p.Offer(t.Context(), lasting(time.Minute, nil))) }()
		synctest.Wait()
		require.ErrorIs(t, p.Offer(pool.WithBudget(t.Context(), client), lasting(time.Second, failure)), failure)
		assert.Equal(t, time.Second, client.paid)
	})
}

func TestAClientThatLeavesGivesUpItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pool.New(1, 1)
		go func() { assert.NoError(t, p.Offer(t.Context(), lasting(time.Minute, nil))) }()
		synctest.Wait()
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		require.ErrorIs(t, p.Offer(impatient, lasting(0, nil)), context.DeadlineExceeded)
		assert.Equal(t, 1, p.Jobs())
		assert.NoError(t, p.Offer(t.Context(), lasting(0, nil)))
	})
}

func TestAClientWaitsForOnlyOneOfAnothersOfferedJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, greedy := pool.New(1, 8), pool.WithBudget(t.Context(), &account{})
		var solving sync.WaitGroup
		defer solving.Wait()
		for range 8 {
			solving.Go(func() { assert.NoError(t, p.Offer(greedy, lasting(time.Second, nil))) })
			synctest.Wait()
		}
		asked := time.Now()
		require.NoError(t, p.Offer(pool.WithBudget(t.Context(), &account{}), lasting(0, nil)))
		assert.Equal(t, time.Second, time.Since(asked))
	})
}
