package wire

import (
	"errors"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

// maxListedCards is the size of the larger pack.
const maxListedCards = 108

// Cards is a field of cards in any of its three forms: a list of indices, text,
// or a list of texts. Left out or null, it is not given.
type Cards struct {
	engine.Selection
	Given bool
}

func (c *Cards) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	switch {
	case err != nil || token.Kind() == 'n':
		return err
	case token.Kind() == '"':
		return c.set(engine.ParseCards(token.String()))
	case token.Kind() == '[':
		return c.readList(decoder)
	}
	return errCardsForm
}

var errCardsForm = problem.New(problem.BadRequest, "cards_form")

func (c *Cards) readList(decoder *jsontext.Decoder) error {
	var indices []int
	var words []string
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		switch token.Kind() {
		case ']':
			if words != nil {
				return c.set(engine.ParseCardList(words...))
			}
			*c = Cards{Selection: engine.Indices(indices...), Given: true}
			return nil
		case '[', '{':
			return errCardsForm
		case '"':
			words = append(words, token.String())
		default:
			index, err := strconv.Atoi(token.String())
			if err != nil {
				return phrase.Refuse(engine.ErrBadCards, "not_an_index", "given", token)
			}
			indices = append(indices, index)
		}
		if indices != nil && words != nil {
			return phrase.Refuse(engine.ErrBadCards, "mixed_card_list")
		}
		if len(indices)+len(words) > maxListedCards {
			return phrase.Refuse(engine.ErrBadCards, "card_list_too_long", "most", maxListedCards)
		}
	}
}

func (c *Cards) set(selection engine.Selection, err error) error {
	*c = Cards{selection, true}
	return err
}

// PlayedCards keeps the refusal of cards that cannot be read, since a wrong token
// or seq comes before it.
type PlayedCards struct {
	Cards
	Unreadable error
}

func (p *PlayedCards) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	depth := decoder.StackDepth()
	err := p.Cards.UnmarshalJSONFrom(decoder)
	if !errors.Is(err, engine.ErrBadCards) {
		return err
	}
	p.Given, p.Unreadable = true, err
	for decoder.StackDepth() > depth {
		if _, err := decoder.ReadToken(); err != nil {
			return err
		}
	}
	return nil
}

// FromPack returns the cards of a field that must be given.
func (c Cards) FromPack(rules engine.Rules, field string) (engine.CardSet, error) {
	if !c.Given {
		return engine.CardSet{}, Missing(field)
	}
	set, err := rules.FromPack(c.Selection)
	return set, InField(field, err)
}

// Ranks returns the ranks of a field that may be left out.
func (c Cards) Ranks(rules engine.Rules, field string) (engine.Counts, error) {
	set, err := rules.FromPack(c.Selection)
	return rules.Count(set), InField(field, err)
}

// PlayToBeat reads the fields against and against_as. With no cards it is the zero Play.
func PlayToBeat(rules engine.Rules, against, as Cards) (engine.Play, error) {
	if against.Len() == 0 && as.Len() > 0 {
		return engine.Play{}, Missing("against")
	}
	cards, err := against.Ranks(rules, "against")
	if err != nil || cards == 0 {
		return engine.Play{}, err
	}
	reading, err := as.Ranks(rules, "against_as")
	if err != nil {
		return engine.Play{}, err
	}
	play, err := rules.Read(cards, reading, engine.Play{})
	if errors.Is(err, engine.ErrAmbiguousPlay) {
		return play, InField("against_as", err)
	}
	return play, InField("against", err)
}

// PlaysOf writes some plays. The list is never nil.
func PlaysOf(plays []engine.Play) []replay.Play {
	written := make([]replay.Play, len(plays))
	for i, play := range plays {
		written[i] = *replay.PlayOf(play)
	}
	return written
}

// Selections returns the cards of several fields.
func Selections(fields ...Cards) (selections []engine.Selection) {
	for _, field := range fields {
		selections = append(selections, field.Selection)
	}
	return selections
}
