package problem

import (
	"net/http"
	"slices"
)

var codesByStatus = map[int][]Code{
	http.StatusBadRequest:            {BadRequest},
	http.StatusUnauthorized:          {Unauthorized},
	http.StatusForbidden:             {Forbidden, HintsOff},
	http.StatusNotFound:              {NotFound},
	http.StatusMethodNotAllowed:      {MethodNotAllowed},
	http.StatusConflict:              {StaleMove, GameOver, NotYourTurn, GameNotFinished, TableFull},
	http.StatusRequestEntityTooLarge: {TooLarge},
	http.StatusUnprocessableEntity: {
		BadCards, NotInHand, NotAPlay, DoesNotBeat, MustLead, BadBid, BombLimit, WrongPhase, BadRecord, KeyReused,
	},
	http.StatusTooManyRequests:     {RateLimited},
	http.StatusInternalServerError: {Internal},
	http.StatusServiceUnavailable:  {Unavailable},
}

// Status returns the HTTP status that the contract gives the code.
func (c Code) Status() int {
	for status, codes := range codesByStatus {
		if slices.Contains(codes, c) {
			return status
		}
	}
	return http.StatusInternalServerError
}
