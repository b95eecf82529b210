package wire

import "github.com/doudizhu/doudizhu/replay"

// Review is the verdict on one finished game.
type Review struct {
	// The version of the method, the networks and the bot that made it.
	Version int `json:"version" example:"1"`
	// The landlord's seat; null if the game had none.
	Landlord *int `json:"landlord" example:"0" extensions:"x-nullable"`
	// The landlord's chance before the first card was played, all cards open; null if the game had no landlord.
	OpeningWin *float64 `json:"opening_win" minimum:"0" maximum:"1" example:"0.58" extensions:"x-nullable"`
	// Whether opening_win is proven for perfect play, and not estimated.
	OpeningExact bool `json:"opening_exact"`
	// The seq of the move that last put the winners ahead; null if they were ahead throughout, or nobody won.
	TurningPoint *int `json:"turning_point" example:"14" extensions:"x-nullable"`
	// One for each move of the game, in order.
	Moves []ReviewedMove `json:"moves"`
	// In seat order.
	Seats []ReviewedSeat `json:"seats"`
}

// ReviewedMove is the verdict on one move.
type ReviewedMove struct {
	Seq   int   `json:"seq" example:"14"`
	Seat  int   `json:"seat" example:"1"`
	Grade Grade `json:"grade"`
	// The search's move from this seat's view; null if the move was forced.
	Best *replay.Move `json:"best" extensions:"x-nullable"`
	// The win chance given up against best, as far as the seat could see; null for forced moves, bids, doubles and shows.
	Loss *float64 `json:"loss" minimum:"0" maximum:"1" example:"0.12" extensions:"x-nullable"`
	// The sampling error of loss, at 95%.
	LossMargin *float64 `json:"loss_margin" minimum:"0" example:"0.04" extensions:"x-nullable"`
	// The seat's expected score given up against best, at the game's stake; null for forced moves.
	ScoreLoss *float64 `json:"score_loss" minimum:"0" example:"0.4" extensions:"x-nullable"`
	// The sampling error of score_loss, at 95%.
	ScoreLossMargin *float64 `json:"score_loss_margin" minimum:"0" example:"0.2" extensions:"x-nullable"`
	// What decides the grade: the win chance and the doublings given up, on the scale of a win chance; null for forced moves. A cost within its sampling error is graded good.
	Cost *float64 `json:"cost" minimum:"0" example:"0.13" extensions:"x-nullable"`
	// The cost of a legal move chosen at random, or this move's if that is more. It is the move's weight in accuracy; null for forced moves.
	AtStake *float64 `json:"at_stake" minimum:"0" example:"0.2" extensions:"x-nullable"`
	// What was wrong with a fault: an inaccuracy, a mistake or a blunder. null for any other move.
	Reason *FaultReason `json:"reason" extensions:"x-nullable"`
	// For a fault, best and then how strong bots go on with the real cards, in at most 24 moves. null for any other move.
	Line []replay.Move `json:"line" extensions:"x-nullable"`
	// The landlord's chance after the move, all cards open; null until there is a landlord.
	LandlordWin *float64 `json:"landlord_win" minimum:"0" maximum:"1" example:"0.71" extensions:"x-nullable"`
	// Whether landlord_win is proven for perfect play, and so 0 or 1, and not estimated.
	Exact bool `json:"exact"`
	// Set where the move let go a win that is proven with all cards open: a move that kept it. It has no part in the grade.
	MissedWin *replay.Move `json:"missed_win" extensions:"x-nullable"`
}

// ReviewedSeat is how one seat played, and what it was dealt.
type ReviewedSeat struct {
	Seat int `json:"seat" example:"1"`
	// How much of what was at stake it kept, in percent; null if the seat had no choice to make.
	Accuracy *float64    `json:"accuracy" minimum:"0" maximum:"100" example:"87.5" extensions:"x-nullable"`
	Grades   GradeCounts `json:"grades"`
	// Its side's chance before the first card, less that side's chance on an average deal; null if the game had no landlord.
	Luck *float64 `json:"luck" minimum:"-1" maximum:"1" example:"-0.21" extensions:"x-nullable"`
}

