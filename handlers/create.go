package handlers

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
)

type newGame struct {
	rulesChoice
	// What to shuffle from: 1 to 128 bytes of text, or an integer taken as its digits. Left out, the server chooses a secret one.
	Seed seed `json:"seed" swaggertype:"string" example:"42" validate:"optional"`
	// Cards to play in place of a shuffle.
	Deal *setDeal `json:"deal" validate:"optional"`
	table.Settings
} // @name NewGame

type setDeal struct {
	// The hands as dealt, in seat order. Text takes the lowest unused indices.
	Hands       []cards `json:"hands" swaggertype:"array,string" extensions:"x-cards"`
	Kitty       cards   `json:"kitty" swaggertype:"string" extensions:"x-cards"`
	FirstBidder int     `json:"first_bidder" validate:"optional"`
	// With bid, it skips the bidding.
	Landlord *int `json:"landlord" validate:"optional"`
	Bid      *int `json:"bid" minimum:"1" maximum:"3" validate:"optional"`
	// Ignored, so that a record's deal can be sent as it is.
	Number int `json:"number" validate:"optional"`
} // @name SetDeal

// seed keeps an integer's digits, which a float64 would lose.
type seed string

func (s *seed) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil || token.Kind() == 'n' {
		return err
	}
	text := token.String()
	if isInteger := token.Kind() == '0' && !strings.ContainsAny(text, ".eE"); !isInteger && token.Kind() != '"' {
		return problem.New(problem.BadRequest, "it must be text or an integer")
	}
	*s = seed(text)
	return engine.CheckSeed(text)
}

// @Summary	Make a game
// @Description	Every field is optional: {} is a two-deck game whose four seats are all the creator's. Cards are dealt once no seat is open.
// @ID			createGame
// @Tags		games
// @Security	Operator
// @Param		game			body		newGame			false	"The rules, the cards and the seats."
// @Param		Idempotency-Key	header		string			false	"A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success	201				{object}	table.Created	"The spectator's view, and the tokens."
// @Failure	422				{object}	problemDocument	"bad_cards, key_reused"
// @Router		/api/v1/games [post]
func (a *api) createGame(c *gin.Context) error {
	var body newGame
	key, err := decodeKeyed(c, &body)
	if err != nil {
		return err
	}
	setup := engine.Setup{Seed: string(body.Seed)}
	if setup.Rules, err = body.read(); err != nil {
		return err
	}
	if body.Deal != nil {
		if setup.Deal, err = body.Deal.read(setup.Rules); err != nil {
			return err
		}
	}
	created, err := a.Tables.Create(c.Request.Context(), setup, body.Settings, key)
	return answerCreated(c, created, err)
}

func answerCreated(c *gin.Context, created *table.Created, err error) error {
	if err == nil {
		c.Header("Location", "/api/v1/games/"+created.ID)
		sendJSON(c, http.StatusCreated, created)
	}
	return err
}

func (d *setDeal) read(rules engine.Rules) (*engine.Deal, error) {
	if len(d.Hands) != rules.Seats() {
		return nil, problem.New(problem.BadRequest, "a %s deal needs %d hands, this has %d", rules.Name(), rules.Seats(), len(d.Hands))
	}
	sets, err := rules.SplitPack(append(selectionsOf(d.Hands...), d.Kitty.Selection)...)
	if err != nil {
		return nil, inField("deal", err)
	}
	deal := &engine.Deal{Hands: sets[:rules.Seats()], Kitty: sets[rules.Seats()], FirstBidder: d.FirstBidder}
	if d.Landlord == nil && d.Bid == nil {
		return deal, nil
	}
	if d.Landlord == nil || d.Bid == nil || *d.Bid == 0 {
		return nil, problem.New(problem.BadRequest, "to skip the bidding, give the deal both a landlord and a bid of 1, 2 or 3")
	}
	deal.Landlord, deal.Bid = *d.Landlord, *d.Bid
	return deal, nil
}
