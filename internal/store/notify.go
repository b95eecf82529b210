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
	// fullPayload leaves room for one more game within NOTIFY's 8,000 bytes.
	fullPayload = 7000
	listenAgain = 250 * time.Millisecond
)

// announce has PostgreSQL tell every server what has changed, if the transaction commits.
func (tx *batch) announce(changed Versions) error {
	if !tx.remote {
		return nil
	}
	var payload []byte
	left := len(changed)
	for id, version := range changed {
		payload = fmt.Appendf(payload, "%d:%s ", version, id)
		if left--; left == 0 || len(payload) >= fullPayload {
			if err := tx.Exec("SELECT pg_notify(?, ?)", notifyChannel, string(payload)).Error; err != nil {
				return err
			}
			payload = payload[:0]
		}
	}
	return nil
}

func readVersions(payload string) Versions {
	if payload == "" {
		return nil
	}
	changed := Versions{}
	for item := range strings.FieldsSeq(payload) {
		number, id, _ := strings.Cut(item, ":")
		if version, err := strconv.Atoi(number); err == nil {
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
			err := heard(readVersions(payload))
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
