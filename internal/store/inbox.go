package store

import (
	"context"
	"maps"
	"slices"
	"sync"

	"gorm.io/gorm"
)

// news says that a game has changed in a way that concerns a player.
type news struct{ playerID, gameID string }

// Inbox collects the games that have news for one player, from every server.
type Inbox struct {
	// Ready yields when there is something to take.
	Ready chan struct{}

	mu     sync.Mutex
	games  map[string]bool
	missed bool
}

// Take empties the inbox. With missed, any of the player's games may have news.
func (in *Inbox) Take() (gameIDs []string, missed bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	gameIDs, missed = slices.Collect(maps.Keys(in.games)), in.missed
	clear(in.games)
	in.missed = false
	return gameIDs, missed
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
	byPlayer map[string][]*Inbox
}

// OpenInbox collects a player's news until closeInbox is called. That of other
// servers comes only while [Store.Follow] runs.
func (s *Store) OpenInbox(playerID string) (inbox *Inbox, closeInbox func()) {
	all, inbox := &s.writer.inboxes, &Inbox{Ready: make(chan struct{}, 1), games: map[string]bool{}}
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byPlayer == nil {
		all.byPlayer = map[string][]*Inbox{}
	}
	all.byPlayer[playerID] = append(all.byPlayer[playerID], inbox)
	return inbox, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.byPlayer[playerID] = slices.DeleteFunc(all.byPlayer[playerID], func(open *Inbox) bool { return open == inbox })
		if len(all.byPlayer[playerID]) == 0 {
			delete(all.byPlayer, playerID)
		}
	}
}

func (all *inboxes) deliver(items []news) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, item := range items {
		for _, inbox := range all.byPlayer[item.playerID] {
			inbox.put(func() { inbox.games[item.gameID] = true })
		}
	}
}

func (all *inboxes) markMissed() {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, open := range all.byPlayer {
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
