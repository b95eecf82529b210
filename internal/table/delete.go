package table

import "context"

// Delete removes a game for good, damaged or not, and ends the waits for it. Only
// the operator may call it.
func (s *Service) Delete(ctx context.Context, id string) error {
	e := s.acquire(id)
	defer s.release(e)
	if err := e.lock(ctx); err != nil {
		return err
	}
	defer e.unlock()
	if err := s.config.Store.Delete(ctx, id); err != nil {
		return err
	}
	e.publish(nil)
	return nil
}
