package wire

import "time"

// Phrases are all that a seat can say. None of them is about the cards.
var Phrases = []string{"hello", "good_luck", "hurry", "well_played", "oops", "thanks", "good_game", "one_more"}

type NewPhrase struct {
	Phrase string `json:"phrase" enums:"hello,good_luck,hurry,well_played,oops,thanks,good_game,one_more" example:"hello"`
}

// Said is the last thing that a seat has said.
type Said struct {
	// A client puts it into its reader's words, and passes over one that it does not know.
	Phrase string    `json:"phrase" example:"hello"`
	At     time.Time `json:"at" format:"date-time"`
}
