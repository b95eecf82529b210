package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/models"
)

// RoundOf, before a tournament's id, is a player's news that a round has begun there.
const RoundOf = "round/"

// TournamentEdit is a tournament that nobody else can change meanwhile. What is changed in Row,
// and in the entrants that its methods return, is stored.
type TournamentEdit struct {
	Row    models.Tournament
	Answer *models.SealedAnswer

	tx   *batch
	held []heldEntrant
}

type heldEntrant struct {
	before models.Entrant // zero for a new one
	after  *models.Entrant
}

// EditTournament commits what edit changes, if anything, as the tournament's next version. edit
// runs inside the transaction, perhaps more than once, so it must be quick.
func (s *Store) EditTournament(ctx context.Context, id string, edit func(*TournamentEdit) error) error {
	var refusal error
	err := s.writer.submit(ctx, &write{contested: id, run: func(tx *batch) error {
		before, err := tx.lockTournament(id)
		if err != nil {
			return err
		}
		e := &TournamentEdit{Row: before, tx: tx}
		switch refusal = edit(e); {
		case refusal == nil:
			return e.save(&before)
		case isRefusal(refusal): // nothing is written yet, so the batch need not be undone
			return nil
		}
		return refusal
	}})
	if err != nil {
		return err
	}
	return refusal
}

// Entrants returns them all, in the order of entry.
func (e *TournamentEdit) Entrants() ([]*models.Entrant, error) { return e.hold(e.tx.Order("number")) }

// Entrant returns nil for a number that nobody has.
func (e *TournamentEdit) Entrant(number int) (*models.Entrant, error) {
	return e.holdOne(e.tx.Where("number = ?", number))
}

// EntryOf returns nil for a player who has not entered.
func (e *TournamentEdit) EntryOf(playerID string) (*models.Entrant, error) {
	return e.holdOne(e.tx.Where("player_id = ?", playerID))
}

func (e *TournamentEdit) holdOne(query *gorm.DB) (*models.Entrant, error) {
	found, err := e.hold(query)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

func (e *TournamentEdit) hold(query *gorm.DB) (found []*models.Entrant, err error) {
	err = query.Where("tournament_id = ?", e.Row.ID).Find(&found).Error
	for _, entrant := range found {
		e.held = append(e.held, heldEntrant{*entrant, entrant})
	}
	return found, err
}

// Add gives a new entrant the next number.
func (e *TournamentEdit) Add(entrant *models.Entrant) error {
	e.held = append(e.held, heldEntrant{after: entrant})
	e.Row.EntrantCount++
	return e.tx.Raw("SELECT coalesce(max(number) + 1, 0) FROM entrants WHERE tournament_id = ?", e.Row.ID).Scan(&entrant.Number).Error
}

// Remove takes an entrant out, unless the tournament is over. The sweep then deals with their game.
func (e *TournamentEdit) Remove(entrant *models.Entrant, now time.Time) {
	if !entrant.Removed && e.Row.State != models.Finished {
		entrant.Removed, e.Row.DueAt = true, Some(now.UnixMicro())
		e.Row.EntrantCount--
	}
}

func (e *TournamentEdit) save(before *models.Tournament) error {
	var changed []*models.Entrant
	for _, held := range e.held {
		entrant := held.after
		if *entrant != held.before {
			changed = append(changed, entrant)
			e.tx.tell(entrant.ID, e.Row.ID)
		}
		if e.Row.Round != before.Round && entrant.PlayerID.Valid {
			e.tx.tell(entrant.PlayerID.V, RoundOf+e.Row.ID)
		}
	}
	if len(changed) == 0 && e.Row == *before {
		return nil
	}
	e.Row.Version++
	e.tx.tell(e.Row.ID, e.Row.ID)
	if e.Row.DueAt != before.DueAt {
		e.tx.tell(DueTournaments, e.Row.ID)
	}
	if e.Row.State != before.State {
		e.tx.tell(EntrantsOf+e.Row.ID, e.Row.ID)
	}
	if err := e.tx.Save(&e.Row).Error; err != nil {
		return err
	}
	if err := createAll(e.tx.DB, changed, clause.OnConflict{UpdateAll: true}); err != nil || e.Answer == nil {
		return err
	}
	return e.tx.saveAnswer(*e.Answer)
}

// EditEntriesOf lets edit change each of a player's entries, a tournament at a time.
func (s *Store) EditEntriesOf(ctx context.Context, playerID string, edit func(*TournamentEdit, *models.Entrant)) error {
	var ids []string
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Entrant{}).Where("player_id = ?", playerID).Pluck("tournament_id", &ids).Error
	})
	for ; err == nil && len(ids) > 0; ids = ids[1:] {
		err = s.EditTournament(ctx, ids[0], func(e *TournamentEdit) error {
			entrant, err := e.EntryOf(playerID)
			if entrant != nil {
				edit(e, entrant)
			}
			return err
		})
	}
	return err
}
