package outside

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
)

// standIn makes the moves for which the protocol has no request, such as a double.
const standIn = "easy"

// Seat is a program at one seat of one game. Close it when the game is over.
type Seat struct {
	program *Program
	limit   time.Duration
	fault   *Fault

	deal             int
	data, globalData jsontext.Value
	running          *process
	// What the running process believes: how many requests it has answered, and its last response.
	answered     int
	lastResponse jsontext.Value
}

// Sit gives the program a seat, with a time limit for each answer. It starts no process yet.
func (p *Program) Sit(limit time.Duration) *Seat { return &Seat{program: p, limit: limit} }

// Fault returns the seat's fault, or nil. It has one at most, as it is not asked again.
func (s *Seat) Fault() *Fault { return s.fault }

// Close ends the seat's process, and all that it started.
func (s *Seat) Close() {
	if s.running != nil {
		s.running.stop()
		s.running = nil
	}
}

// Move returns a legal move, whatever the program does. Call it only when
// view.MyTurn(). It fails if ctx ends, or if the program cannot be started at all.
func (s *Seat) Move(ctx context.Context, view *engine.View) (engine.Move, error) {
	protocol := s.program.Protocol.at(view)
	switch {
	case s.fault != nil:
		return forfeit(view), nil
	case !protocol.canAsk(view):
		other, err := bot.New(standIn)
		if err != nil {
			return engine.Move{}, err
		}
		return other.Move(view), nil
	}
	told := protocol.envelope(view)
	s.catchUp(view, &told)
	reply, err := s.ask(ctx, view.Rules, &told)
	if err != nil {
		s.Close()
		return engine.Move{}, err
	}
	move, fault := s.accept(view, reply)
	if fault != nil {
		return s.blame(fault, view, &told, reply), nil
	}
	s.answered, s.lastResponse = len(told.Requests), response(move, view.Phase == engine.PhaseBidding)
	if !reply.keepsRunning {
		s.Close()
	}
	return move, nil
}

// catchUp ends a process whose idea of the game no longer holds: the cards were dealt
// again, or a server's clock moved for it.
func (s *Seat) catchUp(view *engine.View, told *envelope) {
	if view.DealNumber != s.deal {
		s.deal, s.data = view.DealNumber, nil
		s.Close()
	}
	if s.running != nil && (len(told.Responses) != s.answered || !bytes.Equal(told.Responses[s.answered-1], s.lastResponse)) {
		s.Close()
	}
	told.Data, told.GlobalData = s.data, s.globalData
}

// ask puts the last request to the running process, or the whole envelope to a new one.
//
// Nothing says beforehand whether a program keeps running, and needs its input left open, or
// reads to the end of its input before it answers. So the input of a silent process is
// closed after a while, and the program remembers what came of that.
func (s *Seat) ask(ctx context.Context, rules engine.Rules, told *envelope) (reply, error) {
	if s.running != nil {
		got, err := s.running.exchange(ctx, encode(told.Requests[len(told.Requests)-1]), s.limit, never)
		if leftQuietly := got.fault == nil && !got.keepsRunning && len(bytes.TrimSpace(got.output)) == 0; err != nil || !leftQuietly {
			return got, err
		}
		s.Close()
	}
	closeAfter := min(time.Second, s.limit/2)
	if s.program.keepsRunning.Load() {
		closeAfter = never
	} else if s.program.readsToEnd.Load() {
		closeAfter = 0
	}
	var err error
	if s.running, err = start(s.program.command(rules)); err != nil {
		return reply{}, fmt.Errorf("cannot start %q: %w", s.program.words[0], err)
	}
	got, err := s.running.exchange(ctx, encode(told), s.limit, closeAfter)
	switch {
	case err != nil || got.fault != nil:
	case got.keepsRunning:
		s.program.keepsRunning.Store(true)
		if got.inputClosed {
			s.Close()
			return s.ask(ctx, rules, told)
		}
	case got.inputClosed:
		s.program.readsToEnd.Store(true)
	}
	return got, err
}

func (s *Seat) accept(view *engine.View, reply reply) (engine.Move, *Fault) {
	if reply.fault != nil {
		return engine.Move{}, reply.fault
	}
	given, fault := readAnswer(reply.output)
	if fault != nil {
		return engine.Move{}, fault
	}
	move, err := readMove(view, given.Response)
	if err != nil {
		return engine.Move{}, newFault(IllegalMove, "%v", err)
	}
	s.data = given.Data
	if given.GlobalData != nil {
		s.globalData = given.GlobalData
	}
	return move, nil
}

// blame records the fault, ends the process and returns the move made for it.
func (s *Seat) blame(fault *Fault, view *engine.View, told *envelope, reply reply) engine.Move {
	failed, move := s.running, forfeit(view)
	s.Close()
	fault.Seat, fault.Seq, fault.Hand = view.Seat, len(view.Moves), view.Rules.Count(view.Hand).String()
	fault.Request, fault.Output = string(encode(told.Requests[len(told.Requests)-1])), beginning(reply.output)
	fault.LastWords, fault.Instead = failed.lastWords.String(), move.String()
	s.fault = fault
	return move
}
