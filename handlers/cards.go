package handlers

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// maxListedCards is the size of the larger pack.
const maxListedCards = 108

// cards is a field of cards in any of its three forms: a list of indices, text,
// or a list of texts. Left out or null, it is not given.
type cards struct {
	engine.Selection
	given bool
	// byRank is text without suits, which does not say which cards of a rank it means.
	byRank bool
}

func (c *cards) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	switch {
	case err != nil || token.Kind() == 'n':
		return err
	case token.Kind() == '"':
		return c.setText(token.String())
	case token.Kind() == '[':
		return c.readList(decoder)
	}
	return errCardsForm
}

var errCardsForm = problem.New(problem.BadRequest, `cards are a list of indices such as [0, 1], text such as "33", or a list of texts`)

func (c *cards) readList(decoder *jsontext.Decoder) error {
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
				return c.setText(strings.Join(words, " "))
			}
			*c = cards{Selection: engine.Indices(indices...), given: true}
			return nil
		case '[', '{':
			return errCardsForm
		case '"':
			words = append(words, token.String())
		default:
			index, err := strconv.Atoi(token.String())
			if err != nil {
				return problem.New(problem.BadCards, "%.20s is not a card; an index is a whole number from 0 to 107", token)
			}
			indices = append(indices, index)
		}
		if indices != nil && words != nil {
			return problem.New(problem.BadCards, "a list of cards has indices or texts, not both")
		}
		if len(indices)+len(words) > maxListedCards {
			return problem.New(problem.BadCards, "a list has at most %d cards", maxListedCards)
		}
	}
}

func (c *cards) setText(text string) (err error) {
	c.given, c.byRank = true, !strings.ContainsAny(text, "♥♦♠♣♡♢♤♧❤")
	c.Selection, err = engine.ParseCards(text)
	return err
}

// playedCards keeps the refusal of cards that cannot be read, since a wrong token
// or seq comes before it.
type playedCards struct {
	cards
	unreadable error
}

func (p *playedCards) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	depth := decoder.StackDepth()
	err := p.cards.UnmarshalJSONFrom(decoder)
	if !problem.Is(err, problem.BadCards) {
		return err
	}
	p.given, p.unreadable = true, err
	for decoder.StackDepth() > depth {
		if _, err := decoder.ReadToken(); err != nil {
			return err
		}
	}
	return nil
}

// fromPack returns the cards of a field that must be given.
func (c cards) fromPack(rules engine.Rules, field string) (engine.CardSet, error) {
	if !c.given {
		return engine.CardSet{}, problem.New(problem.BadRequest, "%s is missing", field)
	}
	set, err := rules.FromPack(c.Selection)
	return set, inField(field, err)
}

// asPlay returns the play to beat: the zero Play if there are no cards.
func (c cards) asPlay(rules engine.Rules, field string) (engine.Play, error) {
	if c.Len() == 0 {
		return engine.Play{}, nil
	}
	set, err := c.fromPack(rules, field)
	if err != nil {
		return engine.Play{}, err
	}
	play, err := rules.Classify(rules.Count(set))
	return play, inField(field, err)
}

func selectionsOf(fields ...cards) []engine.Selection {
	selections := make([]engine.Selection, len(fields))
	for i, field := range fields {
		selections[i] = field.Selection
	}
	return selections
}

// inField says which field a refusal is about.
func inField(field string, err error) error {
	if err == nil {
		return nil
	}
	refusal := problem.From(err)
	return &problem.Error{Code: refusal.Code, Detail: field + ": " + refusal.Detail, Cause: refusal.Cause}
}
