package wire

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

type Rematch struct {
	// 1 to 64 bytes without |, mixed into the shuffle so that the server alone does not choose the cards. A set deal or a fork ignores it.
	Entropy *string `json:"entropy" example:"red" validate:"optional"`
}

// ReadEntropy returns "" if there is none.
func (e Rematch) ReadEntropy() (string, error) {
	if e.Entropy == nil {
		return "", nil
	}
	return *e.Entropy, engine.CheckEntropy(*e.Entropy)
}

type Join struct {
	Name string `json:"name" maxLength:"64" example:"Bo" validate:"optional"`
	Rematch
}

type BotChoice struct {
	Bot string `json:"bot" enums:"random,easy,strong,expert" default:"easy" validate:"optional"`
}

type AutoPlay struct {
	On *bool `json:"on"`
}

// OtherSeat names somebody else's seat.
type OtherSeat struct {
	Seat *int `json:"seat" example:"1"`
}

// ReadSeat refuses a body without one.
func (o OtherSeat) ReadSeat() (int, error) {
	if o.Seat == nil {
		return 0, problem.New(problem.BadRequest, "other_seat_missing").At("seat")
	}
	return *o.Seat, nil
}

type FreeSeat struct {
	OtherSeat
	// Who takes the seat. Left out, it is open.
	Bot *string `json:"bot" enums:"random,easy,strong,expert" validate:"optional"`
}
