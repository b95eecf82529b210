package store

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Versions holds the version that each changed game has reached, by id.
type Versions map[string]int

const (
	// anyVersion is later than every version, for a change that has none.
	anyVersion = math.MaxInt32

	notifyChannel = "doudizhu_games"
	// fullPayload leaves room for one more item within NOTIFY's 8,000 bytes.
	fullPayload = 7000
	listenAgain = 250 * time.Millisecond
)

// announce has PostgreSQL tell every server what has changed, if the transaction commits.
// A payload is a list of VERSION:GAME and @READER:ABOUT.
func (tx *batch) announce(changed Versions, allNews []news) error {
	if !tx.remote {
		return nil
	}
	var items []string
	for id, version := range changed {
		items = append(items, fmt.Sprintf("%d:%s", version, id))
	}
	for _, item := range allNews {
		items = append(items, "@"+item.reader+":"+item.about)
	}
	var payload []byte
	for i, item := range items {
		payload = append(append(payload, item...), ' ')
		if i == len(items)-1 || len(payload) >= fullPayload {
			if err := tx.Exec("SELECT pg_notify(?, ?)", notifyChannel, string(payload)).Error; err != nil {
				return err
			}
			payload = payload[:0]
		}
	}
	return nil
}

// hear delivers a payload's news, and returns its versions. "" is the start of listening.
func (s *Store) hear(payload string) Versions {
	if payload == "" {
		s.writer.inboxes.markMissed()
		return nil
	}
	changed := Versions{}
	for item := range strings.FieldsSeq(payload) {
		head, id, _ := strings.Cut(item, ":")
		if reader, ok := strings.CutPrefix(head, "@"); ok {
			s.writer.inboxes.deliver([]news{{reader, id}})
		} else if version, err := strconv.Atoi(head); err == nil {
			changed[id] = version
		}
	}
	return changed
}

// Follow tells heard of every change that any server commits, until ctx ends.
// Nil means that any game may have changed: heard gets it each time
// listening begins, so nothing is missed between two connections. If heard fails,
// listening begins again. lost is told once of each interruption.
//
// SQLite is for one server, so there Follow returns at once.
func (s *Store) Follow(ctx context.Context, heard func(Versions) error, lost func(error)) {
	told := false
	for s.db.IsPostgres() {
		err := s.db.Listen(ctx, notifyChannel, func(payload string) error {
			err := heard(s.hear(payload))
			told = told && err != nil
			return err
		})
		if !told && ctx.Err() == nil {
			told = true
			lost(err)
		}
		select {
		case <-time.After(listenAgain):
		case <-ctx.Done():
			return
		}
	}
}
