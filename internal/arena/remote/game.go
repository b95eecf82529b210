package remote

import (
	"context"
	"crypto/rand"
	"net/url"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const untilMyTurn = "?until=my_turn&" + longPoll

func gamePath(id string) string { return "/games/" + url.PathEscape(id) }

// PlayGame plays a game to its end: in the token's seat, or else in an open one.
func (c *Client) PlayGame(ctx context.Context, id string) error {
	token := c.config.Token
	view, err := fetch[wire.View](ctx, c, get(gamePath(id), token))
	if err != nil {
		return err
	}
	if _, err := rulesOf(view.Rules, view.Options); err != nil {
		return err
	}
	if view.You == nil {
		join := wire.Join{Name: c.config.Name, Rematch: wire.Rematch{Entropy: new(rand.Text())}}
		joined, err := fetch[wire.Joined](ctx, c, create(gamePath(id)+"/join", token, join))
		if err != nil {
			return err
		}
		if token == "" {
			token = joined.Token
			c.print(c.config.Notes, "took seat %d; to come back to it, add --token %s", joined.Seat, plain(token))
		}
	}
	return c.playSeat(ctx, id, token)
}

// playSeat plays until the game ends, with processes of the seat's own.
func (c *Client) playSeat(ctx context.Context, id, token string) error {
	seat := c.config.Program.Sit(c.config.TimeLimit)
	defer seat.Close()
	var moves history
	wait := get(gamePath(id)+untilMyTurn, token)
	for next := wait; ; {
		view, err := fetch[wire.View](ctx, c, next)
		wasMove := next.body != nil
		next = wait
		switch {
		case wasMove && refused(err, problem.StaleMove, problem.GameOver):
			continue // the clock moved first
		case err != nil:
			return err
		case !isSeated(view):
			return errNoSeat
		case view.Result != nil:
			c.print(c.config.Results, "game %s: seat %d scores %d", plain(id), view.You.Seat, view.Result.Scores[view.You.Seat])
			return nil
		case view.Seats[view.You.Seat].AutoPlay:
			// It would hurry a slow program, and win every time.
			if _, err := call[wire.View](ctx, c, post(gamePath(id)+"/auto-play", token, wire.AutoPlay{On: new(false)})); err != nil && !refused(err, problem.GameOver) {
				return err
			}
		}
		if view.Turn == nil || *view.Turn != view.You.Seat {
			continue
		}
		if !moves.follow(view) {
			next.path += "&include=moves"
			continue
		}
		known, err := viewOf(view, moves)
		if err != nil {
			return err
		}
		faultless := seat.Fault() == nil
		move, err := seat.Move(ctx, known)
		if err != nil {
			return err
		}
		if faultless && seat.Fault() != nil {
			c.print(c.config.Notes, "game %s, %v", plain(id), seat.Fault())
		}
		next = post(gamePath(id)+"/moves"+untilMyTurn, token, moveBody(view.Seq, move))
	}
}

func moveBody(seq int, move engine.Move) replay.Move {
	return replay.Move{Seq: seq, Seat: move.Seat, Action: move.Action, Bid: move.Bid, Cards: move.Cards.Indices()}
}
