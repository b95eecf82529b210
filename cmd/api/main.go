// Command api is the Dou Dizhu server, the tools for its database, and those for bots.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/jonboulle/clockwork"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	if err := rootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	var db string
	root := serveCommand(&db)
	root.Version = version()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error { return readEnvironment(command.Flags()) }
	root.PersistentFlags().StringVar(&db, "db", "doudizhu.db", "the SQLite file, or a postgres:// URL")
	root.AddCommand(verifyCommand(&db), exportCommand(&db), importCommand(&db), backupCommand(&db), copyCommand(&db), playerCommand(&db), mineCommand(&db))
	root.AddCommand(arenaCommand(), botCommand(), botzoneCommand())
	return root
}

// readEnvironment sets each flag that was not given from its variable:
// DOUDIZHU_ABANDON_AFTER for --abandon-after.
func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "DOUDIZHU_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := strings.TrimSpace(os.Getenv(name))
		if _, cobras := flag.Annotations[cobra.FlagSetByCobraAnnotation]; cobras || flag.Changed || value == "" || err != nil {
			return
		}
		if setErr := flags.Set(flag.Name, value); setErr != nil {
			err = fmt.Errorf("%s: %w", name, setErr)
		}
	})
	return err
}

// withArchive opens a database for the length of one job.
func withArchive(command *cobra.Command, db string, open func(context.Context, string) (*store.Store, error), job func(*archive.Archive) error) error {
	games, err := open(command.Context(), db)
	if err != nil {
		return err
	}
	return errors.Join(job(&archive.Archive{Store: games, Clock: clockwork.NewRealClock(), Log: slog.Default()}), games.Close())
}

// stopped names the real cause of a failure: a signal, or what the database said.
func stopped(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if refusal, ok := errors.AsType[*problem.Error](err); ok && refusal.Cause != nil {
		return fmt.Errorf("the database failed: %w", refusal.Cause)
	}
	return err
}
