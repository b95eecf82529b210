package arenacmd

import (
	"context"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/doudizhu/doudizhu/internal/ai/outside"
)

// AddTimeLimitFlag adds --time-limit.
func AddTimeLimitFlag(set *pflag.FlagSet, limit *time.Duration) {
	set.DurationVar(limit, "time-limit", outside.DefaultTimeLimit, "how long a program may take for an answer, starting up included")
}

// UntilHangUp also ends when the terminal closes, unless nohup says otherwise. Programs
// are in process groups of their own, so they would not hear of it.
func UntilHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}