// GradeCounts is how many of a seat's moves got each grade.
type GradeCounts struct {
	Forced     int `json:"forced"`
	Best       int `json:"best"`
	Good       int `json:"good"`
	Inaccuracy int `json:"inaccuracy"`
	Mistake    int `json:"mistake"`
	Blunder    int `json:"blunder"`
}

// Grade is how good a move was, on what its player could know.
type Grade string

// The grades.
const (
	Forced     Grade = "forced"
	Best       Grade = "best"
	Good       Grade = "good"
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
)

// IsFault reports whether the grade is an inaccuracy or worse.
func (g Grade) IsFault() bool { return g == Inaccuracy || g == Mistake || g == Blunder }

// FaultReason is what a faulty move did that the best move did not.
type FaultReason struct {
	Code FaultCode `json:"code"`
	// For a person, in the language of Accept-Language.
	Text string `json:"text" example:"It breaks up the straight 56789."`
	// The values in that sentence, by name.
	Params map[string]any `json:"params"`
}

// FaultCode names a kind of fault, and its sentence. None may change its meaning.
type FaultCode string

// The kinds of fault.
const (
	MissedFinish    FaultCode = "missed_finish"
	LetLandlordOut  FaultCode = "let_landlord_out"
	LetFarmerOut    FaultCode = "let_farmer_out"
	BeatPartner     FaultCode = "beat_partner"
	BrokeBomb       FaultCode = "broke_bomb"
	WastedBomb      FaultCode = "wasted_bomb"
	NeededKicker    FaultCode = "needed_kicker"
	BrokeChain      FaultCode = "broke_chain"
	BrokeSet        FaultCode = "broke_set"
	MissedAnswer    FaultCode = "missed_answer"
	Overbid         FaultCode = "overbid"
	Underbid        FaultCode = "underbid"
	RashDouble      FaultCode = "rash_double"
	MissedDouble    FaultCode = "missed_double"
	RashShow        FaultCode = "rash_show"
	MissedDoubling  FaultCode = "missed_doubling"
	MissedSureWin   FaultCode = "missed_sure_win"
	RashBomb        FaultCode = "rash_bomb"
	MissedBomb      FaultCode = "missed_bomb"
	MissedKicker    FaultCode = "missed_kicker"
	AnsweredTooHigh FaultCode = "answered_too_high"
	AnsweredTooLow  FaultCode = "answered_too_low"
	NeedlessAnswer  FaultCode = "needless_answer"
	MissedTakeover  FaultCode = "missed_takeover"
	RiskyLead       FaultCode = "risky_lead"
	MissedFeed      FaultCode = "missed_feed"
	GaveUpLead      FaultCode = "gave_up_lead"
	LedTooHigh      FaultCode = "led_too_high"
	LedTooLow       FaultCode = "led_too_low"
	ShortLead       FaultCode = "short_lead"
	NoWayBack       FaultCode = "no_way_back"
	WeakerShape     FaultCode = "weaker_shape"
	KeptLowCards    FaultCode = "kept_low_cards"
	MorePlays       FaultCode = "more_plays"
	WinsLess        FaultCode = "wins_less"
	ScoresLess      FaultCode = "scores_less"
)

// Choices returns the number of moves that were not forced.
func (c GradeCounts) Choices() int { return c.Best + c.Good + c.Inaccuracy + c.Mistake + c.Blunder }

// Add counts one move.
func (c *GradeCounts) Add(grade Grade) {
	counts := map[Grade]*int{
		Forced: &c.Forced, Best: &c.Best, Good: &c.Good, Inaccuracy: &c.Inaccuracy, Mistake: &c.Mistake, Blunder: &c.Blunder,
	}
	*counts[grade]++
}
