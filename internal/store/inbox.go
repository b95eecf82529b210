package store

import (
	"context"
	"maps"
	"slices"
	"sync"

	"gorm.io/gorm"
)

// news says that a game or a tournament has changed in a way that concerns a reader: the id of
// a player, an entrant or a tournament, or [DueTournaments].
type news struct{ reader, about string }

// Inbox collects the news for one reader, from every server.
type Inbox struct {
	// Ready yields when there is something to take.
	Ready chan struct{}

	mu     sync.Mutex
	ids    map[string]bool
	missed bool
}

// Take empties the inbox. With missed, there may be news of anything.
func (in *Inbox) Take() (ids []string, missed bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	ids, missed = slices.Collect(maps.Keys(in.ids)), in.missed
	clear(in.ids)
	in.missed = false
	return ids, missed
}

// put never waits for the reader.
func (in *Inbox) put(note func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	note()
	select {
	case in.Ready <- struct{}{}:
	default:
	}
}

// inboxes are those that are open on this server.
type inboxes struct {
	mu       sync.Mutex
	byReader map[string][]*Inbox
}

// OpenInbox collects a reader's news until closeInbox is called. That of other
// servers comes only while [Store.Follow] runs.
func (s *Store) OpenInbox(reader string) (inbox *Inbox, closeInbox func()) {
	all, inbox := &s.writer.inboxes, &Inbox{Ready: make(chan struct{}, 1), ids: map[string]bool{}}
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byReader == nil {
		all.byReader = map[string][]*Inbox{}
	}
	all.byReader[reader] = append(all.byReader[reader], inbox)
	return inbox, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.byReader[reader] = slices.DeleteFunc(all.byReader[reader], func(open *Inbox) bool { return open == inbox })
		if len(all.byReader[reader]) == 0 {
			delete(all.byReader, reader)
		}
	}
}

func (all *inboxes) deliver(items []news) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, item := range items {
		for _, inbox := range all.byReader[item.reader] {
			inbox.put(func() { inbox.ids[item.about] = true })
		}
	}
}

func (all *inboxes) markMissed() {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, open := range all.byReader {
		for _, inbox := range open {
			inbox.put(func() { inbox.missed = true })
		}
	}
}

// LiveGamesOf returns the games in which a player sits and that have not finished, oldest first.
func (s *Store) LiveGamesOf(ctx context.Context, playerID string) (ids []string, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return Filter{PlayerID: playerID, Unlisted: true}.ofPlayer(db).Where("phase <> 'finished'").Order("game_created_at").Pluck("id", &ids).Error
	})
	return ids, err
}

func (tx *batch) tell(reader, about string) { tx.news = append(tx.news, news{reader, about}) }
