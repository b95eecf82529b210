package table

import (
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
)

// catchUpWidth games are read again at once, which leaves connections for requests.
const catchUpWidth = 4

// followPeers wakes those who wait here for changes that other servers make.
// Nothing else depends on it: every request checks the database for itself.
func (s *Service) followPeers() {
	s.config.Store.Follow(s.running, s.catchUp, func(err error) { s.report("news from other servers is held up", err) })
}

// catchUp reads again the games in use that have changed, or all of them for
// nil. It fails if the database does.
func (s *Service) catchUp(changed store.Versions) error {
	group, failed := errgroup.WithContext(s.running)
	group.SetLimit(catchUpWidth)
	for _, id := range s.inUse(changed) {
		if failed.Err() != nil {
			break
		}
		group.Go(func() error {
			err := problem.Recovered(func() error { return s.catchUpWith(id, changed) })
			if problem.Is(err, problem.Internal) {
				s.report("a game cannot be followed", err)
			} else if problem.Is(err, problem.Unavailable) {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

func (s *Service) inUse(changed store.Versions) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	ids := slices.Collect(maps.Keys(changed))
	if changed == nil {
		ids = slices.Collect(maps.Keys(s.entries))
	}
	return slices.DeleteFunc(ids, func(id string) bool { return s.entries[id] == nil || s.entries[id].users == 0 })
}

func (s *Service) catchUpWith(id string, changed store.Versions) error {
	e := s.acquire(id)
	defer s.release(e)
	knows := func() bool {
		latest := e.latest.Load()
		return changed != nil && latest != nil && latest.row.Version >= changed[id]
	}
	if knows() {
		return nil
	}
	if err := e.lock(s.running); err != nil {
		return err
	}
	defer e.unlock()
	// This server may be notified of its own change before it has shown it.
	if knows() {
		return nil
	}
	_, err := s.refresh(s.running, e)
	return err
}
