package player

import (
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

const maxAccountName = 32

// nameKey compares names as PRECIS compares nicknames, and also without their spaces and invisible
// characters, so that 张伟 and 张 伟 are one. It is "" for a name that no account could have.
func nameKey(name string) string {
	key, _ := precis.Nickname.CompareKey(strings.Join(strings.Fields(visible(store.NameKey(name))), ""))
	return key
}

// visible drops what shows as nothing, such as the selector that a phone's keyboard puts after an emoji.
func visible(name string) string {
	return strings.Map(func(char rune) rune {
		const brailleBlank = '\u2800'
		if char == brailleBlank || unicode.In(char, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return char
	}, name)
}

// setAccountName gives a player a name that must be theirs alone, which the store checks.
func setAccountName(player *models.Player, name string) error {
	name, err := wire.CleanName("name", name)
	if err != nil {
		return err
	}
	if name == "" {
		return wire.Missing("name")
	}
	name, err = precis.Nickname.String(visible(name))
	if err != nil || nameKey(name) == "" {
		return problem.New(problem.BadRequest, "name_not_visible").At("name")
	}
	if length := utf8.RuneCountInString(name); length > maxAccountName {
		return problem.New(problem.BadRequest, "name_too_long", "field", "name", "most", maxAccountName, "has", length)
	}
	player.Name, player.NameKey = store.Some(name), store.Some(nameKey(name))
	return nil
}

// setGuestName gives a guest a label, which may be empty or another guest's, but not an account's name.
func (s *Service) setGuestName(ctx context.Context, guest *models.Player, name string) error {
	name, err := wire.CleanName("name", name)
	if err != nil {
		return err
	}
	guest.Name = store.OrNull(name)
	return s.checkNameIsFree(ctx, guest)
}

// checkNameIsFree refuses a player whose name is that of somebody else's account.
func (s *Service) checkNameIsFree(ctx context.Context, player *models.Player) error {
	key := nameKey(player.Name.V)
	if key == "" {
		return nil
	}
	switch holder, err := s.config.Store.Account(ctx, key); {
	case errors.Is(err, store.ErrNoPlayer):
		return nil
	case err == nil && holder.ID != player.ID:
		return store.ErrNameTaken
	default:
		return err
	}
}
