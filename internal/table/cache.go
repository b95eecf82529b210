package table

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
)

// keepIdle is how long a live game stays in memory after its last use.
const keepIdle = time.Minute

// entry is one game in memory.
type entry struct {
	id string
	// semaphore is the lock on changing latest. It is a channel so that a request can give up.
	semaphore chan struct{}
	latest    atomic.Pointer[snapshot] // nil until loaded
	// client is the first one with limits to change the game here, whose turns its bots share.
	client atomic.Value

	// Guarded by Service.mu.
	users    int
	lastUsed time.Time
	driven   bool // a goroutine is making its bots' moves
}

// acquire keeps a game's entry in memory until it is released.
func (s *Service) acquire(id string) *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[id]
	if e == nil {
		e = &entry{id: id, semaphore: make(chan struct{}, 1)}
		s.entries[id] = e
	}
	e.users++
	return e
}

func (s *Service) release(e *entry) {
	now := s.config.Clock.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	e.users--
	e.lastUsed = now
	if e.users == 0 && e.latest.Load() == nil {
		delete(s.entries, e.id)
	}
}

func (s *Service) evictIdle(now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, e := range s.entries {
		if e.users == 0 && (now.Sub(e.lastUsed) >= keepIdle || e.latest.Load().phase() == engine.PhaseFinished) {
			delete(s.entries, id)
		}
	}
}

func (e *entry) lock(ctx context.Context) error {
	select {
	case e.semaphore <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *entry) unlock() { <-e.semaphore }

// publish shows a committed state to everybody, or with nil says that the game
// is gone. The caller holds the lock.
func (e *entry) publish(next *snapshot) {
	if previous := e.latest.Swap(next); previous != nil {
		previous.next = next
		close(previous.changed)
	}
}

// current returns the game as the database has it now, so that a client sees
// its own move even if another server made it.
func (s *Service) current(ctx context.Context, e *entry) (*snapshot, error) {
	if cached := e.latest.Load(); cached != nil {
		if version, err := s.config.Store.Version(ctx, e.id); err == nil && version == cached.row.Version {
			return cached, nil
		}
	}
	if err := e.lock(ctx); err != nil {
		return nil, err
	}
	defer e.unlock()
	return s.refresh(ctx, e)
}

// refresh is current for a caller that holds the lock.
func (s *Service) refresh(ctx context.Context, e *entry) (*snapshot, error) {
	latest, err := s.reloadIfStale(ctx, e.id, e.latest.Load())
	if errors.Is(err, store.ErrNotFound) || err == nil && latest != e.latest.Load() {
		e.publish(latest)
	}
	return latest, err
}

func (s *Service) reloadIfStale(ctx context.Context, id string, cached *snapshot) (*snapshot, error) {
	if cached != nil {
		version, err := s.config.Store.Version(ctx, id)
		if err != nil {
			return nil, err
		}
		if version == cached.row.Version {
			return cached, nil
		}
	}
	rows, err := s.config.Store.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	return snapshotOf(rows)
}

// admit is current for a caller who is to be shown the game. Nobody who may see a board ever
// loses that right, so a wait or a stream asks once.
func (s *Service) admit(ctx context.Context, e *entry, caller store.Caller) (*snapshot, error) {
	latest, err := s.current(ctx, e)
	if err == nil {
		_, err = s.config.Store.Admit(ctx, &latest.row, latest.seats, caller)
	}
	return latest, err
}

// look returns a game as it stands, and the caller's seat in it.
func (s *Service) look(ctx context.Context, id string, caller store.Caller) (*snapshot, int, error) {
	e := s.acquire(id)
	defer s.release(e)
	latest, err := s.admit(ctx, e, caller)
	if err != nil {
		return nil, 0, err
	}
	latest, leave := s.attend(ctx, e, latest, caller)
	leave()
	seat, err := store.SeatOf(latest.seats, caller)
	return latest, seat, err
}
